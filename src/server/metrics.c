#include "server/metrics.h"

#include "server/log.h"
#include "server/server.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const unsigned statuses[STATUS_COUNT] = {200, 204, 400, 401, 403, 404,
                                                405, 413, 415, 422, 503};
static const double bucket_ends[LATENCY_BUCKETS] = {0.0001, 0.0005, 0.001, 0.005, 0.01, 0.05,
                                                    0.1,    0.5,    1,     5,     10,   INFINITY};

void metrics_count(metrics *counters, route which, unsigned status, int64_t duration) {
    size_t place = 0;
    while (place + 1 < STATUS_COUNT && statuses[place] != status)
        place++;
    size_t bucket = 0;
    while ((double)duration > bucket_ends[bucket] * SECOND)
        bucket++;
    counters->routes[which].replies[place]++;
    counters->routes[which].latencies[bucket]++;
    counters->routes[which].total_time += duration;
}

static void introduce(FILE *out, const char *name, const char *type, const char *help) {
    fprintf(out, "# HELP mazed_%s %s\n# TYPE mazed_%s %s\n", name, help, name, type);
}

static void print_replies(FILE *out, const metrics *counters) {
    introduce(out, "requests_total", "counter", "Replies, by route and HTTP status.");
    for (route which = 0; which < ROUTE_COUNT; which++) {
        for (size_t i = 0; i < STATUS_COUNT; i++) {
            const size_t count = counters->routes[which].replies[i];
            if (count > 0 || (i == 0 && which != ROUTE_UNKNOWN))
                fprintf(out, "mazed_requests_total{route=\"%s\",code=\"%u\"} %zu\n",
                        route_label(which).text, statuses[i], count);
        }
    }
}

static void print_latencies(FILE *out, const metrics *counters) {
    introduce(out, "request_duration_seconds", "histogram",
              "From a request's headers until its reply is ready.");
    for (route which = 0; which < ROUTE_COUNT; which++) {
        const phrase label = route_label(which);
        size_t count = 0;
        for (size_t i = 0; i < LATENCY_BUCKETS; i++) {
            count += counters->routes[which].latencies[i];
            fprintf(out, "mazed_request_duration_seconds_bucket{route=\"%s\",le=\"%s\"} %zu\n",
                    label.text,
                    isinf(bucket_ends[i]) ? "+Inf" : phrase_of("%g", bucket_ends[i]).text, count);
        }
        fprintf(out, "mazed_request_duration_seconds_sum{route=\"%s\"} %.9f\n", label.text,
                (double)counters->routes[which].total_time / SECOND);
        fprintf(out, "mazed_request_duration_seconds_count{route=\"%s\"} %zu\n", label.text, count);
    }
}

static void print_levels(FILE *out, const server *host) {
    const store *kept = &host->service.kept;
    const struct {
        const char *name, *help;
        size_t level;
    } levels[] = {
        {"connections", "Open connections.", host->connection_count},
        {"requests_in_flight", "Requests between their headers and the end of their reply.",
         host->in_flight},
        {"queue_length", "Requests waiting for a worker.", host->pool.queued},
        {"workers", "Solver threads.", host->config.workers},
        {"workers_busy", "Solver threads that are on a request.", host->pool.busy},
        {"memory_bytes", "Memory charged to the budget.", host->service.budget.held},
        {"memory_limit_bytes", "The budget, --max-memory.", host->service.budget.limit},
        {"kept_grids", "Grids in the cache.", kept->count},
        {"kept_bytes", "Memory of kept grids and their indexes.", kept->memory.held},
        {"kept_limit_bytes", "The cache's size, --max-kept.", kept->memory.limit},
        {"kept_hits_total", "Requests whose grid_id was in the cache.", kept->hits},
        {"kept_misses_total", "Requests whose grid_id was not.", kept->misses},
        {"kept_evictions_total", "Grids dropped to make room.", kept->evictions},
        {"slow_clients_total", "Uploads and readers closed for being too slow.", host->closed_slow},
        {"log_lines_dropped_total", "Log lines lost to a blocked standard error.",
         log_dropped_lines()},
    };
    for (size_t i = 0; i < MZ_COUNT(levels); i++) {
        introduce(out, levels[i].name, strstr(levels[i].name, "_total") ? "counter" : "gauge",
                  levels[i].help);
        fprintf(out, "mazed_%s %zu\n", levels[i].name, levels[i].level);
    }
}

char *metrics_text(server *host) {
    char *text = NULL;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        return NULL;
    print_replies(out, &host->metrics);
    print_latencies(out, &host->metrics);
    print_levels(out, host);
    const bool failed = ferror(out);
    if (fclose(out) != 0 || failed) {
        free(text);
        return NULL;
    }
    return text;
}

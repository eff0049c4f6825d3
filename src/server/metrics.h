/* Counters for GET /metrics, in Prometheus's text format. */
#ifndef MAZED_SERVER_METRICS_H
#define MAZED_SERVER_METRICS_H

#include "server/routes.h"

enum { STATUS_COUNT = 11, LATENCY_BUCKETS = 12 };

typedef struct {
    struct {
        atomic_size_t replies[STATUS_COUNT];
        atomic_size_t latencies[LATENCY_BUCKETS];
        _Atomic int64_t total_time;
    } routes[ROUTE_COUNT];
} metrics;

struct server;

void metrics_count(metrics *counters, route which, unsigned status, int64_t duration);

/* To be freed; NULL when memory is short. */
char *metrics_text(struct server *host);

#endif

#include "server/exchange.h"

#include "server/log.h"

#include <stdio.h>
#include <time.h>

enum {
    MAX_HEADERS = 16,
    LEAST_BLOCKS = 10, /* the library's copy of one is outside the budget, so it is kept small */
};

typedef struct {
    unsigned status;
    problem_code code;
    const char *type;
    byte_span body;
    const char *headers[MAX_HEADERS][2];
    size_t header_count;
    char timing[160];
    char problem_json[PROBLEM_JSON_SIZE];
} reply;

static void add_header(reply *out, const char *name, const char *text) {
    out->headers[out->header_count][0] = name;
    out->headers[out->header_count++][1] = text;
}

static void set_problem(reply *out, const problem *cause) {
    out->status = problem_status(cause->code);
    out->code = cause->code;
    out->type = "application/problem+json";
    out->body = (byte_span){out->problem_json, problem_to_json(cause, out->problem_json)};
}

/* Text that could not be made is NULL. */
static void set_text(reply *out, const char *text) {
    if (text) {
        out->body = (byte_span){text, strlen(text)};
    } else {
        const problem cause =
            problem_of(BUSY, NULL, "The server is out of memory. Try again shortly.");
        set_problem(out, &cause);
    }
}

static void set_file(reply *out, const embedded_file *file) {
    out->type = file->type;
    out->body = (byte_span){file->start, (size_t)(file->end - file->start)};
    add_header(out, "Cache-Control", "no-cache");
    add_header(out, "X-Content-Type-Options", "nosniff");
    add_header(out, "Content-Security-Policy",
               "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
               "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'");
}

static void set_page(reply *out, exchange *current) {
    server *host = current->server;
    if (current->route == ROUTE_FILE) {
        set_file(out, current->file);
    } else if (current->route == ROUTE_LIMITS) {
        set_text(out, current->text = settings_limits_json(&host->config));
    } else if (current->route == ROUTE_METRICS) {
        out->type = "text/plain; version=0.0.4; charset=utf-8";
        set_text(out, current->text = metrics_text(host));
    } else if (current->route == ROUTE_READY && host->draining) {
        const problem cause =
            problem_of(BUSY, NULL, "The server is shutting down. Use another replica.");
        set_problem(out, &cause);
    } else {
        set_text(out, "{\"status\":\"ok\"}");
    }
}

static void set_content(reply *out, exchange *current) {
    const request *asked = current->request;
    out->status = MHD_HTTP_OK;
    out->type = "application/json";
    if (current->refusal.code != NO_PROBLEM) {
        set_problem(out, &current->refusal);
    } else if (asked && asked->problem.code != NO_PROBLEM) {
        set_problem(out, &asked->problem);
    } else if (asked) {
        if (strcmp(asked->content_type, out->type) != 0) /* a drawing shows the client's text */
            add_header(out, "X-Content-Type-Options", "nosniff");
        out->type = asked->content_type;
        out->body = (byte_span){asked->reply.bytes, asked->reply.length};
    } else if (current->method == METHOD_OPTIONS) {
        out->status = MHD_HTTP_NO_CONTENT;
        out->type = NULL;
    } else {
        set_page(out, current);
    }
}

static void add_cors_headers(reply *out, const exchange *current) {
    if (current->origin || current->method != METHOD_POST)
        add_header(out, "Vary", "Origin");
    if (!current->origin)
        return;
    add_header(out, "Access-Control-Allow-Origin", current->origin);
    if (current->method == METHOD_OPTIONS) {
        add_header(out, "Access-Control-Allow-Methods", "GET, POST, OPTIONS");
        add_header(out, "Access-Control-Allow-Headers",
                   "Content-Type, Content-Encoding, Authorization, X-Request-Id, *");
        add_header(out, "Access-Control-Allow-Private-Network", "true");
        add_header(out, "Access-Control-Max-Age", "7200");
    } else {
        add_header(out, "Access-Control-Expose-Headers",
                   "X-Request-Id, Server-Timing, Retry-After");
        add_header(out, "Timing-Allow-Origin", current->origin);
    }
}

static void add_timing(reply *out, const stopwatch *watch) {
    static const char *const names[] = {[PHASE_DECODE] = "decode;dur=",
                                        [PHASE_QUEUE] = ", queue;dur=",
                                        [PHASE_SOLVE] = ", solve;dur=",
                                        [PHASE_ENCODE] = ", encode;dur="};
    char *at = out->timing;
    for (phase which = PHASE_DECODE; which < PHASE_COUNT; which++) {
        const int64_t microseconds = (watch->spent[which] + 500) / 1000;
        at = put_count(stpcpy(at, names[which]), (uint32_t)(microseconds / 1000));
        *at++ = '.';
        at = put_triple(at, (uint32_t)(microseconds % 1000));
    }
    *at = '\0';
    add_header(out, "Server-Timing", out->timing);
}

/* Fills in the reply, and counts and logs it. */
static void compose(reply *out, exchange *current, int64_t now) {
    static const stopwatch unused;
    server *host = current->server;
    const stopwatch *watch = current->request ? &current->request->watch : &unused;
    memset(out, 0, offsetof(reply, timing));
    set_content(out, current);
    if (out->type)
        add_header(out, "Content-Type", out->type);
    add_header(out, "X-Request-Id", current->id);
    add_timing(out, watch);
    add_cors_headers(out, current);
    if (out->code == BUSY)
        add_header(out, "Retry-After", "1");
    else if (out->code == UNAUTHORIZED)
        add_header(out, "WWW-Authenticate", "Bearer");
    else if (out->code == UNSUPPORTED_ENCODING)
        add_header(out, "Accept-Encoding", "gzip");
    else if (out->code == METHOD_NOT_ALLOWED ||
             (out->status == MHD_HTTP_NO_CONTENT && current->route != ROUTE_UNKNOWN))
        add_header(out, "Allow",
                   route_is_operation(current->route) ? "POST, OPTIONS" : "GET, HEAD, OPTIONS");

    current->replied = true;
    const int64_t duration = now - current->started;
    metrics_count(&host->metrics, current->route, out->status, duration);
    if (log_level_of(out->status) <= host->config.log_level)
        log_request(&(request_record){current->id, route_label(current->route).text, out->status,
                                      out->code, current->received, out->body.length, duration,
                                      watch, current->trace_id});
}

static ssize_t read_reply(void *context, uint64_t position, char *into, size_t most) {
    const exchange *current = context;
    const buffer *whole = &current->request->reply;
    const size_t length = MZ_MIN(most, whole->length - position);
    memcpy(into, whole->bytes + position, length);
    current->client->moved += length;
    return (ssize_t)length;
}

/* A long reply is handed over in blocks, as only so does the library show how far it has got. */
static struct MHD_Response *response_for(const reply *out, exchange *current) {
    const size_t length = out->body.length;
    if (current->request && length > REPLY_STEP)
        return MHD_create_response_from_callback(length, MZ_MIN(length / LEAST_BLOCKS, MOST_UNSENT),
                                                 read_reply, current, NULL);
    /* Any other body outlives the exchange, which ends after the last byte is sent. */
    return MHD_create_response_from_buffer(length, (void *)out->body.bytes,
                                           out->code ? MHD_RESPMEM_MUST_COPY
                                                     : MHD_RESPMEM_PERSISTENT);
}

enum MHD_Result exchange_reply(exchange *current) {
    const int64_t now = mazed_now();
    reply out;
    compose(&out, current, now);
    if (current->server->draining)
        add_header(&out, "Connection", "close");
    struct MHD_Response *response =
        connection_prepare_reply(current->client, out.status) ? response_for(&out, current) : NULL;
    if (!response)
        return MHD_NO;
    for (size_t i = 0; i < out.header_count; i++)
        MHD_add_response_header(response, out.headers[i][0], out.headers[i][1]);
    connection_enter(current->client, STAGE_REPLY, now);
    const enum MHD_Result queued = MHD_queue_response(current->http, out.status, response);
    MHD_destroy_response(response);
    return queued;
}

void exchange_reply_early(exchange *current) {
    reply out;
    compose(&out, current, mazed_now());
    char date[sizeof "Mon, 01 Jan 2001 00:00:00 GMT"];
    const time_t now = time(NULL);
    strftime(date, sizeof date, "%a, %d %b %Y %T GMT", gmtime_r(&now, &(struct tm){0}));
    add_header(&out, "Date", date);
    char text[sizeof out.problem_json + 2048];
    char *at =
        text + sprintf(text, "HTTP/1.1 %u %s\r\nConnection: close\r\nContent-Length: %zu\r\n",
                       out.status, MHD_get_reason_phrase_for(out.status), out.body.length);
    for (size_t i = 0; i < out.header_count; i++)
        at += sprintf(at, "%s: %s\r\n", out.headers[i][0], out.headers[i][1]);
    at = mempcpy(stpcpy(at, "\r\n"), out.body.bytes, out.body.length);
    send(current->client->socket, text, (size_t)(at - text), MSG_NOSIGNAL | MSG_DONTWAIT);
    shutdown(current->client->socket, SHUT_WR);
}

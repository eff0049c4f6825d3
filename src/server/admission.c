/* All that is decided from a request's headers, before any of its body is read. */
#include "server/exchange.h"

#include "base/bytes/hash.h"
#include "server/access.h"
#include "server/log.h"

#include <nettle/base16.h>
#include <stdlib.h>
#include <strings.h>

typedef enum {
    LENGTH,
    TRANSFER,
    ENCODING,
    EXPECT,
    ORIGIN,
    HOST,
    AUTHORIZATION,
    TYPE,
    REQUEST_ID,
    TRACE,
    HEADER_COUNT,
    FIRST_HINT = TYPE, /* from here on, the first of several counts */
} header;

typedef struct {
    const char *values[HEADER_COUNT];
    const char *in_conflict; /* the name of one that came twice with different values */
} headers;

static enum MHD_Result note_header(void *context, enum MHD_ValueKind kind, const char *name,
                                   const char *text) {
    static const char *const names[HEADER_COUNT] = {
        "Content-Length", "Transfer-Encoding", "Content-Encoding", "Expect",       "Origin",
        "Host",           "Authorization",     "Content-Type",     "X-Request-Id", "Traceparent"};
    (void)kind;
    headers *found = context;
    for (header which = LENGTH; text && which < HEADER_COUNT; which++) {
        if ((name[0] & ~0x20) != names[which][0] || strcasecmp(name, names[which]) != 0)
            continue;
        if (!found->values[which])
            found->values[which] = text;
        else if (which < FIRST_HINT && strcmp(found->values[which], text) != 0)
            found->in_conflict = names[which];
    }
    return MHD_YES;
}

static bool header_is(const headers *found, header which, const char *text) {
    return found->values[which] && strcasecmp(found->values[which], text) == 0;
}

/* A caller's id is kept if it is harmless in a header and a log. */
static void choose_id(exchange *current, const char *given) {
    static const char harmless[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.:=+/";
    const size_t length = given ? strspn(given, harmless) : 0;
    if (length > 0 && length <= MAX_REQUEST_ID && !given[length]) {
        memcpy(current->id, given, length);
        return;
    }
    const size_t serial = current->server->request_count++;
    const uint64_t unique = keyed_hash(&serial, sizeof serial, 0);
    base16_encode_update(current->id, sizeof unique, (const uint8_t *)&unique);
}

/* W3C Trace Context: a version, the trace's id and more, with dashes between them. */
static const char *trace_id_in(const char *parent) {
    static const char hex[] = "0123456789abcdef";
    if (!parent || strspn(parent, hex) != 2 || parent[2] != '-')
        return NULL;
    const char *id = parent + 3;
    return strspn(id, hex) == TRACE_ID_LENGTH && id[TRACE_ID_LENGTH] == '-' &&
                   strspn(id, "0") < TRACE_ID_LENGTH
               ? id
               : NULL;
}

static bool deny(exchange *current, problem cause) {
    current->refusal = cause;
    return false;
}

/* Where a proxy and this server could disagree on the body's end. */
static bool check_framing(exchange *current, const headers *found) {
    if (found->in_conflict)
        return deny(current, problem_of(INVALID_HTTP, NULL, "Two %s headers disagree. Send one.",
                                        found->in_conflict));
    if (found->values[TRANSFER] &&
        (found->values[LENGTH] || !header_is(found, TRANSFER, "chunked")))
        return deny(current,
                    problem_of(INVALID_HTTP, NULL,
                               "Transfer-Encoding must be \"chunked\" and cannot stand with "
                               "Content-Length. Compression goes in Content-Encoding."));
    return true;
}

static bool check_access(exchange *current, const headers *found, const char *path) {
    const server *host = current->server;
    const char *origin = found->values[ORIGIN];
    if (origin && !is_origin_allowed(&host->config, origin,
                                     host->listener.on_loopback ? NULL : found->values[HOST]))
        return deny(current,
                    problem_of(ORIGIN_NOT_ALLOWED, NULL,
                               "Pages from %s may not call this server. Start it with that "
                               "origin in --cors-origin.",
                               quoted(origin, strlen(origin)).text));
    current->origin = origin;
    if (current->method != METHOD_OPTIONS && strncmp(path, "/v1/", 4) == 0 &&
        !is_authorized(&host->config, found->values[AUTHORIZATION]))
        return deny(current, problem_of(UNAUTHORIZED, NULL,
                                        "The API key is missing or wrong. Send the server's "
                                        "MAZED_API_KEY as the header Authorization: Bearer KEY."));
    return true;
}

static bool check_route(exchange *current, const char *path) {
    /* A page gets to read the refusal below only if its preflight succeeds. */
    if (current->method == METHOD_OPTIONS && current->origin)
        return true;
    if (current->route == ROUTE_UNKNOWN)
        return deny(current,
                    problem_of(NOT_FOUND, NULL,
                               "There is no route %s. POST to %s; /openapi.yaml has the rest.",
                               quoted(path, strlen(path)).text, operation_routes("/v1/").text));
    const bool posts = route_is_operation(current->route);
    if (current->method != METHOD_OPTIONS && current->method != (posts ? METHOD_POST : METHOD_GET))
        return deny(current, problem_of(METHOD_NOT_ALLOWED, NULL, "Use %s for this route.",
                                        posts ? "POST, with JSON or a form," : "GET"));
    return true;
}

static bool is_gzip(const headers *found) {
    return header_is(found, ENCODING, "gzip") || header_is(found, ENCODING, "x-gzip");
}

static bool check_body(exchange *current, const headers *found) {
    const char *encoding = found->values[ENCODING];
    if (encoding && *encoding && !is_gzip(found) && !header_is(found, ENCODING, "identity"))
        return deny(
            current,
            problem_of(UNSUPPORTED_ENCODING, NULL,
                       "Content-Encoding %s is not supported. Send gzip, or the body as it is.",
                       quoted(encoding, strlen(encoding)).text));
    const size_t max_body = current->server->config.limits.max_body;
    return current->length <= max_body || deny(current, body_too_large(max_body));
}

static method method_named(const char *name) {
    if (strcmp(name, "POST") == 0)
        return METHOD_POST;
    if (strcmp(name, "GET") == 0 || strcmp(name, "HEAD") == 0)
        return METHOD_GET;
    return strcmp(name, "OPTIONS") == 0 ? METHOD_OPTIONS : METHOD_OTHER;
}

void exchange_admit(exchange *current, const char *method_name, const char *target) {
    headers found = {0};
    MHD_get_connection_values(current->http, MHD_HEADER_KIND, note_header, &found);
    /* A whole URL as the target names the host in place of the header (RFC 9112, 3.2.2). */
    const char *path = target;
    const char *authority = *target == '/' ? NULL : web_authority(target);
    phrase host;
    if (authority) {
        const size_t length = strcspn(authority, "/");
        host = phrase_of("%.*s", (int)length, authority);
        found.values[HOST] = host.text;
        path = authority[length] ? authority + length : "/";
    }
    current->trace_id = trace_id_in(found.values[TRACE]);
    choose_id(current, found.values[REQUEST_ID]);
    current->method = method_named(method_name);
    current->route = route_of(path, &current->file);
    current->awaits_go_ahead = header_is(&found, EXPECT, "100-continue");
    current->length = found.values[LENGTH] ? strtoull(found.values[LENGTH], NULL, 10) : 0;
    if (check_framing(current, &found) && check_access(current, &found, path) &&
        check_route(current, path) && check_body(current, &found) && current->method == METHOD_POST)
        current->request =
            request_new(&current->server->service, operations[current->route], &current->refusal);
    if (!current->request)
        return;
    current->request->cancelled = &current->client->abandoned;
    upload_start(&current->upload, current->request, current->http, is_gzip(&found),
                 is_multipart(found.values[TYPE]));
}

#include "api/problem_reply.h"

#include "base/text/utf8.h"

#include <stdio.h>
#include <string.h>

static const struct {
    unsigned status;
    const char *name, *title;
} kinds[PROBLEM_CODE_COUNT] = {
    [NO_PROBLEM] = {200, "ok", "OK"},
    [INVALID_JSON] = {400, "invalid_json", "The body is not valid JSON"},
    [INVALID_ENCODING] = {400, "invalid_encoding", "The body cannot be decompressed"},
    [INVALID_HTTP] = {400, "invalid_http", "The request is not valid HTTP"},
    [UNAUTHORIZED] = {401, "unauthorized", "An API key is needed"},
    [ORIGIN_NOT_ALLOWED] = {403, "origin_not_allowed", "This origin is not allowed"},
    [NOT_FOUND] = {404, "not_found", "No such route"},
    [UNKNOWN_GRID] = {404, "unknown_grid", "No such kept grid"},
    [METHOD_NOT_ALLOWED] = {405, "method_not_allowed", "Wrong method for this route"},
    [GRID_TOO_LARGE] = {413, "grid_too_large", "The grid is too large"},
    [BODY_TOO_LARGE] = {413, "body_too_large", "The body is too large"},
    [UNSUPPORTED_ENCODING] = {415, "unsupported_encoding", "Unsupported Content-Encoding"},
    [INVALID_REQUEST] = {422, "invalid_request", "The request is not valid"},
    [INVALID_GRID] = {422, "invalid_grid", "The grid is not valid"},
    [UNKNOWN_VALUE] = {422, "unknown_value", "A value has no known meaning"},
    [OUT_OF_BOUNDS] = {422, "out_of_bounds", "A cell is outside the grid"},
    [ENTRY_BLOCKED] = {422, "entry_blocked", "The entry is blocked"},
    [TOO_MANY_PATHS] = {422, "too_many_paths", "Too many paths asked for"},
    [TOO_MANY_QUERIES] = {422, "too_many_queries", "Too many queries"},
    [RESPONSE_TOO_LARGE] = {422, "response_too_large", "The reply would be too large"},
    [TIME_LIMIT] = {422, "time_limit", "The time limit was reached"},
    [BUSY] = {503, "busy", "The server is busy"},
};

unsigned problem_status(problem_code code) {
    return kinds[code].status;
}

const char *problem_name(problem_code code) {
    return kinds[code].name;
}

size_t problem_to_json(const problem *subject, char json[PROBLEM_JSON_SIZE]) {
    char *out = json + sprintf(json, "{\"status\":%u,\"code\":\"%s\",\"title\":\"%s\",\"detail\":",
                               kinds[subject->code].status, kinds[subject->code].name,
                               kinds[subject->code].title);
    out = text_escape(out, subject->detail, strlen(subject->detail));
    if (subject->pointer[0])
        out = text_escape(stpcpy(out, ",\"pointer\":"), subject->pointer, strlen(subject->pointer));
    return (size_t)(stpcpy(out, "}") - json);
}

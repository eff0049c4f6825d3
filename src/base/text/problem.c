#include "base/text/problem.h"

#include "base/failure.h"
#include "base/text/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { QUOTED_BYTES = 30 };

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

static _Thread_local problem refusal;

unsigned problem_status(problem_code code) {
    return kinds[code].status;
}

const char *problem_name(problem_code code) {
    return kinds[code].name;
}

__attribute__((format(printf, 4, 0))) static void describe(problem *subject, problem_code code,
                                                           const char *pointer, const char *format,
                                                           va_list arguments) {
    subject->code = code;
    snprintf(subject->pointer, sizeof subject->pointer, "%s", pointer ? pointer : "");
    vsnprintf(subject->detail, sizeof subject->detail, format, arguments);
}

problem problem_of(problem_code code, const char *pointer, const char *format, ...) {
    problem subject;
    va_list arguments;
    va_start(arguments, format);
    describe(&subject, code, pointer, format, arguments);
    va_end(arguments);
    return subject;
}

_Noreturn void refuse(problem_code code, const char *pointer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(&refusal, code, pointer, format, arguments);
    va_end(arguments);
    mz_throw(MAZED_INVALID);
}

const problem *last_refusal(void) {
    return &refusal;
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

phrase phrase_of(const char *format, ...) {
    phrase result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

phrase quoted(const char *text, size_t length) {
    size_t shown = length < QUOTED_BYTES ? length : QUOTED_BYTES;
    while (shown > 0 && shown < length && text_is_continuation(text[shown]))
        shown--;
    phrase result;
    _Static_assert(sizeof result.text > TEXT_ESCAPED_SIZE(QUOTED_BYTES) + 3, "room to quote");
    stpcpy(text_escape(result.text, text, shown), shown < length ? "..." : "");
    return result;
}

phrase pointer_to(const char *parent, const char *key) {
    phrase result = phrase_of("%s/", parent);
    char *out = strchr(result.text, '\0');
    for (; *key && out + 3 < result.text + sizeof result.text; key++) {
        const char plain[] = {*key, '\0'};
        out = stpcpy(out, *key == '~' ? "~0" : *key == '/' ? "~1" : plain);
    }
    return result;
}

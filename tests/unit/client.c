#include "unit/client.h"

#include "support/match.h"

#include <math.h>
#include <stdarg.h>

limits roomy_limits(void) {
    return (limits){.max_cells = 1 << 27,
                    .max_body = 512 << 20,
                    .max_paths = 10000,
                    .max_queries = 10000,
                    .max_response = 256 << 20,
                    .time_limit_ms = 3600000,
                    .max_memory = 1 << 30,
                    .max_kept = 256 << 20};
}

client *client_new(limits bounds) {
    client *self = calloc(1, sizeof *self);
    REQUIRE(self, "out of memory");
    service_start(&self->service, &bounds, true);
    solver_start(&self->engine, &self->service.budget, SIZE_MAX);
    return self;
}

void client_free(client *self) {
    solver_trim(&self->engine, 0);
    service_stop(&self->service);
    const size_t held = self->service.budget.held;
    free(self);
    REQUIRE(held == 0, "%zu bytes of the budget never came back", held);
}

request *client_begin(client *self, const char *route) {
    problem failure;
    request *asked = request_new(&self->service, operation_named(route), self->gzip, &failure);
    REQUIRE(asked, "%s", failure.detail);
    return asked;
}

void client_feed(request *asked, const char *bytes, size_t length) {
    if (!request_is_over(asked) && !request_feed(asked, (byte_span){bytes, length}))
        request_catch_up(asked);
}

char *client_finish(client *self, request *asked) {
    if (!request_is_over(asked))
        request_end_upload(asked);
    if (!request_is_over(asked) && self->try_quickly)
        request_try_quickly(asked, &self->engine);
    if (!request_is_over(asked))
        request_answer(asked, &self->engine, NULL);
    char json[PROBLEM_JSON_SIZE];
    char *outcome = asked->answered ? strndup(asked->reply.bytes, asked->reply.length)
                                    : strndup(json, problem_to_json(&asked->problem, json));
    request_free(asked);
    return outcome;
}

char *client_post(client *self, const char *route, const char *sent) {
    request *asked = client_begin(self, route);
    client_feed(asked, sent, strlen(sent));
    return client_finish(self, asked);
}

static char *requote(char *text) {
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return text;
}

char *requoted(const char *text) {
    return requote(strdup(text));
}

__attribute__((format(printf, 1, 0))) static char *format_json(const char *format,
                                                               va_list arguments) {
    char *text;
    REQUIRE(vasprintf(&text, format, arguments) >= 0, "out of memory");
    return requote(text);
}

cJSON *ask(client *self, const char *route, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *sent = format_json(format, arguments);
    va_end(arguments);
    char *text = client_post(self, route, sent);
    cJSON *reply = cJSON_ParseWithOpts(text, NULL, true);
    REQUIRE(reply, "%.900s gave broken JSON: %.900s", sent, text);
    free(text);
    free(sent);
    return reply;
}

void expect(cJSON *reply, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_json(format, arguments);
    va_end(arguments);
    cJSON *expected = cJSON_Parse(text);
    REQUIRE(expected && json_matches(expected, reply), "expected %.900s, got %.900s", text,
            cJSON_PrintUnformatted(reply));
    cJSON_Delete(expected);
    cJSON_Delete(reply);
    free(text);
}

FILE *draft_begin(draft *text) {
    text->out = open_memstream(&text->bytes, &text->length);
    REQUIRE(text->out, "out of memory");
    return text->out;
}

char *draft_end(draft *text) {
    fclose(text->out);
    return text->bytes;
}

int scaled_rounds(int usual) {
    const char *factor = getenv("MAZED_ROUNDS");
    return factor ? (int)ceil(usual * strtod(factor, NULL)) : usual;
}

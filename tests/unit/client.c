#include "unit/client.h"

#include "support/match.h"

#include <math.h>
#include <nettle/base64.h>
#include <pthread.h>
#include <stdarg.h>

client caller;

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

void client_start(limits bounds) {
    client_stop();
    service_start(&caller.service, &bounds, true);
    scratchpad_start(&caller.pad, &caller.service.budget, SIZE_MAX);
}

void client_stop(void) {
    if (caller.service.keeps_grids) {
        scratchpad_trim(&caller.pad, 0);
        service_stop(&caller.service);
    }
    const size_t held = caller.service.budget.held;
    memset(&caller, 0, sizeof caller);
    REQUIRE(held == 0, "%zu bytes of the budget never came back", held);
}

static void start_roomy(void) {
    client_start(roomy_limits());
}

TCase *add_client_group(Suite *suite, const char *name) {
    TCase *group = add_group(suite, name);
    tcase_add_checked_fixture(group, start_roomy, client_stop);
    return group;
}

request *client_begin(const char *route) {
    problem failure;
    request *asked = request_new(&caller.service, operation_named(route), &failure);
    REQUIRE(asked, "%s", failure.detail);
    return asked;
}

void client_feed(request *asked, const char *bytes, size_t length) {
    if (!request_is_over(asked))
        request_feed(asked, (byte_span){bytes, length});
}

char *client_finish(request *asked) {
    if (!request_is_over(asked))
        request_end_upload(asked);
    if (!request_is_over(asked) && caller.try_quickly)
        request_try_quickly(asked, &caller.pad);
    if (!request_is_over(asked))
        request_answer(asked, &caller.pad);
    char json[PROBLEM_JSON_SIZE];
    char *outcome = asked->answered ? strndup(asked->reply.bytes, asked->reply.length)
                                    : strndup(json, problem_to_json(&asked->problem, json));
    request_free(asked);
    REQUIRE(caller.service.budget.held ==
                caller.pad.memory.held + caller.service.kept.memory.held + caller.held_by_others,
            "a request left memory behind: %.900s", outcome);
    return outcome;
}

char *client_post(const char *route, const char *sent) {
    request *asked = client_begin(route);
    client_feed(asked, sent, strlen(sent));
    return client_finish(asked);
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

cJSON *ask(const char *route, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *sent = format_json(format, arguments);
    va_end(arguments);
    char *text = client_post(route, sent);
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

void expect_problem(cJSON *reply, const char *code, const char *pointer, const char *words) {
    char *wanted = requoted(words);
    REQUIRE(strcmp(text_at(reply, "code"), code) == 0 &&
                strcmp(text_at(reply, "pointer"), pointer) == 0 &&
                strstr(text_at(reply, "detail"), wanted),
            "expected %s at <%s> saying <%s>, got %.900s", code, pointer, wanted,
            cJSON_PrintUnformatted(reply));
    cJSON_Delete(reply);
    free(wanted);
}

phrase id_in(cJSON *reply) {
    REQUIRE(member(reply, "grid_id"), "%s", text_at(reply, "detail"));
    const phrase id = phrase_of("%s", text_at(reply, "grid_id"));
    cJSON_Delete(reply);
    return id;
}

const cJSON **values_by_cell(const cJSON *reply) {
    REQUIRE(member(reply, "regions"), "%s", text_at(reply, "detail"));
    const int cols = (int)number_at(reply, "cols");
    const cJSON **values = calloc((size_t)(number_at(reply, "rows") * cols), sizeof(cJSON *));
    for (const cJSON *region = member(reply, "regions")->child; region; region = region->next) {
        for (const cJSON *run = member(region, "runs")->child; run; run = run->next) {
            const int first = run->child->valueint * cols + run->child->next->valueint;
            for (int i = 0; i < run->child->next->next->valueint; i++)
                values[first + i] = member(region, "value");
        }
    }
    return values;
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

char *base64_of(const void *bytes, size_t length) {
    char *text = calloc(BASE64_ENCODE_RAW_LENGTH(length) + 1, 1);
    base64_encode_raw(text, length, bytes);
    return text;
}

char *text_rows(int rows, int cols, char (*cell_at)(int row, int col)) {
    draft text;
    FILE *out = draft_begin(&text);
    for (int row = 0; row < rows; row++) {
        fputs(row ? "\",\"" : "[\"", out);
        for (int col = 0; col < cols; col++)
            fputc(cell_at(row, col), out);
    }
    fputs("\"]", out);
    return draft_end(&text);
}

char *repeated(const char *piece, int times) {
    draft text;
    for (draft_begin(&text); times > 0; times--)
        fputs(piece, text.out);
    return draft_end(&text);
}

bool run_with_stack(void *(*work)(void *), void *context, size_t bytes) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    const bool ran = pthread_attr_setstacksize(&attributes, bytes) == 0 &&
                     pthread_create(&thread, &attributes, work, context) == 0 &&
                     pthread_join(thread, NULL) == 0;
    pthread_attr_destroy(&attributes);
    return ran;
}

int scaled_rounds(int usual) {
    const char *factor = getenv("MAZED_ROUNDS");
    return factor ? (int)ceil(usual * strtod(factor, NULL)) : usual;
}

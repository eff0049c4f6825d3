/*
 * Whole requests, written as a route's name, a space and a body. Every reply is JSON or drawn, and
 * all memory comes back, also when it runs out on the way.
 */
#include "fuzz/pieces.h"

#include "api/request.h"

#include <locale.h>

enum { AMPLE_MEMORY = 32 << 20, SCARCE_MEMORY = 256 << 10 };

static void check_json(const char *bytes, size_t length) {
    char *text = strndup(bytes, length);
    cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
    bool is_printable = true;
    for (size_t i = 0; i < length; i++)
        is_printable &= (uint8_t)bytes[i] >= ' ';
    INSIST(cJSON_IsObject(json) && is_printable && mbstowcs(NULL, text, 0) != (size_t)-1,
           "the reply is not JSON in UTF-8: %s\n", text);
    cJSON_Delete(json);
    free(text);
}

static void check_problem(const problem *cause) {
    char json[PROBLEM_JSON_SIZE];
    INSIST(cause->code != NO_PROBLEM && cause->detail[0], "neither a reply nor a reason\n");
    INSIST(!strstr(cause->detail, mazed_status_text(MAZED_INVALID)), "no field is named\n");
    check_json(json, problem_to_json(cause, json));
}

/* As the server does it. */
static void carry_out(request *asked, pieces *input, scratchpad *pad) {
    for (byte_span piece; !request_is_over(asked) && (piece = next_piece(input)).length;)
        request_feed(asked, piece);
    if (!request_is_over(asked))
        request_end_upload(asked);
    if (!request_is_over(asked) && random_chance(input->cuts, 50))
        request_try_quickly(asked, pad);
    if (!request_is_over(asked))
        request_answer(asked, pad);
}

static void answer_within(size_t memory, const operation *op, pieces input) {
    static service shared;
    const limits bounds = {.max_cells = 1 << 12,
                           .max_body = 1 << 18,
                           .max_paths = 20,
                           .max_queries = 8,
                           .max_response = 1 << 15,
                           .time_limit_ms = 200,
                           .max_memory = memory,
                           .max_kept = memory / 2};
    scratchpad pad;
    service_start(&shared, &bounds, true);
    scratchpad_start(&pad, &shared.budget, SIZE_MAX);
    problem failure;
    request *asked = request_new(&shared, op, &failure);
    if (asked) {
        carry_out(asked, &input, &pad);
        if (!asked->answered)
            check_problem(&asked->problem);
        else if (!asked->summary.text[0])
            check_json(asked->reply.bytes, asked->reply.length);
        request_free(asked);
    } else {
        check_problem(&failure);
    }
    free(input.block);
    scratchpad_trim(&pad, 0);
    service_stop(&shared);
    INSIST(shared.budget.held == 0 && shared.kept.memory.held == 0, "%zu bytes are still charged\n",
           (size_t)shared.budget.held);
}

__attribute__((constructor)) static void read_text_as_utf8(void) {
    INSIST(setlocale(LC_CTYPE, "C.UTF-8"), "the locale C.UTF-8 is missing\n");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = (const char *)data;
    const char *space = memchr(text, ' ', size);
    const operation *op =
        space ? operation_named(phrase_of("%.*s", (int)(space - text), text).text) : NULL;
    /* A refusal may quote the client, so these words in a body would pass for the library's. */
    const char *unexplained = mazed_status_text(MAZED_INVALID);
    if (!op || memmem(text, size, unexplained, strlen(unexplained)))
        return 0;
    const byte_span content = {space + 1, (size_t)(text + size - space - 1)};
    rng source = random_for(content);
    answer_within(AMPLE_MEMORY, op, (pieces){.rest = content, .cuts = &source});
    answer_within((size_t)random_below(&source, SCARCE_MEMORY), op,
                  (pieces){.rest = content, .cuts = &source});
    return 0;
}

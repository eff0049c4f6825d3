#include "cli/solve.h"

#include "cli/input.h"
#include "server/log.h"
#include "server/pool.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static void answer(const settings *config, request *asked) {
    const size_t helper_count = asked->op == &batch_operation ? config->workers - 1 : 0;
    pool helpers;
    scratchpad pad;
    pool_start(&helpers, &asked->service->budget, (pool_size){.workers = helper_count});
    scratchpad_start(&pad, &asked->service->budget, SIZE_MAX);
    pad.crew = &helpers.crew;
    request_end_upload(asked);
    request_answer(asked, &pad);
    scratchpad_trim(&pad, 0);
    pool_stop(&helpers);
    pool_free(&helpers);
}

/* To standard output if the path is NULL. Text ends with a line break. */
static bool write_out(const char *path, byte_span bytes, bool is_text) {
    FILE *out = path ? fopen(path, "we") : stdout;
    if (out) {
        fwrite(bytes.bytes, 1, bytes.length, out);
        if (is_text && bytes.length > 0 && bytes.bytes[bytes.length - 1] != '\n')
            fputc('\n', out);
        const bool failed = ferror(out);
        if ((path ? fclose(out) : fflush(out)) == 0 && !failed)
            return true;
    }
    return complain("cannot write %s: %s.", path ? path : "the reply", strerror(errno));
}

/* A program that named a route finds JSON where the reply would be; a person gets a sentence. */
static int report_problem(const question *wanted, const problem *cause) {
    char json[PROBLEM_JSON_SIZE];
    if (!wanted->has_route || wanted->output)
        complain("%s", cause->detail);
    else if (!write_out(NULL, (byte_span){json, problem_to_json(cause, json)}, true))
        return EXIT_USAGE;
    return EXIT_REFUSED;
}

static bool write_reply(const question *wanted, const request *asked) {
    const bool is_text = strcmp(asked->content_type, "image/png") != 0;
    if (!is_text && !wanted->output && isatty(STDOUT_FILENO))
        return complain("a picture cannot be shown here. Add -o solved.png.");
    if (!write_out(wanted->output, (byte_span){asked->reply.bytes, asked->reply.length}, is_text))
        return false;
    /* The summary must not end up inside a picture. */
    return wanted->has_route || (!is_text && !wanted->output) ||
           write_out(NULL, span_of(asked->summary.text), true);
}

static int solve_request(const settings *config, const question *wanted, request *asked) {
    const int64_t start = mazed_now();
    if (!feed_question(asked, wanted))
        return EXIT_USAGE;
    if (!request_is_over(asked))
        answer(config, asked);
    const problem_code code = asked->problem.code;
    if (config->log_level == LOG_INFO)
        log_request(&(request_record){.id = "solve",
                                      .route = phrase_of("/v1/%s", asked->op->name).text,
                                      .status = problem_status(code),
                                      .code = code,
                                      .bytes_in = asked->body.received,
                                      .bytes_out = asked->reply.length,
                                      .duration = mazed_now() - start,
                                      .watch = &asked->watch});
    if (code != NO_PROBLEM)
        return report_problem(wanted, &asked->problem);
    return write_reply(wanted, asked) ? EXIT_SUCCESS : EXIT_USAGE;
}

int solve(const command_line *line) {
    static service alone;
    question wanted;
    if (!read_question(&wanted, line))
        return EXIT_USAGE;
    service_start(&alone, &line->config.limits, false);
    problem failure;
    request *asked = request_new(&alone, wanted.op, &failure);
    if (!asked)
        return report_problem(&wanted, &failure);
    const int status = solve_request(&line->config, &wanted, asked);
    request_free(asked);
    return status;
}

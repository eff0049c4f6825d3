#include "cli/solve.h"

#include "api/request.h"
#include "server/log.h"
#include "server/pool.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { PIECE = 128 << 10 };

/* Returns false when reading fails. */
static bool read_body(request *asked, int input) {
    static char piece[PIECE];
    for (ssize_t length; !request_is_over(asked) && (length = read(input, piece, sizeof piece));) {
        if (length < 0)
            return false;
        request_feed(asked, (byte_span){piece, (size_t)length});
    }
    return true;
}

static void answer(const settings *config, request *asked) {
    account *budget = &asked->service->budget;
    pool helpers;
    scratchpad pad;
    pool_start(&helpers, budget, asked->op == &batch_operation ? config->workers - 1 : 0, 0);
    scratchpad_start(&pad, budget, SIZE_MAX);
    request_end_upload(asked);
    request_answer(asked, &pad, &helpers.crew);
    scratchpad_trim(&pad, 0);
    pool_stop(&helpers);
}

static int print_outcome(const problem *cause, byte_span reply) {
    char json[PROBLEM_JSON_SIZE];
    if (cause->code != NO_PROBLEM)
        reply = (byte_span){json, problem_to_json(cause, json)};
    fwrite(reply.bytes, 1, reply.length, stdout);
    if (putchar('\n') == EOF || fflush(stdout) != 0 || ferror(stdout)) {
        perror("mazed: cannot write the reply");
        return EXIT_USAGE;
    }
    return cause->code == NO_PROBLEM ? EXIT_SUCCESS : EXIT_REFUSED;
}

static int solve_from(const settings *config, request *asked, const char *path) {
    const int64_t start = mazed_now();
    const int input =
        !path || strcmp(path, "-") == 0 ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (input < 0 || !read_body(asked, input)) {
        fprintf(stderr, "mazed: cannot read %s: %s.\n", path ? path : "standard input",
                strerror(errno));
        return EXIT_USAGE;
    }
    if (!request_is_over(asked))
        answer(config, asked);
    const problem_code code = asked->problem.code;
    if (config->log_level == LOG_INFO)
        log_request(&(request_record){"solve", phrase_of("/v1/%s", asked->op->name).text,
                                      problem_status(code), code, asked->body.received,
                                      asked->reply.length, mazed_now() - start, &asked->watch});
    return print_outcome(&asked->problem, (byte_span){asked->reply.bytes, asked->reply.length});
}

int solve(const settings *config, const char *route_name, const char *path) {
    static service alone;
    const char *name = route_name ? route_name + (strncmp(route_name, "/v1/", 4) == 0 ? 4 : 0) : "";
    const operation *op = operation_named(name);
    if (!op) {
        fprintf(stderr, "mazed: solve needs a route: %s.\n", operation_names(true).text);
        return EXIT_USAGE;
    }
    service_start(&alone, &config->limits, false);
    problem failure;
    request *asked = request_new(&alone, op, false, &failure);
    if (!asked)
        return print_outcome(&failure, (byte_span){0});
    const int status = solve_from(config, asked, path);
    request_free(asked);
    return status;
}

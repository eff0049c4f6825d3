/*
 * Runs the real program. A command line is words with spaces between them; those that begin with
 * MAZED_ set a variable. A test has one server at a time.
 */
#ifndef TESTS_HTTP_PROGRAM_H
#define TESTS_HTTP_PROGRAM_H

#include "support/suite.h"

#include <stdbool.h>
#include <stddef.h>

#define MIB ((size_t)1 << 20)

/* How long a test waits for what is bound to happen. */
enum { PATIENCE_SECONDS = 60 };

#define NO_HURRY " --time-limit-ms 600000 --slow-ms 600000"

typedef struct {
    int status;
    const char *out, *err;
} outcome;

outcome run_program(const char *command_line, const char *input);

void start_server(const char *command_line);

/* Both limits on open files, for the servers that this test starts from now on. */
void limit_server_files(size_t most);

/* The test's own, as far as it goes. */
void raise_file_limit(void);

int server_port(void);
const char *server_log(void);
void signal_server(int signal);

/* Returns once the server stands still; SIGCONT lets it go on. */
void freeze_server(void);

/* In bytes, from a line of /proc/PID/status such as VmRSS. */
size_t server_memory(const char *name);

/* Both fail the test unless the server exits with 0, which it does not after a sanitizer report. */
void await_exit(void);
void stop_server(void);

/* A suite whose tests stop their server and release their memory. The list ends with NULL. */
Suite *server_suite(const char *name, const TTest *const tests[]);
#define SERVER_SUITE(name, ...) server_suite(name, (const TTest *const[]){__VA_ARGS__, NULL})

double seconds_now(void);
void pause_ms(int milliseconds);

#define AWAIT(condition)                                                                           \
    for (const double give_up = seconds_now() + PATIENCE_SECONDS; !(condition); pause_ms(10))      \
    REQUIRE(seconds_now() < give_up, "waited in vain for %s", #condition)

/* Calls `client` on that many threads at once, each with its number, and waits for them all. */
void run_clients(int count, void (*client)(int number));

#endif

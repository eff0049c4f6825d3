#include "http/support/program.h"

#include "http/support/owned.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MAX_WORDS = 64, MAX_CLIENTS = 64 };

typedef struct {
    pid_t pid;
    int streams[3]; /* files in memory, which never fill up as a pipe does */
} process;

static process server;
static int port;
static rlim_t most_files;

static bool is_setting(const char *word) {
    return strncmp(word, "MAZED_", strlen("MAZED_")) == 0;
}

static _Noreturn void become_program(char *command_line) {
    char *arguments[MAX_WORDS] = {MAZED_PROGRAM};
    for (char **variable = environ; *variable;) {
        if (is_setting(*variable))
            unsetenv(owned(strndup(*variable, strcspn(*variable, "="))));
        else
            variable++;
    }
    size_t count = 1;
    for (char *word = strtok(command_line, " "); word; word = strtok(NULL, " ")) {
        if (is_setting(word))
            putenv(word);
        else
            arguments[count++] = word;
    }
    execv(MAZED_PROGRAM, arguments);
    abort();
}

static process launch(const char *command_line, const char *input) {
    process child;
    for (int i = 0; i < 3; i++)
        child.streams[i] = memfd_create("stream", MFD_CLOEXEC);
    REQUIRE(pwrite(child.streams[STDIN_FILENO], input, strlen(input), 0) >= 0, "no input file");
    child.pid = fork();
    REQUIRE(child.pid >= 0, "cannot fork");
    if (child.pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (most_files)
            setrlimit(RLIMIT_NOFILE, &(struct rlimit){most_files, most_files});
        for (int i = 0; i < 3; i++)
            dup2(child.streams[i], i);
        become_program(owned(strdup(command_line)));
    }
    return child;
}

static const char *written_to(const process *child, int stream) {
    return owned(read_file(TEXT("/proc/self/fd/%d", child->streams[stream]), NULL));
}

static outcome finish(process *child) {
    int status = 0;
    AWAIT(waitpid(child->pid, &status, WNOHANG) == child->pid);
    const outcome result = {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
                            written_to(child, STDOUT_FILENO), written_to(child, STDERR_FILENO)};
    for (int i = 0; i < 3; i++)
        close(child->streams[i]);
    child->pid = 0;
    return result;
}

outcome run_program(const char *command_line, const char *input) {
    process child = launch(command_line, input);
    return finish(&child);
}

void start_server(const char *command_line) {
    stop_server();
    server = launch(TEXT("--port 0 %s", command_line), "");
    AWAIT(strchr(server_log(), '\n'));
    const char *log = server_log();
    REQUIRE(strstr(log, "http://"), "the server did not start: %s", log);
    port = (int)strtol((const char *)memrchr(log, ':', strcspn(log, "\n")) + 1, NULL, 10);
}

void limit_server_files(size_t most) {
    most_files = most;
}

void raise_file_limit(void) {
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
}

int server_port(void) {
    return port;
}

const char *server_log(void) {
    return written_to(&server, STDERR_FILENO);
}

void signal_server(int signal) {
    REQUIRE(server.pid > 0 && kill(server.pid, signal) == 0, "there is no server to signal");
}

void freeze_server(void) {
    signal_server(SIGSTOP);
    waitpid(server.pid, NULL, WUNTRACED);
}

size_t server_memory(const char *name) {
    FILE *status = fopen(TEXT("/proc/%d/status", server.pid), "re");
    char line[256] = "";
    while (status && fgets(line, sizeof line, status) && strncmp(line, name, strlen(name)) != 0)
        continue;
    if (status)
        fclose(status);
    REQUIRE(strncmp(line, name, strlen(name)) == 0, "the server has no %s", name);
    return strtoul(line + strlen(name) + 1, NULL, 10) << 10;
}

void await_exit(void) {
    const outcome result = finish(&server);
    if (result.status != 0)
        fputs(result.err, stderr);
    ck_assert_int_eq(result.status, 0);
}

void stop_server(void) {
    if (server.pid) {
        signal_server(SIGTERM);
        await_exit();
    }
}

static void clean_up(void) {
    stop_server();
    most_files = 0;
    release_owned();
}

Suite *server_suite(const char *name, const TTest *const tests[]) {
    Suite *suite = suite_create(name);
    for (; *tests; tests++) {
        TCase *group = add_group(suite, (*tests)->name);
        tcase_add_checked_fixture(group, NULL, clean_up);
        tcase_add_test(group, *tests);
    }
    return suite;
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void pause_ms(int milliseconds) {
    usleep((useconds_t)milliseconds * 1000);
}

typedef struct {
    pthread_t thread;
    void (*client)(int number);
    int number;
} client_thread;

static void *run_client(void *context) {
    const client_thread *self = context;
    self->client(self->number);
    release_owned();
    return NULL;
}

void run_clients(int count, void (*client)(int number)) {
    client_thread threads[MAX_CLIENTS];
    ck_assert_int_le(count, MAX_CLIENTS);
    for (int i = 0; i < count; i++) {
        threads[i] = (client_thread){.client = client, .number = i};
        REQUIRE(pthread_create(&threads[i].thread, NULL, run_client, &threads[i]) == 0,
                "no thread");
    }
    for (int i = 0; i < count; i++)
        pthread_join(threads[i].thread, NULL);
}

/* The command line, the settings, and the defaults that follow the container. */
#include "http/support/client.h"
#include "server/machine.h"

#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static void expect_failure(const char *command_line, int status, const char *mention) {
    const outcome result = run_program(command_line, "");
    REQUIRE(result.status == status && strstr(result.err, mention), "%s: exit %d, %s", command_line,
            result.status, result.err);
}

START_TEST(help_lists_every_limit_and_version_is_told) {
    const outcome help = run_program("--help", "");
    ck_assert_int_eq(help.status, 0);
    start_server("");
    for (const cJSON *limit = parsed(get("/v1/limits").body)->child; limit; limit = limit->next) {
        char *flag = owned(format_text("--%s ", limit->string));
        for (char *joint; (joint = strchr(flag, '_'));)
            *joint = '-';
        if (strcmp(limit->string, "max_side") != 0)
            EXPECT_TEXT(help.out, flag);
    }
    ck_assert_str_eq(run_program("--version", "").out, "mazed " MAZED_VERSION "\n");
}

START_TEST(health_follows_the_server) {
    start_server("MAZED_API_KEY=secret");
    const char *command = TEXT("health MAZED_PORT=%d", server_port());
    ck_assert_int_eq(run_program(command, "").status, 0);
    freeze_server();
    expect_failure(command, 1, "no healthy server");
    signal_server(SIGCONT);
}

START_TEST(limits_have_their_defaults) {
    start_server("");
    const size_t memory = usable_memory("") / 2;
    expect_answer(get("/v1/limits"),
                  TEXT("{\"max_cells\": 134217728, \"max_body\": 536870912, \"max_paths\": 10000,"
                       "\"max_queries\": 10000, \"max_response\": 268435456, \"max_queue\": 256,"
                       "\"time_limit_ms\": 10000, \"idle_ms\": 75000,"
                       "\"min_rate\": 65536, \"slow_ms\": 10000, \"drain_ms\": 0,"
                       "\"grace_ms\": 20000, \"max_memory\": %zu, \"max_kept\": %zu,"
                       "\"workers\": %zu}",
                       memory, memory / 4, usable_cores("")));
    EXPECT_TEXT(server_log(), "http://127.0.0.1:");
    start_server("--max-memory 1G");
    ck_assert(number_field(get("/v1/limits").body, "max_connections") == 4096 ||
              strstr(server_log(), "files"));
}

START_TEST(flags_win_over_variables) {
    start_server("MAZED_MAX_CELLS=50 MAZED_MAX_PATHS=7 --max-paths 9 MAZED_MAX_MEMORY=200MiB "
                 "--max-body=1.5MB --min-rate 2K");
    expect_answer(get("/v1/limits"),
                  "{\"max_cells\": 50, \"max_paths\": 9, \"max_memory\": 209715200,"
                  "\"max_kept\": 52428800, \"max_body\": 1500000, \"min_rate\": 2048}");
}

START_TEST(invalid_settings_stop_the_start) {
    static const char *const settings[][2] = {{"--max-cells many", "--max-cells"},
                                              {"--max-cells -1", "--max-cells"},
                                              {"--workers 0", "--workers"},
                                              {"--workers 1.5", "--workers"},
                                              {"--port 65536", "--port"},
                                              {"--max-body 12XB", "--max-body"},
                                              {"--log-level loud", "--log-level"},
                                              {"--cors-origin game.test", "--cors-origin"},
                                              {"--max-celery 1", "--max-celery"},
                                              {"--host=", "--host"},
                                              {"MAZED_MAX_QUEUE=", "MAZED_MAX_QUEUE"},
                                              {"MAZED_MAX_MEMORY=1", "MAZED_MAX_MEMORY"},
                                              {"MAZED_API_KEY=", "MAZED_API_KEY"}};
    for (size_t i = 0; i < MZ_COUNT(settings); i++)
        expect_failure(TEXT("--port 0 %s", settings[i][0]), 2, settings[i][1]);
    expect_failure("--port 0 serve", 2, "serve");
    expect_failure("--port 0 -o out.png", 2, "-o");
    start_server("");
    expect_failure(TEXT("--port %d", server_port()), 1, "cannot listen");
}

static void write_below(const char *root, const char *name, const char *text) {
    char *path = owned(format_text("%s/%s", root, name));
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, S_IRWXU);
    }
    FILE *file = fopen(path, "we");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

START_TEST(control_groups_set_the_defaults) {
    char root[] = P_tmpdir "/mazed-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(root));
    const size_t cores = usable_cores(root);
    const size_t memory = usable_memory(root);

    write_below(root, "proc/self/cgroup", "0::/pod/app\n");
    write_below(root, "sys/fs/cgroup/pod/app/memory.max", "max\n");
    write_below(root, "sys/fs/cgroup/pod/app/cpu.max", "max 100000\n");
    ck_assert(usable_cores(root) == cores && usable_memory(root) == memory);
    write_below(root, "sys/fs/cgroup/pod/memory.max", "268435456\n");
    write_below(root, "sys/fs/cgroup/pod/app/cpu.max", "150000 100000\n");
    ck_assert(usable_cores(root) == MZ_MIN(cores, 2) && usable_memory(root) == 256 * MIB);
    write_below(root, "sys/fs/cgroup/cpu.max", "20000 100000\n");
    ck_assert_uint_eq(usable_cores(root), 1);

    /* Version 1, in a container that sees its own group at the top. */
    write_below(root, "proc/self/cgroup", "5:memory:/docker/a\n4:cpu,cpuacct:/docker/a\n");
    write_below(root, "sys/fs/cgroup/memory/memory.limit_in_bytes", "134217728\n");
    write_below(root, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    write_below(root, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    ck_assert(usable_cores(root) == cores && usable_memory(root) == 128 * MIB);
    write_below(root, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "100000\n");
    ck_assert_uint_eq(usable_cores(root), 1);
    nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

Suite *test_suite(void) {
    return SERVER_SUITE("commands", help_lists_every_limit_and_version_is_told,

                        health_follows_the_server, limits_have_their_defaults,
                        flags_win_over_variables, invalid_settings_stop_the_start,
                        control_groups_set_the_defaults);
}

/* Each limit lets through what is just within it, and names itself and its flag past that. */
#include "http/support/client.h"

static void expect_limit(reply answer, int status, const char *code, const char *limit,
                         const char *flag) {
    expect_problem(answer, status, code, limit);
    expect_problem(answer, status, code, flag);
}

START_TEST(cells) {
    start_server("--max-cells 400");
    expect_answer(post("flood", flood_of(20)), flooded(20));
    expect_limit(post("flood", flood_of(21)), 413, "grid_too_large", "400", "--max-cells");
}

START_TEST(side) {
    start_server("");
    expect_answer(post("regions", TEXT("{\"grid\": \"%s\"}", repeated(".", "", 65535))),
                  "{\"cols\": 65535}");
    expect_problem(post("regions", TEXT("{\"grid\": \"%s\"}", repeated(".", "\\n", 65536))), 413,
                   "grid_too_large", "65535");
}

START_TEST(body_as_sent_and_after_gunzip) {
    start_server("--max-body 1000");
    const char *full = TEXT("%-1000s", SMALL_MAZE);
    const char *over = TEXT("%s ", full);
    expect_answer(post("paths", full), SMALL_MAZE_SOLVED);
    expect_answer(post_with("paths", GZIP, gzipped(full)), SMALL_MAZE_SOLVED);
    const int socket = connect_to_server();
    send_chunked(socket, "paths", "", plain(over), 100);
    const reply refusals[] = {read_and_close(socket), post("paths", over),
                              post_with("paths", GZIP, gzipped(over))};
    for (size_t i = 0; i < MZ_COUNT(refusals); i++)
        expect_limit(refusals[i], 413, "body_too_large", "1000", "--max-body");
}

START_TEST(body_outside_the_grid) {
    start_server("");
    expect_problem(post("paths", TEXT("{\"exits\": [%s]}", repeated("[0,0]", ",", 400000))), 413,
                   "body_too_large", "2 MiB");
    expect_problem(post("paths", TEXT("{\"exits\": %s", repeated("[", "", 100000))), 413,
                   "body_too_large", "16");
}

START_TEST(paths) {
    start_server("--max-paths 3");
    expect_answer(post("paths", open_square(3, "\"entry\": [1, 1]")),
                  "{\"paths\": [{}, {}, {}], \"truncated_by\": \"max_paths\"}");
    expect_limit(post("paths", open_square(3, "\"entry\": [1, 1], \"max_paths\": 4")), 422,
                 "too_many_paths", "3", "--max-paths");
}

static reply post_queries(size_t count) {
    const char *queries = repeated("{\"op\": \"regions\"}", ",", count);
    return post("batch", open_square(2, TEXT("\"queries\": [%s]", queries)));
}

START_TEST(queries) {
    start_server("--max-queries 2");
    expect_answer(post_queries(2), "{\"results\": [{\"count\": 1}, {\"count\": 1}]}");
    expect_limit(post_queries(3), 422, "too_many_queries", "2", "--max-queries");
}

START_TEST(response) {
    start_server("--max-response 2000");
    const reply refused = post("flood", open_square(50, "\"entry\": [0, 0]"));
    expect_limit(refused, 422, "response_too_large", "2000", "--max-response");
    EXPECT_TEXT(refused.body, "format");
    expect_answer(post("flood", open_square(50, "\"entry\": [0, 0], \"format\": \"runs\"")),
                  flooded(50));
}

/* Which of the two codes it is depends on where the time went, so a try may have to be repeated. */
static reply post_slow_work(const char *fields) {
    const char *body = open_square(
        3000, TEXT("\"entry\": [0, 0], \"neighbors\": 8, \"format\": \"none\"%s", fields));
    reply answer;
    AWAIT((answer = post("distances", body)).status != 503);
    return answer;
}

START_TEST(time_limit) {
    start_server("--time-limit-ms 20");
    expect_limit(post_slow_work(""), 422, "time_limit", "20 ms", "--time-limit-ms");
    expect_limit(post_slow_work(", \"time_limit_ms\": 9"), 422, "time_limit", "9 ms",
                 "time_limit_ms");
}

START_TEST(kept_grids) {
    start_server("--max-kept 500000");
    expect_limit(post("regions", open_square(1000, "\"keep\": true")), 413, "grid_too_large",
                 "500000", "--max-kept");
    expect_problem(post("regions", "{\"grid_id\": \"0\"}"), 404, "unknown_grid", "keep");
}

START_TEST(memory_that_could_never_suffice) {
    start_server("--max-memory 4MiB");
    expect_limit(post("flood", flood_of(3000)), 413, "grid_too_large", "4194304", "--max-memory");
    expect_limit(post("flood", open_square(1000, "\"entry\": [0, 0]")), 413, "grid_too_large",
                 "4194304", "--max-memory");
    expect_answer(post("flood", flood_of(500)), flooded(500));
}

START_TEST(bombs_are_refused_before_they_inflate) {
    start_server("--max-body 1MiB --max-cells 1000000");
    const char *blanks = TEXT("{%s", repeated(" ", "", 32 * MIB));
    expect_problem(post_with("flood", GZIP, gzipped(blanks)), 413, "body_too_large", "--max-body");
    const char *zeros = packed_zeros(32 * MIB);
#define LAYER                                                                                      \
    "{\"grid\": {\"data\": \"%s\", \"bits\": 8, \"compression\": \"zlib\", \"width\": %d, "        \
    "\"height\": %d}}"
    expect_problem(post("regions", TEXT(LAYER, zeros, 8192, 4096)), 413, "grid_too_large",
                   "--max-cells");
    expect_problem(post("regions", TEXT(LAYER, zeros, 10, 10)), 422, "invalid_grid", "more");
    if (!SANITIZED)
        ck_assert_uint_lt(server_memory("VmHWM"), 24 * MIB);
}

Suite *test_suite(void) {
    return SERVER_SUITE("limits", cells, side, body_as_sent_and_after_gunzip, body_outside_the_grid,
                        paths, queries, response, time_limit, kept_grids,
                        memory_that_could_never_suffice, bombs_are_refused_before_they_inflate);
}

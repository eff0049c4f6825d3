/* More work than there is memory, or workers, for. */
#include "http/support/client.h"
#include "support/random.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

static const char *crowd_body;
static atomic_int successes;

static void post_with_the_crowd(int number) {
    (void)number;
    const reply answer = post("paths", crowd_body);
    if (answer.status == 200) {
        expect_answer(answer, "{\"paths\": [{\"steps\": 7998}]}");
        successes++;
    } else {
        expect_busy(answer, "--max-memory");
    }
}

START_TEST(a_crowd_stays_within_the_memory_budget) {
    start_server("--max-memory 200MiB" NO_HURRY);
    crowd_body =
        open_square(4000, "\"entry\": [0, 0], \"exits\": [[3999, 3999]], \"format\": \"moves\"");
    run_clients(24, post_with_the_crowd);
    ck_assert_int_gt(successes, 0);
    if (!SANITIZED)
        ck_assert_uint_lt(server_memory("VmHWM"), 236 * MIB);
}

START_TEST(memory_that_others_hold_is_busy_until_they_leave) {
    start_server("--max-memory 16MiB" NO_HURRY);
    const char *body = flood_of(3000);
    const int holder = connect_to_server();
    send_text(holder, post_head("flood", "", strlen(body) + 1));
    send_text(holder, body);
    AWAIT(metric("memory_bytes") >= 3000 * 3000);
    expect_busy(post("flood", body), "--max-memory");
    close(holder);
    AWAIT(metric("memory_bytes") < MIB);
    expect_answer(post("flood", body), flooded(3000));
}

START_TEST(idle_workers_give_memory_back) {
    start_server("--max-memory 4GiB --workers 1" NO_HURRY);
    const size_t before = server_memory("VmRSS");
    expect_answer(post("distances", open_square(2500, "\"entry\": [0, 0], \"format\": \"none\"")),
                  "{\"reached\": 6250000}");
    ck_assert_uint_gt(server_memory("VmHWM"), before + 8 * MIB);
    AWAIT(metric("memory_bytes") < MIB);
    AWAIT(SANITIZED || server_memory("VmRSS") < before + 4 * MIB);
}

/* A quick try that loses the processor goes to the queue; the others need no worker. */
static bool is_answered_at_once(void) {
    const reply answer = post("paths", SMALL_MAZE);
    if (answer.status != 503)
        expect_answer(answer, SMALL_MAZE_SOLVED);
    return answer.status == 200;
}

START_TEST(small_requests_pass_busy_workers) {
    start_server("--workers 2 --max-queue 0" NO_HURRY);
    const int running[] = {occupy_worker(), occupy_worker()};
    for (int i = 0; i < 20; i++) {
        AWAIT(is_answered_at_once());
        ck_assert_int_eq(get("/healthz").status, 200);
    }
    ck_assert(metric("workers_busy") == 2);
    close(running[0]);
    close(running[1]);
}

START_TEST(a_full_queue_is_busy) {
    start_server("--workers 1 --max-queue 1" NO_HURRY);
    const int running = occupy_worker();
    const int waiting = begin_post("batch", long_batch());
    AWAIT(metric("queue_length") == 1);
    expect_busy(post("flood", flood_of(500)), "--max-queue");
    expect_busy(post_with("flood", GZIP, gzipped(flood_of(2000))), "--max-queue");
    close(running);
    expect_answer(read_reply(waiting), LONG_BATCH_DONE);
}

/* A square with a wall in every fifth cell or so, and none on the diagonal. */
static const char *cluttered_grid(rng *source, int side) {
    char *rows = owned(strdup(repeated(repeated(".", "", (size_t)side), "\\n", (size_t)side)));
    for (int row = 0; row < side; row++)
        for (int col = 0; col < side; col++)
            if (abs(row - col) > 1 && random_chance(source, 20))
                rows[row * (side + 2) + col] = '#';
    return TEXT("\"grid\": \"%s\"", rows);
}

START_TEST(a_batch_is_the_same_for_any_worker_count) {
    static const char *const forms[] = {
        "\"op\": \"paths\", \"exits\": [[0, 0], [299, 299]]",
        "\"op\": \"paths\", \"neighbors\": 8, \"exits\": [[150, 150]]",
        "\"op\": \"paths\", \"search\": \"dfs\", \"max_paths\": 1, \"format\": \"moves\"",
        "\"op\": \"flood\", \"format\": \"none\"",
        "\"op\": \"distances\", \"max_cost\": 9, \"format\": \"list\""};
    rng source = {1};
    const char *queries = "{\"op\": \"regions\", \"format\": \"none\"}";
    for (size_t i = 0; i < 200; i++) {
        const int row = random_below(&source, 300);
        queries = TEXT("%s, {%s, \"entry\": [%d, %d]}", queries, forms[i % MZ_COUNT(forms)], row,
                       random_below(&source, 300));
    }
    const char *body = TEXT("{%s, \"queries\": [%s]}", cluttered_grid(&source, 300), queries);
    start_server("--workers 1" NO_HURRY);
    const reply alone = post("batch", body);
    ck_assert(alone.status == 200 && strstr(alone.body, "\"steps\""));
    start_server("--workers 4" NO_HURRY);
    for (int i = 0; i < 3; i++)
        ck_assert(strcmp(post("batch", body).body, alone.body) == 0);
}

enum { KEPT_GRIDS = 24, FIRST_SIDE = 40, MAX_KEPT = 256 << 10 };
static const char *kept_grids[KEPT_GRIDS], *kept_ids[KEPT_GRIDS];

static reply cross_grid(int which, const char *grid) {
    const int last = FIRST_SIDE + which - 1;
    const reply answer =
        post("paths", TEXT("{%s, \"keep\": true, \"entry\": [0, 0], \"exits\": [[%d, %d]]}", grid,
                           last, last));
    if (answer.status == 503)
        expect_busy(answer, "--max-kept");
    else if (answer.status != 404)
        expect_answer(answer, TEXT("{\"paths\": [{\"steps\": %d}]}", 2 * last));
    return answer;
}

static void use_kept_grids(int number) {
    rng source = {(uint64_t)number};
    for (int i = 0; i < 60; i++) {
        const int which = random_below(&source, 1 + random_below(&source, KEPT_GRIDS));
        reply answer = cross_grid(which, TEXT("\"grid_id\": \"%s\"", kept_ids[which]));
        if (answer.status == 404)
            answer = cross_grid(which, kept_grids[which]);
        REQUIRE(answer.status == 503 ||
                    !strcmp(text_field(answer.body, "grid_id"), kept_ids[which]),
                "got %d %.300s", answer.status, answer.body);
        REQUIRE(metric("kept_bytes") <= MAX_KEPT, "the cache is past its limit");
        release_owned();
    }
}

START_TEST(kept_grids_are_shared_and_evicted_safely) {
    start_server(TEXT("--workers 4 --max-kept %d" NO_HURRY, MAX_KEPT));
    rng source = {2};
    for (int i = 0; i < KEPT_GRIDS; i++) {
        kept_grids[i] = cluttered_grid(&source, FIRST_SIDE + i);
        kept_ids[i] = text_field(cross_grid(i, kept_grids[i]).body, "grid_id");
    }
    const double evictions = metric("kept_evictions_total");
    run_clients(6, use_kept_grids);
    ck_assert(metric("kept_hits_total") > 0 && metric("kept_evictions_total") > evictions);
}

START_TEST(kept_grids_go_before_a_request_is_refused) {
    start_server("--max-memory 16MiB --max-kept 12MiB" NO_HURRY);
    expect_answer(post("flood", open_square(2900, "\"keep\": true, \"entry\": [0, 0], "
                                                  "\"format\": \"none\"")),
                  flooded(2900));
    ck_assert(metric("kept_grids") == 1);
    expect_answer(post("flood", flood_of(3000)), flooded(3000));
    ck_assert(metric("kept_grids") == 0);
}

Suite *test_suite(void) {
    return SERVER_SUITE("load", a_crowd_stays_within_the_memory_budget,
                        memory_that_others_hold_is_busy_until_they_leave,
                        idle_workers_give_memory_back, small_requests_pass_busy_workers,
                        a_full_queue_is_busy, a_batch_is_the_same_for_any_worker_count,
                        kept_grids_are_shared_and_evicted_safely,
                        kept_grids_go_before_a_request_is_refused);
}

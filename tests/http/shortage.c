/* A budget too small for all: the process stays within it, and somebody is always served. */
#include "http/support/client.h"

#include <stdatomic.h>
#include <unistd.h>

#define BUDGET (64 * MIB)
#define SMALL_BUDGET "--max-memory 64MiB --log-level error" NO_HURRY

static void expect_size_within_promise(void) {
    if (!SANITIZED)
        ck_assert_uint_lt(server_memory("VmHWM"), BUDGET + BUDGET / 10 + 16 * MIB);
}

enum { CLIENTS = 8, GOAL = SANITIZED ? 2 : 5 };

static const char *crowd_route, *crowd_body;
static atomic_int successes;

static void post_and_retry(int number) {
    (void)number;
    for (const double give_up = seconds_now() + PATIENCE_SECONDS; successes < GOAL;) {
        REQUIRE(seconds_now() < give_up, "only %d requests got through", successes);
        const reply answer = post(crowd_route, crowd_body);
        if (answer.status != 200)
            expect_busy(answer, "--max-memory");
        successes += answer.status == 200;
        release_owned();
    }
}

/* No client pauses or leaves before several requests have got through. */
static void expect_crowd_served(const char *route, const char *body) {
    static const int workers[] = {1, 2, 4};
    crowd_route = route;
    crowd_body = body;
    for (size_t i = 0; i < MZ_COUNT(workers); i++) {
        start_server(TEXT("--workers %d " SMALL_BUDGET, workers[i]));
        successes = 0;
        run_clients(CLIENTS, post_and_retry);
        expect_size_within_promise();
    }
}

START_TEST(of_batches_that_fit_one_at_a_time_some_get_through) {
    const char *query =
        TEXT("{\"op\":\"paths\",\"entry\":[0,0],\"exits\":[[0,1]],\"blocked\":[%s]}",
             repeated("[2,2]", ",", 20));
    expect_crowd_served("batch",
                        open_square(3, TEXT("\"queries\": [%s]", repeated(query, ",", 10000))));
}

START_TEST(of_uploads_that_fit_one_at_a_time_some_get_through) {
    const char *rows = repeated(repeated(".", "", 6800), "\\n", 6800);
    expect_crowd_served("flood",
                        TEXT("{\"grid\": \"%s\", \"entry\": [0, 0], \"format\": \"none\"}", rows));
}

/* The largest open square whose distances fit, so that two searches at once do not. */
static size_t largest_side(const char *query) {
    size_t side = 1000;
    while (post("distances", open_square(side * 5 / 4, query)).status == 200)
        side = side * 5 / 4;
    return side;
}

START_TEST(helpers_do_not_crowd_out_their_own_batch) {
    static const char query[] = "\"entry\": [0, 0], \"neighbors\": 8, \"format\": \"none\"";
    start_server("--workers 1 --max-memory 32MiB" NO_HURRY);
    const char *queries = repeated(TEXT("{\"op\": \"distances\", %s}", query), ",", 4);
    const char *body = open_square(largest_side(query), TEXT("\"queries\": [%s]", queries));
    const reply alone = post("batch", body);
    ck_assert(alone.status == 200 && !strstr(alone.body, "error"));
    start_server("--workers 4 --max-memory 32MiB" NO_HURRY);
    ck_assert_str_eq(post("batch", body).body, alone.body);
}

START_TEST(what_can_never_fit_is_told_so_while_threads_hold_spare_memory) {
    start_server("--workers 4 --max-memory 16MiB" NO_HURRY);
    const char *queries =
        repeated("{\"op\": \"distances\", \"entry\": [0, 0], \"format\": \"none\"}", ",", 400);
    const char *blocked = repeated("[2,2]", ",", 200000);
    const char *vast = open_square(3, TEXT("\"entry\": [0, 0], \"blocked\": [%s]", blocked));
    for (int i = 0; i < 3; i++) {
        ck_assert_int_eq(post("batch", open_square(100, TEXT("\"queries\": [%s]", queries))).status,
                         200);
        AWAIT(metric("requests_in_flight") == 1);
        expect_problem(post("paths", vast), 413, "grid_too_large", "--max-memory");
    }
}

START_TEST(connections_count_against_the_budget) {
    raise_file_limit();
    start_server(SMALL_BUDGET);
    ck_assert(number_field(get("/v1/limits").body, "max_connections") < 400);
    start_server("--max-connections 4096 " SMALL_BUDGET);
    const double most = number_field(get("/v1/limits").body, "max_connections");
    ck_assert(most > 400 && most < 1000);
    EXPECT_TEXT(server_log(), "--max-connections is lowered");
    for (int i = 0; i < most - 10; i++)
        open_proven_connection();
    ck_assert(metric("memory_bytes") > 30 * MIB);
    expect_answer(post("flood", flood_of(4000)), flooded(4000));
    expect_busy(post("flood", flood_of(7000)), "--max-memory");
    expect_size_within_promise();
}

Suite *test_suite(void) {
    return SERVER_SUITE("shortage", of_batches_that_fit_one_at_a_time_some_get_through,
                        of_uploads_that_fit_one_at_a_time_some_get_through,
                        helpers_do_not_crowd_out_their_own_batch,
                        what_can_never_fit_is_told_so_while_threads_hold_spare_memory,
                        connections_count_against_the_budget);
}

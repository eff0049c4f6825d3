/* Cheap work is answered while dear work, which here never ends, holds every worker. */
#include "http/support/client.h"

#include <unistd.h>

#define ONE_STEP "\"entry\": [0, 0], \"exits\": [[0, 1]]"
#define ONE_STEP_TAKEN "{\"paths\": [{\"steps\": 1}]}"

START_TEST(cheap_work_passes_whatever_its_size_on_paper) {
    start_server("--workers 2" NO_HURRY);
    const int dear[] = {occupy_worker(), occupy_worker(), begin_post("batch", endless_batch())};
    AWAIT(metric("queue_length") == 1);
    const char *blocked = TEXT(ONE_STEP ", \"blocked\": [%s]", repeated("[2,2]", ",", 20000));
    expect_answer(post("paths", open_square(182, ONE_STEP)), ONE_STEP_TAKEN);
    expect_answer(post("paths", open_square(3, blocked)), ONE_STEP_TAKEN);
    expect_answer(post_with("paths", GZIP, gzipped(open_square(500, ONE_STEP))), ONE_STEP_TAKEN);
    expect_answer(post_with("flood", FORM, plain(flood_form(200))), flooded(200));
    ck_assert(metric("workers_busy") == 2 && metric("queue_length") == 1);
    for (size_t i = 0; i < MZ_COUNT(dear); i++)
        close(dear[i]);
}

START_TEST(a_trial_that_runs_out_leaves_no_mark_on_the_reply) {
    start_server("--workers 1" NO_HURRY);
    const char *expected = post("batch", long_batch()).body;
    const int running = occupy_worker();
    const int waiting = begin_post("batch", long_batch());
    AWAIT(metric("queue_length") == 1);
    pause_ms(500); /* for its trials */
    close(running);
    ck_assert_str_eq(read_reply(waiting).body, expected);
}

START_TEST(a_time_limit_among_long_fields_holds_in_the_queue) {
    start_server("--workers 1" NO_HURRY);
    const int running = occupy_worker();
    const char *fields =
        TEXT("{\"blocked\": [%s], \"time_limit_ms\": 600, ", repeated("[2,2]", ",", 20000));
    expect_busy(post("batch", TEXT("%s%s", fields, endless_batch() + 1)), "600 ms");
    close(running);
}

START_TEST(time_spent_in_the_queue_is_busy) {
    start_server("--workers 1" NO_HURRY);
    const int running = occupy_worker();
    expect_busy(post("batch", TEXT("{\"time_limit_ms\": 600, %s", endless_batch() + 1)), "600 ms");
    close(running);
}

Suite *test_suite(void) {
    return SERVER_SUITE("fairness", cheap_work_passes_whatever_its_size_on_paper,
                        a_trial_that_runs_out_leaves_no_mark_on_the_reply,
                        a_time_limit_among_long_fields_holds_in_the_queue,
                        time_spent_in_the_queue_is_busy);
}

/* The pool's order of work, with jobs and chores that end only when they are told to. */
#include "unit/client.h"

#include "server/shortage.h"

#include <unistd.h>

#define AWAIT(condition)                                                                           \
    for (; !(condition); usleep(200))                                                              \
    pool_patrol(&workers, mazed_now())

static pool workers;
static const atomic_bool never;

typedef struct {
    job job;
    int64_t cost;   /* the least slice in which it is done */
    bool gives_way; /* while it is held on a worker */
    size_t memory;  /* that it asks for when it is let go */
    atomic_bool is_held, has_begun, got_memory, is_finished;
    atomic_int runs;
} fake_job;

static bool run_fake(job *task, scratchpad *pad, int64_t slice) {
    fake_job *self = (fake_job *)task;
    self->runs++;
    if (slice < self->cost)
        return false;
    for (self->has_begun = true; self->is_held; usleep(200))
        if (self->gives_way)
            pad->crew->give_way(pad->crew, SECOND);
    void *block = self->memory ? account_new_object(&task->request->memory, 0, self->memory) : NULL;
    self->got_memory = block;
    if (block)
        account_free_object(block, self->memory);
    return true;
}

static void finish_fake(job *task) {
    request_free(task->request);
    ((fake_job *)task)->is_finished = true;
}

/* Its request holds `holding` bytes from the start. */
static void submit(fake_job *fake, size_t holding) {
    request *asked = client_begin("paths");
    asked->deadline = INT64_MAX;
    asked->cancelled = &never;
    buffer_resize(&asked->reply, holding);
    fake->job = (job){.request = asked, .run = run_fake, .finished = finish_fake};
    ck_assert(pool_submit(&workers, &fake->job));
}

static void occupy(fake_job *fake, size_t holding) {
    fake->cost = NO_SLICE;
    fake->is_held = true;
    submit(fake, holding);
    AWAIT(fake->has_begun);
}

static void start(size_t count) {
    ck_assert(pool_start(&workers, &caller.service.budget, (pool_size){count, 8, 0}));
}

static void stop(void) {
    pool_stop(&workers);
    pool_free(&workers);
}

START_TEST(a_cheap_job_passes_a_dear_one_that_keeps_its_place) {
    fake_job running = {0};
    fake_job dear = {.cost = NO_SLICE};
    fake_job cheap = {.cost = 10 * MILLISECOND};
    start(1);
    occupy(&running, 0);
    submit(&dear, 0);
    submit(&cheap, 0);
    AWAIT(cheap.is_finished && dear.runs == 2);
    ck_assert(cheap.runs == 2 && !dear.has_begun);
    running.is_held = false;
    AWAIT(dear.is_finished);
    ck_assert_int_eq(dear.runs, 3);
    stop();
}
END_TEST

START_TEST(a_job_that_gives_way_lets_a_longer_one_pass) {
    fake_job running = {.gives_way = true};
    fake_job middling = {.cost = 200 * MILLISECOND};
    start(1);
    occupy(&running, 0);
    submit(&middling, 0);
    AWAIT(middling.is_finished);
    ck_assert(middling.has_begun && !running.is_finished);
    running.is_held = false;
    stop();
}
END_TEST

enum { MIB = 1 << 20 };

START_TEST(the_queue_is_turned_away_as_far_as_a_running_job_needs) {
    fake_job running = {.memory = 6 * MIB};
    fake_job small = {.cost = NO_SLICE};
    fake_job large = {.cost = NO_SLICE};
    START_WITH(max_memory, 10 * MIB);
    start(1);
    occupy(&running, 0);
    submit(&small, 2 * MIB);
    submit(&large, 5 * MIB);
    AWAIT(small.runs == 2 && large.runs == 2);
    running.is_held = false;
    AWAIT(small.is_finished && large.is_finished);
    ck_assert(running.got_memory && small.has_begun && !large.has_begun);
    stop();
}
END_TEST

START_TEST(of_two_jobs_that_run_short_together_the_first_waits_for_the_second) {
    fake_job first = {.memory = 4 * MIB};
    fake_job second = {.memory = 4 * MIB};
    START_WITH(max_memory, 10 * MIB);
    start(2);
    occupy(&first, 4 * MIB);
    occupy(&second, 4 * MIB);
    first.is_held = false;
    AWAIT(workers.acute_until);
    second.is_held = false;
    AWAIT(first.is_finished && second.is_finished);
    ck_assert(first.got_memory && !second.got_memory);
    stop();
}
END_TEST

static request *upload_of(size_t size) {
    request *asked = client_begin("paths");
    buffer_resize(&asked->reply, size);
    asked->watch.since = 1;
    return asked;
}

START_TEST(once_memory_has_run_short_the_largest_upload_is_left_room) {
    START_WITH(max_memory, 10 * MIB);
    start(1);
    request *large = upload_of(6 * MIB);
    request *small = upload_of(2 * MIB);
    for (int round = 0; round < 2; round++) {
        ck_assert(!request_is_over(small));
        shortage_watch_upload(&workers, large);
        shortage_watch_upload(&workers, small);
        ck_assert_ptr_null(account_new_object(&caller.service.budget, 0, 5 * MIB));
    }
    ck_assert(!request_is_over(large) && small->problem.code == BUSY);
    request_free(large);
    request_free(small);
    stop();
}
END_TEST

typedef struct {
    chore chore;
    atomic_bool may_finish;
    atomic_int runs, ends;
} fake_chore;

static bool run_chore(chore *task, scratchpad *pad) {
    fake_chore *self = (fake_chore *)task;
    self->runs++;
    while (!self->may_finish && !mz_is_cancelled(&pad->workspace))
        usleep(200);
    return self->may_finish;
}

static void end_chore(chore *task) {
    ((fake_chore *)task)->ends++;
}

static bool add(fake_chore *fake) {
    fake->chore = (chore){.run = run_chore, .end = end_chore};
    return workers.crew.add_chore(&workers.crew, &fake->chore);
}

START_TEST(a_chore_yields_to_a_job_and_goes_on_afterwards) {
    fake_chore background = {0};
    fake_job urgent = {0};
    start(1);
    ck_assert(add(&background));
    AWAIT(background.runs == 1);
    occupy(&urgent, 0);
    ck_assert(background.runs == 1 && background.ends == 0);
    background.may_finish = true;
    urgent.is_held = false;
    AWAIT(background.ends == 1);
    stop();
    ck_assert(background.runs == 2 && background.ends == 1);
}
END_TEST

START_TEST(a_chore_does_not_yield_to_shared_work) {
    fake_chore background = {0};
    shared_work work = {0};
    start(1);
    ck_assert(add(&background));
    AWAIT(background.runs == 1);
    workers.crew.offer(&workers.crew, &work);
    ck_assert(!workers.chore_is_cancelled);
    workers.crew.withdraw(&workers.crew, &work);
    stop();
}
END_TEST

START_TEST(chores_run_one_at_a_time_and_end_with_the_pool) {
    fake_chore chores[3] = {0};
    start(2);
    ck_assert(add(&chores[0]) && add(&chores[1]));
    AWAIT(chores[0].runs == 1);
    pool_stop(&workers);
    ck_assert(chores[0].ends == 1 && chores[1].ends == 1 && chores[1].runs == 0);
    ck_assert(!add(&chores[2]));
    pool_free(&workers);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("pool");
    TCase *group = add_client_group(suite, "pool");
    tcase_add_test(group, a_cheap_job_passes_a_dear_one_that_keeps_its_place);
    tcase_add_test(group, a_job_that_gives_way_lets_a_longer_one_pass);
    tcase_add_test(group, the_queue_is_turned_away_as_far_as_a_running_job_needs);
    tcase_add_test(group, of_two_jobs_that_run_short_together_the_first_waits_for_the_second);
    tcase_add_test(group, once_memory_has_run_short_the_largest_upload_is_left_room);
    tcase_add_test(group, a_chore_yields_to_a_job_and_goes_on_afterwards);
    tcase_add_test(group, a_chore_does_not_yield_to_shared_work);
    tcase_add_test(group, chores_run_one_at_a_time_and_end_with_the_pool);
    return suite;
}

/* When a kept grid is indexed and by whom, and how its index passes through edits. */
#include "search/index/index.h"
#include "unit/lone_crew.h"

enum { SIDE = 96, LAST = SIDE - 1, TICKS = 300 };

static lone_crew idle;

/* The top row and the last column cost the least, so they are the way unless an edit says not. */
static char muddy(int row, int col) {
    if (row == 0 || col == LAST)
        return '1';
    return "2345"[(row * 7 + col * col) % 4];
}

static phrase upload(void) {
    lone_crew_start(&idle);
    char *grid = text_rows(SIDE, SIDE, muddy);
    const phrase id = id_in(ask("grid", "{'grid':%s,'keep':true,'format':'none'}", grid));
    free(grid);
    return id;
}

static phrase edited(phrase id, int row, int col, int price) {
    return id_in(ask("grid", "{'grid_id':'%s','set':[[%d,%d,%d]],'keep':true,'format':'none'}",
                     id.text, row, col, price));
}

/* Each makes a grid that has not been before, by a cell that gets dearer or cheaper. */
static phrase ticked(phrase id, int tick) {
    return edited(id, 20 + tick / 70, 10 + tick % 70, tick % 2 ? 9 : 1);
}

#define ROUTE "'costs':'values','entry':[0,0],'exits':[[95,95]]"

static const mz_landmarks *route_on(phrase id) {
    expect(ask("paths", "{'grid_id':'%s'," ROUTE "}", id.text), "{'paths':[{'cost':%d}]}",
           2 * LAST);
    return mz_index_of(last_terrain()->terrain)->landmarks;
}

static const mz_landmarks *index_in_background(phrase id) {
    route_on(id);
    earn_index(last_terrain());
    route_on(id);
    finish_chores(&idle);
    const mz_landmarks *landmarks = route_on(id);
    ck_assert_ptr_nonnull(landmarks);
    return landmarks;
}

static void ask_many(phrase id, int count, const char *fields) {
    char *queries = repeated(phrase_of("{'op':'paths'," ROUTE "%s},", fields).text, count);
    cJSON *reply = ask("batch", "{'grid_id':'%s','queries':[%s{}]}", id.text, queries);
    for (int i = 0; i < count; i++)
        expect(cJSON_DetachItemFromArray((cJSON *)member(reply, "results"), 0),
               "{'paths':[{'cost':%d}]}", 2 * LAST);
    cJSON_Delete(reply);
    free(queries);
}

START_TEST(no_route_waits_for_an_index) {
    const phrase id = upload();
    route_on(id);
    earn_index(last_terrain());
    ck_assert_ptr_null(route_on(id));
    ck_assert_ptr_null(last_terrain()->terrain->index);
    ck_assert(run_one_chore(&idle, true));
    ck_assert_ptr_null(route_on(id));
    finish_chores(&idle);
    ck_assert_ptr_nonnull(route_on(id));
    ck_assert(TAILQ_EMPTY(&idle.chores));
}
END_TEST

START_TEST(a_server_that_is_never_idle_gets_its_index_in_the_end) {
    const phrase id = upload();
    route_on(id);
    last_terrain()->index.spent = 60 * SECOND;
    ck_assert_ptr_nonnull(route_on(id));
    finish_chores(&idle);
}
END_TEST

START_TEST(a_batch_builds_what_it_repays) {
    const phrase id = upload();
    ask_many(id, 50, _i ? ",'set':[[50,50,9]]" : "");
    ck_assert_ptr_nonnull(route_on(id));
    finish_chores(&idle);
}
END_TEST

START_TEST(the_index_moves_on_and_nothing_piles_up) {
    phrase id = upload();
    const mz_landmarks *first = index_in_background(id);
    const store *kept = &caller.service.kept;
    size_t early = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        id = ticked(id, tick);
        REQUIRE(route_on(id) == first, "the landmarks were lost or copied at tick %d", tick);
        REQUIRE(kept->count == 2 && last_terrain()->owner->terrains->count == 1,
                "more is kept than the upload and one terrain of the newest");
        early = tick == 2 ? kept->memory.held : early;
    }
    ck_assert_uint_lt(kept->memory.held, early + (size_t)TICKS * 1200);
    finish_chores(&idle);
}
END_TEST

START_TEST(routes_on_passing_versions_earn_an_index_together) {
    phrase id = upload();
    route_on(id);
    earn_index(last_terrain());
    const int64_t earned = last_terrain()->index.spent;
    /* A chore may be at work on the old terrain, and be cancelled. */
    terrain_slot *old = _i ? terrains_borrow_due(last_terrain()->owner->terrains) : NULL;
    id = ticked(ticked(id, 0), 1);
    route_on(id);
    ck_assert_int_ge(last_terrain()->index.spent, earned);
    if (old)
        terrains_return(old);
    finish_chores(&idle);
    ck_assert_ptr_nonnull(route_on(id));
}
END_TEST

START_TEST(an_index_that_is_finished_late_reaches_the_newest) {
    phrase id = ticked(upload(), 0);
    route_on(id);
    earn_index(last_terrain());
    terrain_slot *old = terrains_borrow_due(last_terrain()->owner->terrains);
    ck_assert(old && index_claim(&old->index));
    for (int tick = 1; tick < 5; tick++)
        ck_assert_ptr_null(route_on(id = ticked(id, tick)));
    mazed_workspace_set_deadline(&caller.pad.workspace, INT64_MAX, NULL);
    ck_assert_int_eq(index_build(old, &caller.pad.workspace, FULL_INDEX), MAZED_OK);
    const mz_landmarks *late = mz_index_of(old->terrain)->landmarks;
    index_unclaim(old);
    terrains_return(old);
    ck_assert(late && route_on(ticked(id, 5)) == late);
    finish_chores(&idle);
}
END_TEST

START_TEST(branches_leave_each_other_their_indexes) {
    const phrase base = upload();
    index_in_background(base);
    phrase heads[] = {edited(base, 70, 70, 9), edited(base, 71, 71, 9)};
    for (int tick = 0; tick < 10; tick++) {
        for (int i = 0; i < COUNT_OF(heads); i++)
            ck_assert_ptr_nonnull(route_on(heads[i]));
        for (int i = 0; i < COUNT_OF(heads); i++)
            heads[i] = ticked(heads[i], tick);
    }
    finish_chores(&idle);
}
END_TEST

START_TEST(an_index_too_large_for_the_store_is_made_smaller) {
    START_WITH(max_kept, (size_t)4 * SIDE * SIDE * 56);
    const phrase id = upload();
    for (int tries = 0; tries < 2; tries++) {
        ck_assert_ptr_null(route_on(id));
        earn_index(last_terrain());
        route_on(id);
        finish_chores(&idle);
    }
    ck_assert_int_eq(route_on(id)->lanes, MZ_LANES);
}
END_TEST

START_TEST(a_waiting_chore_does_not_hold_its_grid) {
    const phrase id = upload();
    route_on(id);
    earn_index(last_terrain());
    route_on(id);
    ck_assert(!TAILQ_EMPTY(&idle.chores));
    store_clear(&caller.service.kept);
    ck_assert_uint_eq(caller.service.kept.memory.held, sizeof(terrain_cache));
    finish_chores(&idle);
}
END_TEST

START_TEST(a_small_grid_takes_little) {
    lone_crew_start(&idle);
    char *grid = text_rows(8, 8, muddy);
    char *queries = repeated("{'op':'paths','entry':[0,0],'exits':[[7,7]]},", 50);
    expect(ask("batch", "{'grid':%s,'keep':true,'costs':'values','queries':[%s{}]}", grid, queries),
           "{'rows':8}");
    finish_chores(&idle);
    ck_assert_ptr_nonnull(last_terrain());
    ck_assert_uint_lt(caller.service.kept.memory.held, 4 << 10);
    free(queries);
    free(grid);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("kept indexes");
    TCase *group = add_client_group(suite, "kept_indexes");
    tcase_add_test(group, no_route_waits_for_an_index);
    tcase_add_test(group, a_server_that_is_never_idle_gets_its_index_in_the_end);
    tcase_add_loop_test(group, a_batch_builds_what_it_repays, 0, 2);
    tcase_add_test(group, the_index_moves_on_and_nothing_piles_up);
    tcase_add_loop_test(group, routes_on_passing_versions_earn_an_index_together, 0, 2);
    tcase_add_test(group, an_index_that_is_finished_late_reaches_the_newest);
    tcase_add_test(group, branches_leave_each_other_their_indexes);
    tcase_add_test(group, an_index_too_large_for_the_store_is_made_smaller);
    tcase_add_test(group, a_waiting_chore_does_not_hold_its_grid);
    tcase_add_test(group, a_small_grid_takes_little);
    return suite;
}

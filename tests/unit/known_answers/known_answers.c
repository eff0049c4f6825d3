/* Requests whose answers are known beforehand. */
#include "unit/client.h"

#include "mazed/mazed.h"
#include "support/match.h"

#include <glob.h>

static void check_case(const cJSON *example) {
    const cJSON *given = member(example, "request");
    char *sent = cJSON_IsString(given) ? strdup(given->valuestring) : cJSON_PrintUnformatted(given);
    char *text = client_post(text_at(example, "op"), sent);
    cJSON *reply = cJSON_Parse(text);
    REQUIRE(json_matches(member(example, "expect"), reply) &&
                (member(example, "status")
                     ? number_at(example, "status") == number_at(reply, "status")
                     : !member(reply, "status")),
            "%s: %.900s", text_at(example, "name"), text);
    const cJSON *words = member(example, "detail_has");
    for (const cJSON *word = words ? words->child : NULL; word; word = word->next)
        REQUIRE(strstr(text_at(reply, "detail"), word->valuestring), "%s: %.900s",
                text_at(example, "name"), text);
    cJSON_Delete(reply);
    free(text);
    free(sent);
}

START_TEST(recorded_cases_hold) {
    glob_t files;
    ck_assert_int_eq(glob(SOURCE_DIR "/tests/cases/*.json", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        char *text = read_file(files.gl_pathv[i], NULL);
        cJSON *examples = cJSON_Parse(text);
        ck_assert_int_gt(cJSON_GetArraySize(examples), 0);
        for (const cJSON *example = examples->child; example; example = example->next)
            check_case(example);
        cJSON_Delete(examples);
        free(text);
    }
    globfree(&files);
}
END_TEST

static char open_floor(int row, int col) {
    (void)row, (void)col;
    return '.';
}

/* OEIS A007764: self-avoiding paths between opposite corners of a square, from side 2 on. */
static const int corner_paths[] = {2, 12, 184, 8512, 1262816};

START_TEST(all_paths_across_a_square_are_counted) {
    const int side = 2 + _i / 2;
    char *grid = text_rows(side, side, open_floor);
    cJSON *reply =
        ask("paths/all", "{'grid':%s,'entry':[0,0],'exits':[[%d,%d]],'max_paths':%d,'order':'%s'}",
            grid, side - 1, side - 1, corner_paths[side - 2], _i % 2 ? "shortest" : "dfs");
    ck_assert_int_eq(cJSON_GetArraySize(member(reply, "paths")), corner_paths[side - 2]);
    expect(reply, "{'truncated':false}");
    free(grid);
}
END_TEST

static bool count_path(void *count, const mazed_path *path) {
    (void)path;
    ++*(int *)count;
    return true;
}

START_TEST(the_library_counts_a_million_paths) {
    const mazed_grid grid = {6, 6, (const uint8_t[36]){0}, false, 1};
    const mazed_rules rules = mazed_default_rules((const double[]){1});
    mazed_workspace *workspace = mazed_workspace_create(mazed_system_allocator());
    mazed_terrain *terrain;
    ck_assert(!mazed_terrain_create(workspace, mazed_system_allocator(), &grid, &rules, &terrain));
    mazed_all_paths_query wanted = {mazed_default_journey((mazed_cell){0, 0}), false,
                                    MAZED_ANY_LENGTH};
    wanted.journey.exits = (mazed_exits){.cells = {&(mazed_cell){5, 5}, 1}};
    wanted.journey.max_paths = SIZE_MAX;
    int count = 0;
    mazed_paths_result result;
    ck_assert(!mazed_all_paths(workspace, terrain, &wanted, (mazed_path_sink){count_path, &count},
                               &result));
    ck_assert_int_eq(count, corner_paths[4]);
    mazed_terrain_destroy(terrain);
    mazed_workspace_destroy(workspace);
}
END_TEST

static char corridor_above_room(int row, int col) {
    return row == 1 && col != 1 ? '#' : '.';
}

/* Plain backtracking would never come out of the room. */
START_TEST(a_dead_end_room_is_left_alone) {
    static const char *const options[] = {"'order':'dfs'", "'order':'shortest'",
                                          "'max_steps':5000"};
    char *grid = text_rows(302, 300, corridor_above_room);
    expect(ask("paths/all", "{'grid':%s,'entry':[0,0],'exits':[[0,299]],%s}", grid, options[_i]),
           "{'paths':[{'steps':299}],'truncated':false}");
    free(grid);
}
END_TEST

static char sealed_room(int row, int col) {
    return row == 298 || col == 298 ? '#' : '.';
}

/* Every short walk in the room would be tried, were the exit not known to be outside. */
START_TEST(a_sealed_room_is_not_searched_for_short_paths) {
    char *grid = text_rows(300, 300, sealed_room);
    expect(ask("paths/all", "{'grid':%s,'entry':[290,290],'exits':[[299,299]],'max_steps':%d}",
               grid, _i ? 200 : 100000),
           "{'paths':[],'truncated':false}");
    free(grid);
}
END_TEST

/* Pillars four apart leave lanes three wide, and a wall among them has one such gap, at the bottom.
 */
START_TEST(a_large_walker_passes_many_blocked_cells) {
    enum { SIDE = 403 };
    char *grid = text_rows(SIDE, SIDE, open_floor);
    draft blocked;
    draft_begin(&blocked);
    for (int row = 0; row < SIDE - 3; row++)
        for (int col = 3; col < SIDE; col += 4)
            if (row % 4 == 3 || col == 199)
                fprintf(blocked.out, "%s[%d,%d]", row ? "," : "", row, col);
    char *cells = draft_end(&blocked);
    expect(ask("paths",
               "{'grid':%s,'blocked':[%s],'agent_size':3,'entry':[0,0],'exits':[[0,400],[3,399]],"
               "'format':'none','keep':%s}",
               grid, cells, _i ? "true" : "false"),
           "{'paths':[{'exit':[0,400],'steps':1200}],'unreachable':[{'exit':[3,399]}]}");
    free(cells);
    free(grid);
}
END_TEST

enum { SNAKE_SIDE = 1001, SNAKE_CELLS = SNAKE_SIDE * (SNAKE_SIDE + 1) / 2 + SNAKE_SIDE / 2 };

static char snake(int row, int col) {
    return row % 2 == 0 || col == (row % 4 == 1 ? SNAKE_SIDE - 1 : 0) ? '.' : '#';
}

static void *follow_the_snake(void *grid) {
    static const char *const journeys[][2] = {
        {"paths", "'search':'shortest'"}, {"paths", "'search':'bfs'"},
        {"paths", "'search':'dfs'"},      {"paths", "'search':'dfs_stack'"},
        {"paths", "'smooth':true"},       {"paths", "'keep':true"},
        {"paths/all", "'order':'dfs'"},   {"paths/all", "'order':'shortest'"}};
    const char *rows = grid;
    for (int i = 0; i < COUNT_OF(journeys); i++)
        expect(ask(journeys[i][0],
                   "{'grid':%s,'entry':[0,0],'exits':[[1000,1000]],'format':'moves',%s}", rows,
                   journeys[i][1]),
               "{'paths':[{'steps':%d}],'truncated':false}", SNAKE_CELLS - 1);
    expect(
        ask("flood", "{'grid':%s,'entry':[0,0],'search':'dfs','trace':true,'format':'none'}", rows),
        "{'size':%d}", SNAKE_CELLS);
    expect(ask("regions", "{'grid':%s,'values':['.'],'format':'none'}", rows),
           "{'regions':[{'size':%d}]}", SNAKE_CELLS);
    expect(ask("distances", "{'grid':%s,'entry':[0,0],'format':'none'}", rows),
           "{'farthest':{'cell':[1000,1000],'cost':%d}}", SNAKE_CELLS - 1);
    return NULL;
}

/* With less than a byte of stack for each step. */
START_TEST(a_long_path_needs_no_deep_stack) {
    char *grid = text_rows(SNAKE_SIDE, SNAKE_SIDE, snake);
    ck_assert(run_with_stack(follow_the_snake, grid, 384 << 10));
    free(grid);
}
END_TEST

START_TEST(the_longest_side_is_walked) {
    const int last = MAZED_MAX_SIDE - 1;
    char *grid = text_rows(_i ? MAZED_MAX_SIDE : 1, _i ? 1 : MAZED_MAX_SIDE, open_floor);
    const char *axes = _i ? "'xy'" : "null";
    expect(ask("paths",
               "{'grid':%s,'axes':%s,'entry':[0,%d],'exits':[[0,0]],'format':'waypoints',"
               "'neighbors':8,'smooth':true,'keep':true}",
               grid, axes, last),
           "{'paths':[{'cost':%d,'waypoints':[[0,%d],[0,0]],'smoothed':[[0,%d],[0,0]]}]}", last,
           last, last);
    expect(ask("regions", "{'grid':%s,'axes':%s,'min_line':3,'format':'none'}", grid, axes),
           "{'regions':[{'bounds':[[0,0],[0,%d]],'lines':[{'length':%d}]}]}", last, MAZED_MAX_SIDE);
    free(grid);
}
END_TEST

/* The twin checks that shortcuts are allowed; this, that they are taken. */
START_TEST(smoothing_takes_clear_shortcuts) {
    expect(ask("paths", "{'grid':['.....','.....','.....'],'entry':[0,0],'exits':[[2,4]],"
                        "'smooth':true}"),
           "{'paths':[{'smoothed':[[0,0],[2,4]]}]}");
    expect(ask("paths", "{'grid':['...','##.','##.'],'entry':[0,0],'exits':[[2,2]],'smooth':true}"),
           "{'paths':[{'smoothed':[[0,0],[0,2],[2,2]]}]}");
}
END_TEST

START_TEST(max_cost_is_held_against_costs_as_written) {
    static const char *const bounds[] = {"1.41421356237", "1.414213562369"};
    expect(ask("distances", "{'grid':['..','..'],'entry':[0,0],'neighbors':8,'max_cost':%s}",
               bounds[_i]),
           "{'reached':%d}", 4 - _i);
}
END_TEST

static char walled_halfway(int row, int col) {
    return col == 1050 && row > 0 ? '#' : '.';
}

/* On a grid too large for the twin, a kept grid chooses between its index and a window. */
START_TEST(a_vast_kept_grid_answers_near_and_far) {
    char *grid = text_rows(2100, 2100, walled_halfway);
    expect(
        ask("batch",
            "{'grid':%s,'keep':true,'queries':[{'op':'paths','entry':[900,0],'exits':[[900,2099]]},"
            "{'op':'paths','entry':[900,0],'exits':[[903,4]]},"
            "{'op':'paths','entry':[900,1049],'exits':[[900,1051]]}]}",
            grid),
        "{'results':[{'paths':[{'cost':3899}]},{'paths':[{'cost':7}]},{'paths':[{'cost':1802}]}]}");
    free(grid);
}
END_TEST

START_TEST(a_key_prices_a_boolean) {
    expect(ask("paths", "{'grid':[[false,true]],'entry':[0,0],'costs':{'true':3}}"),
           "{'paths':[{'cost':3}]}");
}
END_TEST

START_TEST(several_cells_in_one_value_are_refused) {
    expect(ask("paths", "{'grid':['#X.'],'entry':[0,2],'walls':['#X']}"),
           "{'code':'invalid_request','pointer':'/walls'}");
    expect(ask("regions", "{'grid':[['a','b','long']],'values':['ab']}"), "{'count':0}");
}
END_TEST

START_TEST(the_cheapest_paths_are_in_order_as_written) {
    expect(ask("paths/all", "{'grid':[[0.002,1e9,1e9,0.002],[0.002,1e9,1e9,0.003]],'costs':'values'"
                            ",'entry':[0,0],'exits':[[1,3]],'order':'shortest','max_paths':2}"),
           "{'paths':[{'cost':2000000000.01},{'cost':2000000000.01}]}");
}
END_TEST

START_TEST(a_small_compressed_layer_does_not_draw_on_the_quick_pad) {
    caller.try_quickly = true;
    caller.pad.memory.limit = 30000;
    expect(ask("flood", "{'grid':{'width':2,'height':2,'bits':8,'compression':'zlib','data':'"
                        "eJxjYGBgAAAABAAB'},'entry':[0,0]}"),
           "{'size':4}");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("known answers");
    TCase *group = add_client_group(suite, "known_answers");
    tcase_add_test(group, recorded_cases_hold);
    tcase_add_loop_test(group, all_paths_across_a_square_are_counted, 0, 8);
    tcase_add_test(group, the_library_counts_a_million_paths);
    tcase_add_loop_test(group, a_dead_end_room_is_left_alone, 0, 3);
    tcase_add_loop_test(group, a_sealed_room_is_not_searched_for_short_paths, 0, 2);
    tcase_add_loop_test(group, a_large_walker_passes_many_blocked_cells, 0, 2);
    tcase_add_test(group, a_long_path_needs_no_deep_stack);
    tcase_add_loop_test(group, the_longest_side_is_walked, 0, 2);
    tcase_add_test(group, smoothing_takes_clear_shortcuts);
    tcase_add_loop_test(group, max_cost_is_held_against_costs_as_written, 0, 2);
    tcase_add_test(group, a_vast_kept_grid_answers_near_and_far);
    tcase_add_test(group, a_key_prices_a_boolean);
    tcase_add_test(group, several_cells_in_one_value_are_refused);
    tcase_add_test(group, the_cheapest_paths_are_in_order_as_written);
    tcase_add_test(group, a_small_compressed_layer_does_not_draw_on_the_quick_pad);
    return suite;
}

/* Boards through the public headers: outlines, centred paths, and what must stay local. */
#include "mazed/mazed.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

enum { WALL, FLOOR, MOST_STEPS = 64, MOST_PATHS = 8 };

static const double prices[] = {[WALL] = 0, [FLOOR] = 1};

static mazed_workspace *workspace;
static size_t bytes_asked; /* by the workspace, which tells how much of a grid it looked at */
static uint8_t *codes;
static mazed_grid grid;
static mazed_terrain *terrain;

static void *count_bytes(void *context, void *block, size_t old_size, size_t size) {
    const mazed_allocator system = mazed_system_allocator();
    *(size_t *)context += size;
    return system.resize(system.context, block, old_size, size);
}

static void start(void) {
    workspace =
        mazed_workspace_create((mazed_allocator){.resize = count_bytes, .context = &bytes_asked});
}

static void stop(void) {
    mazed_terrain_destroy(terrain);
    mazed_workspace_destroy(workspace);
    free(codes);
    terrain = NULL;
}

static void fill_grid(int rows, int cols, uint8_t code) {
    const size_t size = (size_t)rows * (size_t)cols;
    codes = memset(malloc(size), code, size);
    grid = (mazed_grid){.rows = rows, .cols = cols, .codes = codes, .code_count = 2};
}

static void set_cell(mazed_cell cell, uint8_t code) {
    codes[cell.row * grid.cols + cell.col] = code;
}

static void count_afresh(void) {
    mazed_workspace_trim(workspace, 0);
    bytes_asked = 0;
}

static void make_terrain(mazed_rules rules) {
    ck_assert_int_eq(
        mazed_terrain_create(workspace, mazed_system_allocator(), &grid, &rules, &terrain),
        MAZED_OK);
    count_afresh();
}

static void make_board(mazed_board board) {
    mazed_rules rules = mazed_default_rules(prices);
    rules.board = board;
    make_terrain(rules);
}

typedef struct {
    size_t count;
    mazed_path paths[MOST_PATHS];
    mazed_cell cells[MOST_STEPS + 1]; /* of the first */
    mazed_paths_result result;
} answer;

static bool take_path(void *context, const mazed_path *path) {
    answer *found = context;
    ck_assert_uint_le(path->steps, MOST_STEPS);
    if (found->count == 0)
        mazed_path_cells(path, found->cells);
    if (found->count < MOST_PATHS)
        found->paths[found->count] = *path;
    found->count++;
    return true;
}

static answer find(mazed_paths_query query) {
    answer found = {0};
    ck_assert_int_eq(mazed_find_paths(workspace, terrain, &query,
                                      (mazed_path_sink){take_path, &found}, &found.result),
                     MAZED_OK);
    return found;
}

static answer find_all(mazed_all_paths_query query) {
    answer found = {0};
    ck_assert_int_eq(mazed_all_paths(workspace, terrain, &query,
                                     (mazed_path_sink){take_path, &found}, &found.result),
                     MAZED_OK);
    return found;
}

static mazed_paths_query route_to(mazed_cell entry, const mazed_cell *exit) {
    mazed_paths_query query = {.journey = mazed_default_journey(entry)};
    query.journey.exits = (mazed_exits){.cells = {exit, 1}};
    return query;
}

static void expect_cell(mazed_cell cell, int row, int col) {
    ck_assert_msg(cell.row == row && cell.col == col, "[%d, %d] is not [%d, %d]", cell.row,
                  cell.col, row, col);
}

/* A diamond of 25 cells, whose tips touch the sides of a 7 by 7 grid. */
static const mazed_span diamond[] = {{3, 4}, {2, 5}, {1, 6}, {0, 7}, {1, 6}, {2, 5}, {3, 4}};

START_TEST(an_outline_is_the_border) {
    fill_grid(7, 7, FLOOR);
    make_board((mazed_board){.outline = diamond});
    const answer found =
        find((mazed_paths_query){.journey = mazed_default_journey((mazed_cell){3, 3})});
    /* Of the 12 cells on its edge, each is three steps from the middle. */
    ck_assert_uint_eq(found.count, 12);
    expect_cell(found.paths[1].exit, 1, 2);
    ck_assert_double_eq(found.paths[1].cost, 3);

    const answer outside = find(route_to((mazed_cell){3, 3}, &(mazed_cell){0, 2}));
    ck_assert_uint_eq(outside.result.unreachable_count, 1);
    ck_assert(outside.result.unreachable[0].wall);
}
END_TEST

START_TEST(notches_part_the_doors_of_an_outline) {
    static const mazed_cell notches[] = {{4, 1}, {1, 4}, {3, 6}, {3, 3}};
    fill_grid(7, 7, FLOOR);
    make_board((mazed_board){.outline = diamond, .notches = {notches, 4}});
    mazed_doors doors;
    ck_assert_int_eq(mazed_find_doors(workspace, terrain, &doors), MAZED_OK);
    ck_assert_uint_eq(doors.count, 3);
    ck_assert_uint_eq(doors.items[0].cells.count, 4);
    expect_cell(doors.items[0].cells.items[0], 3, 0);
    expect_cell(doors.items[0].middle, 1, 2);
    ck_assert_uint_eq(doors.items[1].cells.count, 1);
    expect_cell(doors.items[1].middle, 2, 5);
    ck_assert_uint_eq(doors.items[2].cells.count, 4);
    expect_cell(doors.items[2].middle, 5, 4);

    ck_assert_double_eq(find(route_to((mazed_cell){3, 2}, &(mazed_cell){3, 4})).paths[0].cost, 4);
}
END_TEST

START_TEST(an_ordered_flood_keeps_within_outline_and_notches) {
    static const mazed_cell notches[] = {{4, 3}, {2, 3}};
    fill_grid(7, 7, FLOOR);
    mazed_flood_query query = mazed_default_flood((mazed_cell){3, 3});
    query.order = MAZED_BFS;
    query.joining.board = (mazed_board){.outline = diamond, .notches = {notches, 2}};
    mazed_flood_result result;
    ck_assert_int_eq(mazed_flood(workspace, &grid, &query, &result), MAZED_OK);
    static const uint32_t waves[] = {1, 2, 6, 10, 2, 2};
    ck_assert_uint_eq(result.wave_count, 6);
    ck_assert_mem_eq(result.waves, waves, sizeof waves);
}
END_TEST

START_TEST(thin_walls_shut_the_sides_that_face_out_of_an_outline) {
    fill_grid(7, 7, FLOOR);
    /* Each cell shuts its top and bottom, so a row is a corridor with a door at each end. */
    const uint8_t shut[] = {[FLOOR] = 1 << MAZED_UP | 1 << MAZED_DOWN};
    make_board((mazed_board){.outline = diamond, .thin_walls = {grid, shut}});
    mazed_paths_query query = {.journey = mazed_default_journey((mazed_cell){3, 2})};
    query.journey.exits = (mazed_exits){.doors = true};
    const answer found = find(query);
    ck_assert_uint_eq(found.count, 2);
    expect_cell(found.paths[0].exit, 3, 0);
    expect_cell(found.paths[1].exit, 3, 6);
}
END_TEST

/* A corridor 7 wide runs down from a door in the top, and out by a door in the right side. */
static void dig_corner(void) {
    fill_grid(24, 24, WALL);
    for (uint16_t along = 0; along < 22; along++) {
        for (uint16_t across = 0; across < 7; across++) {
            set_cell((mazed_cell){along, (uint16_t)(2 + across)}, FLOOR);
            set_cell((mazed_cell){(uint16_t)(15 + across), (uint16_t)(2 + along)}, FLOOR);
        }
    }
    make_board((mazed_board){0});
}

static mazed_paths_query through_corner(bool centred) {
    mazed_paths_query query = {.journey = mazed_default_journey((mazed_cell){0, 5}),
                               .centred = centred};
    query.journey.exits = (mazed_exits){.doors = true};
    return query;
}

START_TEST(a_centred_path_keeps_to_the_middle_and_pays_for_it) {
    dig_corner();
    const answer cheapest = find(through_corner(false));
    expect_cell(cheapest.paths[0].exit, 15, 23);
    ck_assert_double_eq(cheapest.paths[0].cost, 33);

    const answer centred = find(through_corner(true));
    ck_assert_uint_eq(centred.count, 1);
    expect_cell(centred.paths[0].exit, 18, 23);
    ck_assert_double_eq(centred.paths[0].cost, centred.paths[0].steps);
    expect_cell(centred.cells[8], 8, 5);
    expect_cell(centred.cells[centred.paths[0].steps - 8], 18, 15);
}
END_TEST

START_TEST(a_centred_path_takes_another_cell_of_a_door_whose_middle_is_blocked) {
    dig_corner();
    mazed_paths_query query = through_corner(true);
    query.journey.blocked = (mazed_cells){&(mazed_cell){18, 23}, 1};
    const answer found = find(query);
    ck_assert_uint_eq(found.count, 1);
    expect_cell(found.paths[0].exit, 15, 23);
}
END_TEST

START_TEST(centred_paths_come_in_the_order_of_their_own_costs) {
    /* The first hugs the corner for 33 steps; the second, at 35, goes down the middle anyway. */
    static const mazed_cell exits[] = {{15, 23}, {21, 19}};
    dig_corner();
    mazed_paths_query query = through_corner(false);
    query.journey.exits = (mazed_exits){.cells = {exits, 2}};
    expect_cell(find(query).paths[0].exit, 15, 23);
    query.centred = true;
    const answer found = find(query);
    expect_cell(found.paths[0].exit, 21, 19);
    ck_assert_double_lt(found.paths[0].cost, found.paths[1].cost);
}
END_TEST

/* Past its only door, the room is a dead end that the limit on steps is far too loose to show. */
START_TEST(backtracking_gives_up_on_a_room_whose_door_it_has_passed) {
    fill_grid(12, 12, FLOOR);
    for (uint16_t col = 2; col < 12; col++)
        set_cell((mazed_cell){1, col}, WALL);
    make_board((mazed_board){0});
    mazed_all_paths_query query = {
        .journey = route_to((mazed_cell){1, 1}, &(mazed_cell){0, 11}).journey, .max_steps = 140};
    query.journey.directions =
        (mazed_directions){{MAZED_LEFT, MAZED_DOWN, MAZED_UP, MAZED_RIGHT, 4, 5, 6, 7}};
    query.journey.max_paths = 1;
    const answer found = find_all(query);
    /* Left, up and along the top: nothing beyond the step down leads out again. */
    ck_assert_uint_eq(found.paths[0].steps, 13);
    ck_assert(found.result.truncated);
}
END_TEST

/* The room's other door is a link past the limit, and only the path itself bars the first. */
START_TEST(backtracking_gives_up_on_a_room_that_is_too_dear_to_leave) {
    static const mazed_link back_door = {{11, 11}, {0, 11}, 1000, false};
    fill_grid(12, 12, FLOOR);
    for (uint16_t col = 1; col < 12; col++)
        set_cell((mazed_cell){1, col}, WALL);
    make_board((mazed_board){.links = {&back_door, 1}});
    mazed_all_paths_query query = {.journey = route_to((mazed_cell){1, 0}, &back_door.to).journey,
                                   .max_steps = MAZED_ANY_LENGTH};
    query.journey.has_max_cost = true;
    query.journey.max_cost = 200;
    const answer found = find_all(query);
    ck_assert_uint_eq(found.count, 1);
    ck_assert_double_eq(found.paths[0].cost, 12);
    ck_assert(!found.result.truncated);
}
END_TEST

START_TEST(a_trace_that_is_too_long_is_refused) {
    fill_grid(9, 9, FLOOR);
    make_board((mazed_board){0});
    mazed_paths_query query = route_to((mazed_cell){0, 0}, &(mazed_cell){8, 8});
    query.order = MAZED_BFS;
    query.max_trace = 80;
    answer found = {0};
    ck_assert_int_eq(mazed_find_paths(workspace, terrain, &query,
                                      (mazed_path_sink){take_path, &found}, &found.result),
                     MAZED_TOO_LARGE);
    query.max_trace++;
    ck_assert_uint_eq(find(query).result.trace.count, 81);
}
END_TEST

/* One bit for each cell would take more. */
enum { VAST = 3000, LOCAL_BYTES = VAST * VAST / 16 };

static const mazed_cell near = {0, 0}, far = {VAST - 1, VAST - 1};
static const mazed_link stairs = {{0, 0}, {VAST - 1, VAST - 1}, 1, true};

static mazed_board leaping_board(bool by_link) {
    return by_link ? (mazed_board){.links = {&stairs, 1}}
                   : (mazed_board){.wrap_x = true, .wrap_y = true};
}

START_TEST(a_short_route_stays_local) {
    fill_grid(VAST, VAST, FLOOR);
    make_board(leaping_board(_i % 2));
    mazed_paths_query query = route_to(near, &far);
    query.order = _i / 2 ? MAZED_BFS : MAZED_ANY_ORDER;
    query.journey.has_max_cost = true;
    query.journey.max_cost = 9;
    ck_assert_double_eq(find(query).paths[0].cost, _i % 2 ? 1 : 2);
    ck_assert_uint_lt(bytes_asked, LOCAL_BYTES);
}
END_TEST

START_TEST(a_short_partial_path_stays_local) {
    fill_grid(VAST, VAST, WALL);
    set_cell(near, FLOOR);
    set_cell(far, FLOOR);
    make_board(leaping_board(true));
    mazed_paths_query query = route_to(near, &(mazed_cell){VAST - 500, VAST - 500});
    query.closest = true;
    expect_cell(find(query).paths[0].end, far.row, far.col);
    ck_assert_uint_lt(bytes_asked, LOCAL_BYTES);
}
END_TEST

START_TEST(a_small_ordered_flood_stays_local) {
    fill_grid(VAST, VAST, WALL);
    set_cell(near, FLOOR);
    set_cell(far, FLOOR);
    mazed_flood_query query = mazed_default_flood(near);
    query.neighbors = 8;
    query.order = _i / 2 ? MAZED_BFS : MAZED_DFS;
    query.max_trace = 2;
    query.joining.board = leaping_board(_i % 2);
    mazed_flood_result result;
    count_afresh();
    ck_assert_int_eq(mazed_flood(workspace, &grid, &query, &result), MAZED_OK);
    ck_assert_uint_eq(result.trace.count, 2);
    expect_cell(result.trace.cells[1], far.row, far.col);
    ck_assert_uint_lt(bytes_asked, LOCAL_BYTES);
}
END_TEST

START_TEST(a_max_cost_that_excludes_nothing_leaves_the_trace_alone) {
    fill_grid(2, 4, FLOOR);
    make_board((mazed_board){0});
    mazed_paths_query query = route_to(near, &(mazed_cell){0, 1});
    query.order = MAZED_BFS;
    query.max_trace = 8;
    query.journey.has_max_cost = true;
    query.journey.max_cost = 5;
    ck_assert_uint_eq(find(query).result.trace.count, 3);
}
END_TEST

/* Were the links tried anew on each return, this would take 10,000 times as many steps. */
START_TEST(backtracking_tries_each_link_of_a_cell_once) {
    static mazed_link links[MAZED_MAX_LINKS];
    fill_grid(1, 2 * MAZED_MAX_LINKS + 1, WALL);
    set_cell(near, FLOOR);
    for (int i = 0; i < MAZED_MAX_LINKS; i++) {
        links[i] = (mazed_link){near, {0, (uint16_t)(2 * i + 2)}, 1, true};
        set_cell(links[i].to, FLOOR);
    }
    mazed_flood_query query = mazed_default_flood(near);
    query.order = MAZED_DFS;
    query.max_trace = MAZED_MAX_LINKS + 1;
    query.joining.board.links = (mazed_links){links, MAZED_MAX_LINKS};
    mazed_flood_result result;
    ck_assert_int_eq(mazed_flood(workspace, &grid, &query, &result), MAZED_OK);
    for (int i = 1; i <= MAZED_MAX_LINKS; i++)
        REQUIRE(result.trace.cells[i].col == 2 * i && result.trace.parents[i] == 0,
                "visit %d is out of turn", i);
}
END_TEST

START_TEST(free_cells_may_be_surcharged_by_next_to_nothing) {
    fill_grid(3, 5, FLOOR);
    set_cell((mazed_cell){0, 4}, WALL);
    mazed_rules rules = mazed_default_rules((const double[]){[FLOOR] = MAZED_FREE});
    rules.keep_away = (mazed_keep_away){9, 1e-320};
    make_terrain(rules);
    const answer found = find(route_to(near, &(mazed_cell){2, 4}));
    ck_assert_uint_eq(found.count, 1);
    ck_assert_double_lt(found.paths[0].cost, 1e-300);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("boards");
    TCase *group = add_group(suite, "boards");
    tcase_add_checked_fixture(group, start, stop);
    tcase_add_test(group, an_outline_is_the_border);
    tcase_add_test(group, notches_part_the_doors_of_an_outline);
    tcase_add_test(group, an_ordered_flood_keeps_within_outline_and_notches);
    tcase_add_test(group, thin_walls_shut_the_sides_that_face_out_of_an_outline);
    tcase_add_test(group, a_centred_path_keeps_to_the_middle_and_pays_for_it);
    tcase_add_test(group, a_centred_path_takes_another_cell_of_a_door_whose_middle_is_blocked);
    tcase_add_test(group, centred_paths_come_in_the_order_of_their_own_costs);
    tcase_add_test(group, backtracking_gives_up_on_a_room_whose_door_it_has_passed);
    tcase_add_test(group, backtracking_gives_up_on_a_room_that_is_too_dear_to_leave);
    tcase_add_test(group, a_trace_that_is_too_long_is_refused);
    tcase_add_loop_test(group, a_short_route_stays_local, 0, 4);
    tcase_add_test(group, a_short_partial_path_stays_local);
    tcase_add_loop_test(group, a_small_ordered_flood_stays_local, 0, 4);
    tcase_add_test(group, a_max_cost_that_excludes_nothing_leaves_the_trace_alone);
    tcase_add_test(group, backtracking_tries_each_link_of_a_cell_once);
    tcase_add_test(group, free_cells_may_be_surcharged_by_next_to_nothing);
    return suite;
}

/* What the public headers promise about the workspace, seen through them alone. */
#include "mazed/mazed.h"
#include "support/random.h"
#include "support/suite.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 96, CELLS = SIDE * SIDE, WALL = 0, FLOOR = 1, MUD = 2 };

static uint8_t codes[CELLS];
static const mazed_grid grid = {.rows = SIDE, .cols = SIDE, .codes = codes, .code_count = 3};
static const mazed_cell corner = {0, 0};
static mazed_workspace *workspace;

/* Rooms with gaps in their walls, where an index pays, and some mud. */
static void start(void) {
    rng source = {1};
    for (int i = 0; i < CELLS; i++) {
        const bool on_wall = i / SIDE % 16 == 15 || i % SIDE % 16 == 15;
        codes[i] = on_wall && random_chance(&source, 85) ? WALL
                   : random_chance(&source, 10)          ? MUD
                                                         : FLOOR;
    }
    workspace = mazed_workspace_create(mazed_system_allocator());
}

static void stop(void) {
    mazed_workspace_destroy(workspace);
}

static mazed_terrain *new_terrain(int neighbors, double mud_price) {
    const double prices[] = {[WALL] = 0, [FLOOR] = 1, [MUD] = mud_price};
    mazed_rules rules = mazed_default_rules(prices);
    rules.neighbors = neighbors;
    mazed_terrain *terrain;
    ck_assert_int_eq(
        mazed_terrain_create(workspace, mazed_system_allocator(), &grid, &rules, &terrain),
        MAZED_OK);
    return terrain;
}

static bool note_cost(void *cost, const mazed_path *path) {
    *(double *)cost = path->cost;
    return true;
}

static mazed_status route(mazed_workspace *memory, const mazed_terrain *terrain, mazed_cell entry,
                          mazed_cell exit, mazed_path_sink sink) {
    mazed_paths_query query = {.journey = mazed_default_journey(entry)};
    query.journey.exits = (mazed_exits){.cells = {&exit, 1}};
    return mazed_find_paths(memory, terrain, &query, sink, &(mazed_paths_result){0});
}

static mazed_distances distances_from(mazed_workspace *memory, const mazed_terrain *terrain,
                                      mazed_cell entry) {
    const mazed_distances_query query = mazed_default_distances(entry);
    mazed_distances found;
    ck_assert_int_eq(mazed_find_distances(memory, terrain, &query, &found), MAZED_OK);
    return found;
}

static double cost_at(const mazed_distances *found, mazed_cell cell) {
    const int row = cell.row - found->window.top, col = cell.col - found->window.left;
    const bool inside =
        row >= 0 && row < found->window.rows && col >= 0 && col < found->window.cols;
    return inside ? found->costs[row * found->window.cols + col] : INFINITY;
}

typedef struct {
    const mazed_terrain *terrain;
    double cost;
} inner_search;

static bool search_again(void *context, const mazed_path *path) {
    inner_search *inner = context;
    const mazed_flood_query flood = mazed_default_flood(corner);
    const mazed_regions_query regions = mazed_default_regions();
    const mazed_distances_query distances = mazed_default_distances(corner);
    const mazed_all_paths_query all = {.journey = mazed_default_journey(corner), .max_steps = 3};
    const mazed_path_sink sink = {note_cost, &(double){0}};
    const mazed_status outcomes[] = {
        route(workspace, inner->terrain, corner, path->exit, sink),
        mazed_all_paths(workspace, inner->terrain, &all, sink, &(mazed_paths_result){0}),
        mazed_find_distances(workspace, inner->terrain, &distances, &(mazed_distances){0}),
        mazed_flood(workspace, &grid, &flood, &(mazed_flood_result){0}),
        mazed_find_regions(workspace, &grid, &regions, &(mazed_regions_result){0}),
    };
    for (size_t i = 0; i < sizeof outcomes / sizeof *outcomes; i++)
        ck_assert_int_eq(outcomes[i], MAZED_INVALID);

    mazed_workspace *other = mazed_workspace_create(mazed_system_allocator());
    ck_assert_int_eq(route(other, inner->terrain, corner, path->exit,
                           (mazed_path_sink){note_cost, &inner->cost}),
                     MAZED_OK);
    mazed_workspace_destroy(other);
    uint32_t steps = 0;
    for (size_t i = 0; i < path->leg_count; i++)
        steps += path->legs[i].steps;
    ck_assert_uint_eq(steps, 12);
    return true;
}

START_TEST(a_search_within_the_callback_needs_another_workspace) {
    mazed_terrain *terrain = new_terrain(4, 1);
    const mazed_cell exit = {5, 7};
    inner_search inner = {terrain, 0};
    double later = 0;
    ck_assert_int_eq(
        route(workspace, terrain, corner, exit, (mazed_path_sink){search_again, &inner}), MAZED_OK);
    ck_assert_int_eq(route(workspace, terrain, corner, exit, (mazed_path_sink){note_cost, &later}),
                     MAZED_OK);
    ck_assert_double_eq(inner.cost, 12);
    ck_assert_double_eq(later, 12);
    mazed_terrain_destroy(terrain);
}
END_TEST

START_TEST(making_and_indexing_a_terrain_spare_the_last_result) {
    mazed_terrain *first = new_terrain(4, 3);
    const mazed_distances found = distances_from(workspace, first, corner);
    const size_t size = (size_t)found.window.rows * (size_t)found.window.cols * sizeof(double);
    void *before = memcpy(malloc(size), found.costs, size);
    mazed_terrain *second = new_terrain(_i % 2 ? 8 : 4, _i / 2 ? 5 : 1);
    ck_assert_int_eq(mazed_terrain_index(workspace, second, SIZE_MAX), MAZED_OK);
    ck_assert(memcmp(before, found.costs, size) == 0);
    free(before);
    mazed_terrain_destroy(first);
    mazed_terrain_destroy(second);
}
END_TEST

START_TEST(any_number_has_a_status_text) {
    static const int unknown[] = {
        MAZED_TIME_LIMIT + 1, MAZED_TIME_LIMIT + 2, 255, -1, INT_MAX, INT_MIN};
    for (size_t i = 0; i < sizeof unknown / sizeof *unknown; i++)
        ck_assert_str_eq(mazed_status_text((mazed_status)unknown[i]), "unknown status");
    for (mazed_status status = MAZED_OK; status <= MAZED_TIME_LIMIT; status++)
        ck_assert_str_ne(mazed_status_text(status), "unknown status");
    ck_assert_str_eq(mazed_version(), MAZED_VERSION);
}
END_TEST

START_TEST(the_default_distances_reach_all_that_a_flood_does) {
    mazed_terrain *terrain = new_terrain(4, 1);
    const mazed_distances found = distances_from(workspace, terrain, corner);
    ck_assert_double_eq(cost_at(&found, corner), 0);
    ck_assert_double_eq(cost_at(&found, (mazed_cell){14, 14}), 28);
    mazed_flood_query query = mazed_default_flood(corner);
    query.members = (const bool[]){[FLOOR] = true, [MUD] = true};
    mazed_flood_result flood;
    ck_assert_int_eq(mazed_flood(workspace, &grid, &query, &flood), MAZED_OK);
    ck_assert_uint_gt(flood.region.size, CELLS / 2);
    ck_assert_uint_eq(found.reached, flood.region.size);
    mazed_terrain_destroy(terrain);
}
END_TEST

static mazed_cell random_open_cell(rng *source) {
    for (;;) {
        const int index = random_below(source, CELLS);
        if (codes[index] != WALL)
            return (mazed_cell){(uint16_t)(index / SIDE), (uint16_t)(index % SIDE)};
    }
}

/* Whatever one search leaves in the workspace must not reach a later one. */
START_TEST(thousands_of_indexed_searches_in_a_row_are_right) {
    mazed_terrain *terrain = new_terrain(_i % 2 ? 8 : 4, _i / 2 ? 5 : 1);
    ck_assert_int_eq(mazed_terrain_index(workspace, terrain, SIZE_MAX), MAZED_OK);
    mazed_workspace *other = mazed_workspace_create(mazed_system_allocator());
    rng source = {(uint64_t)_i};
    for (int round = 0; round < 30; round++) {
        const mazed_cell entry = random_open_cell(&source);
        const mazed_distances truth = distances_from(other, terrain, entry);
        for (int search = 0; search < 100; search++) {
            const mazed_cell exit = random_open_cell(&source);
            double cost = INFINITY;
            const mazed_status status =
                route(workspace, terrain, entry, exit, (mazed_path_sink){note_cost, &cost});
            const double least = cost_at(&truth, exit);
            REQUIRE(status == MAZED_OK && (cost == least || fabs(cost - least) < 1e-6),
                    "search %d of round %d costs %g, not %g", search, round, cost, least);
        }
    }
    mazed_workspace_destroy(other);
    mazed_terrain_destroy(terrain);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("library");
    TCase *group = add_group(suite, "promises");
    tcase_add_checked_fixture(group, start, stop);
    tcase_add_test(group, a_search_within_the_callback_needs_another_workspace);
    tcase_add_loop_test(group, making_and_indexing_a_terrain_spare_the_last_result, 0, 4);
    tcase_add_test(group, any_number_has_a_status_text);
    tcase_add_test(group, the_default_distances_reach_all_that_a_flood_does);
    tcase_add_loop_test(group, thousands_of_indexed_searches_in_a_row_are_right, 0, 4);
    return suite;
}

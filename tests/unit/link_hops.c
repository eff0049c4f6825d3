/* Routes over links, on boards where the twin seldom has few enough, against Dijkstra's. */
#include "mazed/mazed.h"
#include "search/engines.h"
#include "support/random.h"
#include "support/suite.h"

#include <string.h>

enum { ROUNDS = 3000, SIDE = 40, MOST_LINKS = 6 };

typedef struct {
    mazed_cell end;
    double cost; /* negative without a path */
} outcome;

static int engine_named(const char *name) {
    int at = 0;
    while (strcmp(mz_engines[at].name, name) != 0)
        at++;
    return at;
}

static bool check_path(void *context, const mazed_path *path) {
    outcome *found = context;
    mazed_cell cells[SIDE * SIDE];
    bool seen[SIDE][SIDE] = {{false}};
    int repeats = 0;
    ck_assert_uint_lt(path->steps, MZ_COUNT(cells));
    mazed_path_cells(path, cells);
    for (size_t i = 0; i <= path->steps; i++) {
        repeats += seen[cells[i].row][cells[i].col];
        seen[cells[i].row][cells[i].col] = true;
    }
    ck_assert_int_eq(repeats, 0);
    ck_assert(mz_same_cell(cells[path->steps], found->end));
    const mz_route route = {(mazed_leg *)path->legs, path->leg_count, path->leg_count};
    ck_assert_double_eq_tol(mz_route_ticks(path->terrain, path->entry, &route) / MZ_STRAIGHT,
                            path->cost, 1e-6);
    found->cost = path->cost;
    return true;
}

static double cost_by(const char *engine, mazed_workspace *workspace, const mazed_terrain *terrain,
                      const mazed_paths_query *query) {
    outcome found = {query->journey.exits.cells.items[0], -1};
    mz_forced_engine = &mz_engines[engine_named(engine)];
    ck_assert_int_eq(mazed_find_paths(workspace, terrain, query,
                                      (mazed_path_sink){check_path, &found},
                                      &(mazed_paths_result){0}),
                     MAZED_OK);
    mz_forced_engine = NULL;
    return found.cost;
}

static mazed_cell any_cell(rng *source) {
    const int row = random_below(source, SIDE);
    return mz_cell(row, random_below(source, SIDE));
}

/* Ends are drawn from a few places, so that links chain, repeat, and touch the entry and exit. */
static bool play_round(mazed_workspace *workspace, rng *source) {
    static const double costs[] = {0, 0, 1, 7.5, 30};
    uint8_t codes[SIDE * SIDE];
    const int clutter = 12 * random_below(source, 4);
    for (size_t i = 0; i < sizeof codes; i++)
        codes[i] = random_chance(source, clutter);
    mazed_cell places[8];
    for (size_t i = 0; i < MZ_COUNT(places); i++)
        places[i] = any_cell(source);
    codes[places[0].row * SIDE + places[0].col] = 0;
    mazed_link links[MOST_LINKS];
    for (int i = 0; i < MOST_LINKS; i++) {
        links[i].from = places[random_below(source, MZ_COUNT(places))];
        links[i].to = places[random_below(source, MZ_COUNT(places))];
        links[i].cost = costs[random_below(source, MZ_COUNT(costs))];
        links[i].both_ways = random_chance(source, 60);
    }
    const mazed_grid grid = {.rows = SIDE, .cols = SIDE, .codes = codes, .code_count = 2};
    mazed_rules rules = mazed_default_rules((const double[]){2, 0});
    rules.neighbors = random_chance(source, 70) ? 4 : 8;
    rules.board.links = (mazed_links){links, 1 + (size_t)random_below(source, MOST_LINKS)};
    mazed_terrain *terrain;
    ck_assert_int_eq(
        mazed_terrain_create(workspace, mazed_system_allocator(), &grid, &rules, &terrain),
        MAZED_OK);
    mazed_paths_query query = {.journey = mazed_default_journey(places[0])};
    query.journey.exits = (mazed_exits){.cells = {&places[1], 1}};
    query.journey.blocked = (mazed_cells){&places[2], random_chance(source, 30)};
    const double expected = cost_by("dijkstra", workspace, terrain, &query);
    ck_assert_double_eq_tol(cost_by("link_hops", workspace, terrain, &query), expected, 1e-6);
    mazed_terrain_destroy(terrain);
    return mz_take_engines_run(workspace) >> engine_named("link_hops") & 1;
}

START_TEST(hops_cost_what_dijkstra_finds) {
    mazed_workspace *workspace = mazed_workspace_create(mazed_system_allocator());
    rng source = {1};
    int answered = 0;
    for (int round = 0; round < ROUNDS; round++) {
        mz_threshold_shift = round % 2 * 8;
        answered += play_round(workspace, &source);
    }
    mz_threshold_shift = 0;
    ck_assert_int_gt(answered, ROUNDS / 4);
    mazed_workspace_destroy(workspace);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("link_hops");
    tcase_add_test(add_group(suite, "link_hops"), hops_cost_what_dijkstra_finds);
    return suite;
}

/* Routes by a hierarchy are legal, and as short as those found without an index. */
#include "mazed/mazed.h"
#include "search/index/index.h"
#include "support/random.h"
#include "support/suite.h"
#include "unit/client.h"

enum { SIDE = 160, CELLS = SIDE * SIDE, ROUTES = 100, WALL = 0, FLOOR = 1 };

static uint8_t codes[CELLS];
static const mazed_grid grid = {.rows = SIDE, .cols = SIDE, .codes = codes, .code_count = 2};

/* Each room opens upward or to the left, and a few both ways. Some cells flip. */
static void draw_maze(rng *source, int pitch) {
    const uint64_t seed = random_bits(source);
    for (int cell = 0; cell < CELLS; cell++) {
        const int row = cell / SIDE;
        const int col = cell % SIDE;
        const int walls = (row % pitch == 0) + 2 * (col % pitch == 0);
        rng room = {seed + (uint64_t)(row / pitch * SIDE + col / pitch)};
        const bool open = walls == 0 || walls == 1 + random_below(&room, 2) ||
                          (walls < 3 && random_chance(&room, 3));
        codes[cell] = open != (random_below(source, 1000) == 0);
    }
}

static mazed_cell random_floor(rng *source) {
    for (;;) {
        const int cell = random_below(source, CELLS);
        if (codes[cell] == FLOOR)
            return mz_cell(cell / SIDE, cell % SIDE);
    }
}

static bool walk(void *cost, const mazed_path *path) {
    mazed_cell at = path->entry;
    for (const mazed_leg *leg = path->legs; leg < path->legs + path->leg_count; leg++) {
        REQUIRE(leg->steps && (leg == path->legs || leg->direction != leg[-1].direction),
                "a leg that should not be one");
        REQUIRE(mz_can_walk(&path->terrain->moves.open, MAZED_CORNERS_AVOID, at, *leg),
                "a leg through a wall");
        at = mazed_advance(at, leg->direction, leg->steps);
    }
    REQUIRE(mz_same_cell(at, path->exit), "a path astray");
    *(double *)cost = path->cost;
    return true;
}

START_TEST(a_hierarchy_changes_no_cost) {
    rng source = {(uint64_t)_i};
    draw_maze(&source, 3 + _i / 2 % 3);
    mazed_workspace *workspace = mazed_workspace_create(mazed_system_allocator());
    mazed_rules rules = mazed_default_rules((double[]){[WALL] = 0, [FLOOR] = 1});
    rules.neighbors = _i % 2 ? 4 : 8;
    mazed_terrain *terrains[2];
    for (int i = 0; i < 2; i++)
        ck_assert_int_eq(
            mazed_terrain_create(workspace, mazed_system_allocator(), &grid, &rules, &terrains[i]),
            MAZED_OK);
    ck_assert_int_eq(mazed_terrain_index(workspace, terrains[1], 1000), MAZED_OK);
    ck_assert_ptr_nonnull(mz_index_of(terrains[1])->hierarchy);
    for (int route = 0; route < scaled_rounds(ROUTES); route++) {
        const mazed_cell exit = random_floor(&source);
        mazed_paths_query asked = {.journey = mazed_default_journey(random_floor(&source))};
        asked.journey.exits = (mazed_exits){.cells = {&exit, 1}};
        double costs[2] = {-1, -1};
        for (int i = 0; i < 2; i++)
            REQUIRE(mazed_find_paths(workspace, terrains[i], &asked,
                                     (mazed_path_sink){walk, &costs[i]},
                                     &(mazed_paths_result){0}) == MAZED_OK,
                    "a search failed");
        REQUIRE(costs[0] == costs[1], "a cost of %f for %f", costs[1], costs[0]);
    }
    for (int i = 0; i < 2; i++)
        mazed_terrain_destroy(terrains[i]);
    mazed_workspace_destroy(workspace);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("hierarchy");
    tcase_add_loop_test(add_group(suite, "routes"), a_hierarchy_changes_no_cost, 0, 18);
    return suite;
}

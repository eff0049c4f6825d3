/* Routes through mazes of blocks, with ends in chambers and passages, against a plain queue. */
#include "grid/geometry.h"
#include "mazed/mazed.h"
#include "support/random.h"
#include "support/suite.h"
#include "unit/client.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SIDE = 150, MOST_CELLS = MOST_SIDE * MOST_SIDE, MOST_EXITS = 40, ROUTES = 20 };
enum { WALL, FLOOR };

static uint8_t codes[MOST_CELLS];
static mazed_grid grid = {.codes = codes, .code_count = 2};

typedef struct {
    mazed_journey journey;
    int steps[MOST_CELLS]; /* by cell; -1 if out of reach */
    mazed_cell due[MOST_CELLS];
    size_t due_count, delivered;
} trial;

static size_t index_of(mazed_cell cell) {
    return mz_index_in(mz_whole(&grid), cell);
}

static bool is_floor(mazed_cell cell) {
    return mz_contains(mz_whole(&grid), cell) && codes[index_of(cell)] == FLOOR;
}

static mazed_cell random_cell(rng *source) {
    const int row = random_below(source, grid.rows);
    return mz_cell(row, random_below(source, grid.cols));
}

/* A little over half of the passages makes long ways and some loops. */
static void draw_maze(rng *source) {
    const int most = random_chance(source, 50) ? 12 : MOST_SIDE;
    grid.rows = 1 + random_below(source, most);
    grid.cols = 1 + random_below(source, most);
    const int parity = random_below(source, 4);
    const int percent_open[] = {97, 54 + random_below(source, 12), 0};
    for (int row = 0; row < grid.rows; row++)
        for (int col = 0; col < grid.cols; col++)
            codes[index_of(mz_cell(row, col))] =
                random_chance(source, percent_open[(row + parity / 2) % 2 + (col + parity) % 2]);
}

static bool is_exit(const mazed_journey *journey, mazed_cell cell) {
    const mazed_rect inner = {1, 1, MZ_MAX(grid.rows - 2, 0), MZ_MAX(grid.cols - 2, 0)};
    if (journey->exits.border)
        return !mz_contains(inner, cell) && !mz_same_cell(cell, journey->entry);
    for (size_t i = 0; i < journey->exits.cells.count; i++)
        if (mz_same_cell(journey->exits.cells.items[i], cell))
            return true;
    return false;
}

static void search_plainly(trial *asked) {
    static mazed_cell queue[MOST_CELLS];
    const mazed_journey *journey = &asked->journey;
    memset(asked->steps, -1, sizeof asked->steps);
    asked->due_count = asked->delivered = 0;
    asked->steps[index_of(queue[0] = journey->entry)] = 0;
    for (size_t next = 0, count = 1; next < count; next++) {
        const int steps = asked->steps[index_of(queue[next])];
        const bool arrives = is_exit(journey, queue[next]);
        if (arrives && (!journey->has_max_cost || steps <= journey->max_cost))
            asked->due[asked->due_count++] = queue[next];
        for (int way = 0; way < 4 && !(arrives && journey->exits.border); way++) {
            const mazed_cell cell = mazed_advance(queue[next], way, 1);
            if (is_floor(cell) && asked->steps[index_of(cell)] < 0)
                asked->steps[index_of(queue[count++] = cell)] = steps + 1;
        }
    }
}

static bool judge(void *context, const mazed_path *path) {
    trial *asked = context;
    REQUIRE(asked->delivered < asked->due_count, "a path too many");
    const int steps = asked->steps[index_of(asked->due[asked->delivered++])];
    REQUIRE((int)path->steps == steps && path->cost == steps, "%u steps for %d", path->steps,
            steps);
    REQUIRE(is_exit(&asked->journey, path->end), "a path to no exit");
    mazed_cell at = path->entry;
    for (size_t i = 0; i < path->leg_count; i++) {
        const mazed_leg *leg = &path->legs[i];
        REQUIRE(leg->steps && (leg == path->legs || leg->direction != leg[-1].direction),
                "a leg that should not be one");
        for (int step = 0; step < leg->steps; step++) {
            REQUIRE(!asked->journey.exits.border || !is_exit(&asked->journey, at),
                    "a path goes on from the border");
            REQUIRE(is_floor(at = mazed_advance(at, leg->direction, 1)), "a step into a wall");
        }
    }
    REQUIRE(mz_same_cell(at, path->end) && asked->steps[index_of(at)] == steps, "a path astray");
    return true;
}

static void ask_for_route(rng *source, mazed_workspace *workspace, const mazed_terrain *terrain) {
    static trial asked;
    mazed_cell exits[MOST_EXITS];
    mazed_journey *journey = &asked.journey;
    *journey = mazed_default_journey(random_cell(source));
    if (!is_floor(journey->entry))
        return;
    const size_t count =
        1 + (size_t)random_below(source, random_chance(source, 50) ? 1 : MOST_EXITS);
    for (size_t i = 0; i < count; i++)
        exits[i] = random_cell(source);
    journey->exits = random_chance(source, 30) ? (mazed_exits){.border = true}
                                               : (mazed_exits){.cells = {exits, count}};
    journey->max_paths = random_chance(source, 50) ? 1 : MOST_CELLS;
    journey->has_max_cost = random_chance(source, 20);
    journey->max_cost = random_below(source, grid.rows + grid.cols);
    search_plainly(&asked);
    mazed_paths_result result;
    const mazed_status status =
        mazed_find_paths(workspace, terrain, &(mazed_paths_query){.journey = *journey},
                         (mazed_path_sink){judge, &asked}, &result);
    REQUIRE(status == MAZED_OK && asked.delivered == MZ_MIN(asked.due_count, journey->max_paths) &&
                result.truncated == (asked.due_count > journey->max_paths),
            "%zu paths of %zu", asked.delivered, asked.due_count);
}

START_TEST(routes_are_as_short_as_those_of_a_plain_queue) {
    rng source = {(uint64_t)_i};
    mz_threshold_shift = _i % 2 * 6;
    mazed_workspace *workspace = mazed_workspace_create(mazed_system_allocator());
    for (int round = 0; round < scaled_rounds(40); round++) {
        draw_maze(&source);
        const mazed_rules rules = mazed_default_rules((double[]){[WALL] = 0, [FLOOR] = 1});
        mazed_terrain *terrain;
        ck_assert_int_eq(
            mazed_terrain_create(workspace, mazed_system_allocator(), &grid, &rules, &terrain),
            MAZED_OK);
        if (round % 3 == 0)
            ck_assert_int_eq(mazed_terrain_index(workspace, terrain, SIZE_MAX), MAZED_OK);
        for (int route = 0; route < ROUTES; route++)
            ask_for_route(&source, workspace, terrain);
        mazed_terrain_destroy(terrain);
    }
    mazed_workspace_destroy(workspace);
    mz_threshold_shift = 0;
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("block_mazes");
    tcase_add_loop_test(add_group(suite, "routes"), routes_are_as_short_as_those_of_a_plain_queue,
                        0, 20);
    return suite;
}

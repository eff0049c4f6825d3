/* Round walkers and keep_away, against the distance from every cell to every wall. */
#include "grid/clearance.h"
#include "base/workspace.h"
#include "support/random.h"
#include "support/suite.h"

#include <math.h>
#include <stdlib.h>

enum { ROUNDS = 1500, MOST_WALLS = 150 };

typedef struct {
    mazed_workspace workspace;
    mz_arena kept;
    mazed_rules rules;
    mazed_grid grid;
    mazed_cell walls[MOST_WALLS];
    int wall_count;
} scene;

static double gap(int a, int b, int size, bool wraps) {
    return wraps ? fmin(abs(a - b), size - abs(a - b)) : abs(a - b);
}

static double nearest_wall(const scene *given, int row, int col) {
    double least = INFINITY;
    for (int i = 0; i < given->wall_count; i++) {
        const mazed_cell wall = given->walls[i];
        const double down = gap(row, wall.row, given->grid.rows, given->rules.board.wrap_y);
        const double right = gap(col, wall.col, given->grid.cols, given->rules.board.wrap_x);
        least = fmin(least, down * down + right * right);
    }
    return sqrt(least);
}

/* Often a distance that two cells have exactly, since that is where rounding would show. */
static double random_distance(rng *source, int scale) {
    const int bound = random_chance(source, 50) ? 5 : scale;
    const int down = random_below(source, bound);
    const int right = random_below(source, bound);
    const double exact = sqrt((double)down * down + (double)right * right);
    const double choices[] = {exact, exact, nextafter(exact, 0), exact + 0.3, right};
    return choices[random_below(source, MZ_COUNT(choices))];
}

static void make_scene(scene *made, rng *source, int rows, int cols) {
    *made = (scene){.workspace = mz_empty_workspace(mazed_system_allocator()),
                    .kept.allocator = mazed_system_allocator()};
    const bool wide = random_chance(source, 20);
    const int code_count = 1 + random_below(source, wide ? 2000 : 4);
    void *codes = MZ_NEW(&made->kept, uint32_t, rows * cols);
    for (int cell = 0; cell < rows * cols; cell++) {
        if (wide)
            ((uint32_t *)codes)[cell] = (uint32_t)random_below(source, code_count);
        else
            ((uint8_t *)codes)[cell] = (uint8_t)random_below(source, code_count);
    }
    double *prices = MZ_NEW(&made->kept, double, code_count);
    for (int code = 0; code < code_count; code++)
        prices[code] = random_below(source, 1000) / 7.0;
    made->grid = (mazed_grid){rows, cols, codes, wide, (uint32_t)code_count};
    made->rules = mazed_default_rules(prices);
    made->rules.board.wrap_x = cols >= 3 && random_chance(source, 40);
    made->rules.board.wrap_y = rows >= 3 && random_chance(source, 40);
    made->wall_count = random_below(source, random_chance(source, 50) ? 4 : MOST_WALLS);
    for (int i = 0; i < made->wall_count; i++)
        made->walls[i] = (mazed_cell){(uint16_t)random_below(source, rows),
                                      (uint16_t)random_below(source, cols)};
}

/* Returns the grid with the surcharge, whose codes are gone by then. */
static mazed_grid check_scene(scene *given) {
    const mazed_rules *rules = &given->rules;
    mazed_grid grid = given->grid;
    const double *prices = rules->prices;
    mz_plane open = mz_plane_new(&given->kept, grid.rows, grid.cols);
    mz_plane_invert(&open);
    for (int i = 0; i < given->wall_count; i++)
        mz_plane_clear(&open, given->walls[i].row, given->walls[i].col);
    mz_apply_clearance(&given->workspace, &given->kept, rules, &open, &grid, &prices);

    for (int cell = 0; cell < grid.rows * grid.cols; cell++) {
        const int row = cell / grid.cols;
        const int col = cell % grid.cols;
        const double distance = nearest_wall(given, row, col);
        const bool fits = distance > rules->radius;
        REQUIRE(mz_plane_get(&open, row, col) == fits, "[%d, %d] is %g from a wall, radius %g", row,
                col, distance, rules->radius);
        const uint32_t code = mazed_grid_code(&grid, (size_t)cell);
        double price = rules->prices[mazed_grid_code(&given->grid, (size_t)cell)];
        if (distance < rules->keep_away.distance)
            price += rules->keep_away.cost * (1 - distance / rules->keep_away.distance);
        REQUIRE(code < grid.code_count && (!fits || prices[code] == price),
                "[%d, %d] should cost %g", row, col, price);
    }
    mz_arena_clear(&given->kept, 0);
    mz_arena_clear(&given->workspace.arena, 0);
    return grid;
}

START_TEST(random_scenes_match_brute_force) {
    rng source = {1};
    for (int round = 0; round < ROUNDS; round++) {
        const int rows = 1 + random_below(&source, round % 2 ? 40 : 8);
        const int cols = 1 + random_below(&source, round % 2 ? 70 : 400);
        scene made;
        make_scene(&made, &source, rows, cols);
        if (random_chance(&source, 60))
            made.rules.radius = random_distance(&source, (rows + cols) / 3 + 1);
        if (random_chance(&source, 70))
            made.rules.keep_away = (mazed_keep_away){random_distance(&source, rows + cols), 2.5};
        check_scene(&made);
    }
}
END_TEST

START_TEST(the_longest_distances_do_not_overflow) {
    rng source = {(uint64_t)_i};
    scene made;
    make_scene(&made, &source, _i % 2 ? 3 : MAZED_MAX_SIDE, _i % 2 ? MAZED_MAX_SIDE : 3);
    made.wall_count = 1;
    made.walls[0] = (mazed_cell){0, 0};
    made.rules.radius = 30000;
    made.rules.keep_away = (mazed_keep_away){45999, 1};
    check_scene(&made);
}
END_TEST

START_TEST(a_distance_may_pass_the_whole_grid) {
    rng source = {(uint64_t)_i};
    scene made;
    make_scene(&made, &source, 20, 30);
    made.wall_count = MZ_MIN(made.wall_count, _i % 2);
    made.rules.radius = _i < 4 ? 1e9 : 0;
    made.rules.keep_away = (mazed_keep_away){1e12, 3};
    check_scene(&made);
}
END_TEST

START_TEST(few_prices_take_a_byte_a_cell) {
    rng source = {2};
    scene made;
    make_scene(&made, &source, 100, 100);
    made.grid = (mazed_grid){100, 100, MZ_ZEROED(&made.kept, uint8_t, 100 * 100), false, 1};
    made.rules.keep_away = (mazed_keep_away){20, 1};
    made.wall_count = 1;
    const mazed_grid grid = check_scene(&made);
    ck_assert(!grid.wide && grid.code_count > 20);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("clearance");
    TCase *group = add_group(suite, "clearance");
    tcase_add_test(group, random_scenes_match_brute_force);
    tcase_add_loop_test(group, the_longest_distances_do_not_overflow, 0, 8);
    tcase_add_loop_test(group, a_distance_may_pass_the_whole_grid, 0, 8);
    tcase_add_test(group, few_prices_take_a_byte_a_cell);
    return suite;
}

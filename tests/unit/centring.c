/* Centred routes are legal on any ground, and exactly in the middle of a block maze's corridors. */
#include "search/centring.h"

#include "grid/geometry.h"
#include "unit/client.h"

static mazed_workspace *workspace;
static mz_arena arena;

static void start(void) {
    arena = (mz_arena){.allocator = mazed_system_allocator()};
    workspace = mazed_workspace_create(arena.allocator);
}

static void stop(void) {
    mazed_workspace_destroy(workspace);
    mz_arena_clear(&arena, 0);
}

static void fill(const mz_plane *plane, int top, int left, int side) {
    for (int row = top; row < MZ_MIN(top + side, plane->rows); row++)
        for (int col = left; col < MZ_MIN(left + side, plane->cols); col++)
            mz_plane_set(plane, row, col);
}

/* A breadth-first search. If `*end` cannot be reached, it becomes the farthest cell that can. */
static mz_route fewest_steps(const mz_plane *open, int neighbors, mazed_corners corners,
                             mazed_cell from, mazed_cell *end) {
    int *came = MZ_ZEROED(&arena, int, open->rows * open->cols); /* a direction plus one */
    mz_cell_list queue = {0};
    MZ_PUSH(&arena, queue, from);
    for (size_t next = 0; next < queue.count; next++) {
        const mazed_cell at = queue.items[next];
        for (int way = 0; way < neighbors; way++) {
            const mazed_cell to = mazed_advance(at, way, 1);
            if (mz_can_walk(open, corners, at, (mazed_leg){1, (uint16_t)way}) &&
                !came[to.row * open->cols + to.col] && !mz_same_cell(to, from)) {
                came[to.row * open->cols + to.col] = way + 1;
                MZ_PUSH(&arena, queue, to);
            }
        }
    }
    if (!came[end->row * open->cols + end->col])
        *end = queue.items[queue.count - 1];
    mz_route route = {0};
    for (mazed_cell at = *end; !mz_same_cell(at, from);) {
        const int way = came[at.row * open->cols + at.col] - 1;
        mz_route_add(&arena, &route, way, 1);
        at = mazed_advance(at, mz_opposite(way), 1);
    }
    mz_route_reverse(&route);
    return route;
}

START_TEST(a_centred_route_is_legal_and_keeps_its_ends) {
    rng source = {(uint64_t)_i};
    const int neighbors = _i % 4 ? 8 : 4;
    const mazed_corners corners = (mazed_corners)(_i % 3);
    const int rows = 1 + random_below(&source, 90);
    const mz_plane open = mz_plane_new(&arena, rows, 1 + random_below(&source, 140));
    const int largest = 1 + random_below(&source, 12);
    mazed_cell at = {0};
    for (int i = 0; i <= 3 * open.rows * open.cols / (largest * largest + 4); i++) {
        at.row = (uint16_t)random_below(&source, open.rows);
        at.col = (uint16_t)random_below(&source, open.cols);
        fill(&open, at.row, at.col, 1 + random_below(&source, largest));
    }
    mazed_cell end = at;
    mz_route route = fewest_steps(&open, neighbors, corners, at, &end);
    mz_centre_route(workspace, &open, neighbors, corners, at, &route);

    const mz_plane visited = mz_plane_new(&arena, open.rows, open.cols);
    mz_plane_set(&visited, at.row, at.col);
    for (const mazed_leg *leg = route.items; leg != MZ_END(route); leg++) {
        REQUIRE(leg->direction < neighbors && mz_can_walk(&open, corners, at, *leg), "a bad leg");
        for (int step = 0; step < leg->steps; step++) {
            at = mazed_advance(at, leg->direction, 1);
            REQUIRE(!mz_plane_get(&visited, at.row, at.col), "twice at %d, %d", at.row, at.col);
            mz_plane_set(&visited, at.row, at.col);
        }
    }
    ck_assert(mz_same_cell(at, end));
}
END_TEST

/* A binary-tree maze, in which each cell opens upward or to the left. */
static mz_plane block_maze(rng *source, int side) {
    const mz_plane open = mz_plane_new(&arena, side, side);
    for (int row = 0; row < side; row += 2) {
        for (int col = 0; col < side; col += 2) {
            const bool up = col == 0 || (row > 0 && random_chance(source, 50));
            mz_plane_set(&open, row, col);
            if (row > 0 || col > 0)
                mz_plane_set(&open, row - up, col - !up);
        }
    }
    return open;
}

START_TEST(the_route_keeps_to_the_middle_of_a_magnified_maze) {
    enum { SIDE = 15 };
    const int width = 3 + _i;
    rng source = {(uint64_t)_i};
    const mz_plane small = block_maze(&source, SIDE);
    const mz_plane large = mz_plane_new(&arena, SIDE * width, SIDE * width);
    for (int cell = 0; cell < SIDE * SIDE; cell++)
        if (mz_plane_get(&small, cell / SIDE, cell % SIDE))
            fill(&large, cell / SIDE * width, cell % SIDE * width, width);
    mazed_cell end = mz_cell(2, SIDE - 1);
    const mz_route wanted = fewest_steps(&small, 4, 0, mz_cell(SIDE - 1, 2), &end);

    const mazed_cell from = mz_cell((SIDE - 1) * width + width / 2, 2 * width + width / 2);
    end = mz_cell(from.col, from.row);
    mz_route route = fewest_steps(&large, 4, 0, from, &end);
    mz_centre_route(workspace, &large, 4, 0, from, &route);
    /* A corridor of even width has two middles, and the route may step from one to the other. */
    ck_assert_uint_le(route.count, wanted.count + (width % 2 ? 0 : 2));
    const int reach = (width - 1) / 2;
    mazed_cell at = from;
    for (size_t i = 0; i < route.count; i++) {
        for (int step = 0; step < route.items[i].steps; step++) {
            at = mazed_advance(at, route.items[i].direction, 1);
            for (int way = 0; way < 8; way++)
                REQUIRE(mz_plane_get(&large, at.row + reach * mazed_row_step(way),
                                     at.col + reach * mazed_col_step(way)),
                        "off the middle at %d, %d", at.row, at.col);
        }
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("centring");
    TCase *group = add_group(suite, "centring");
    tcase_add_checked_fixture(group, start, stop);
    tcase_add_loop_test(group, a_centred_route_is_legal_and_keeps_its_ends, 0, scaled_rounds(200));
    tcase_add_loop_test(group, the_route_keeps_to_the_middle_of_a_magnified_maze, 0, 18);
    return suite;
}

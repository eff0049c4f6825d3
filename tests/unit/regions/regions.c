/* Floods and regions through the library, on boards of many sectors, against a plain queue. */
#include "mazed/regions.h"
#include "grid/board.h"
#include "support/random.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 500, MOST_SIDE = 200, MOST_CELLS = MOST_SIDE * MOST_SIDE, MOST_EXTRAS = 12 };

typedef struct {
    uint8_t codes[MOST_CELLS], masks[MOST_CELLS], shut[16];
    mazed_span outline[MOST_SIDE];
    mazed_link links[MOST_EXTRAS];
    mazed_cell blocked[MOST_EXTRAS], notch;
    mazed_grid grid;
    mazed_joining joining;
    int neighbors;
    bool mixed;
    bool belongs[MOST_CELLS];
    uint32_t labels[MOST_CELLS];
} scene;

static const bool members[] = {true, true, false};

static mazed_cell random_cell(const scene *made, rng *source) {
    const int row = random_below(source, made->grid.rows);
    return mz_cell(row, random_below(source, made->grid.cols));
}

static uint32_t index_of(const scene *given, mazed_cell cell) {
    return mz_index_in(mz_whole(&given->grid), cell);
}

static void draw_board(scene *made, rng *source) {
    mazed_board *board = &made->joining.board;
    const mazed_grid *grid = &made->grid;
    const int shape = random_below(source, 4);
    made->neighbors = shape == 0 ? 8 : 4;
    board->hex = shape == 1 ? (mazed_hex)(1 + random_below(source, 4)) : MAZED_SQUARES;
    if (shape == 2)
        board->thin_walls =
            (mazed_thin_walls){{grid->rows, grid->cols, made->masks, false, 16}, made->shut};
    board->wrap_x = grid->cols >= 3 && !(board->hex && grid->cols % 2) && random_chance(source, 40);
    board->wrap_y = grid->rows >= 3 && !(board->hex && grid->rows % 2) && random_chance(source, 40);
    if (!board->wrap_x && !board->wrap_y && random_chance(source, 40)) {
        for (int row = 0; row < grid->rows; row++)
            made->outline[row] =
                (mazed_span){(uint16_t)(row / 3 % grid->cols), (uint16_t)grid->cols};
        made->notch = random_cell(made, source);
        board->outline = made->outline;
        board->notches = (mazed_cells){&made->notch, 1};
    }
    for (int i = 0; i < MOST_EXTRAS; i++) {
        made->blocked[i] = random_cell(made, source);
        made->links[i].from = random_cell(made, source);
        made->links[i].to = random_cell(made, source);
        made->links[i].both_ways = random_chance(source, 50);
    }
    board->links = (mazed_links){made->links, random_chance(source, 50) ? MOST_EXTRAS : 0};
    made->joining.blocked =
        (mazed_cells){made->blocked, random_chance(source, 30) ? MOST_EXTRAS : 0};
    made->joining.cells_beside = shape == 0 && random_chance(source, 30);
}

static scene *new_scene(rng *source) {
    static const int clutters[] = {0, 1, 20, 38, 48, 58};
    scene *made = calloc(1, sizeof *made);
    const int rows = 1 + random_below(source, random_chance(source, 70) ? MOST_SIDE : 6);
    const int cols = 1 + random_below(source, random_chance(source, 70) ? MOST_SIDE : 6);
    made->grid = (mazed_grid){rows, cols, made->codes, false, 3};
    made->mixed = random_chance(source, 50);
    draw_board(made, source);
    const int clutter = clutters[random_below(source, MZ_COUNT(clutters))];
    const mazed_board *board = &made->joining.board;
    for (int cell = 0; cell < rows * cols; cell++) {
        if (random_chance(source, board->thin_walls.shut ? clutter / 4 : clutter))
            made->codes[cell] = (uint8_t)(1 + random_chance(source, 80));
        made->masks[cell] = random_chance(source, clutter) ? (uint8_t)random_below(source, 16) : 0;
        made->belongs[cell] = members[made->codes[cell]] &&
                              mz_is_within_outline(board, mz_cell(cell / cols, cell % cols));
    }
    for (uint8_t mask = 0; mask < 16; mask++)
        made->shut[mask] = mask;
    for (size_t i = 0; i < made->joining.blocked.count; i++)
        made->belongs[index_of(made, made->blocked[i])] = false;
    if (board->outline)
        made->belongs[index_of(made, made->notch)] = false;
    return made;
}

static bool can_join(const scene *given, mazed_cell from, mazed_cell to) {
    return given->belongs[index_of(given, to)] &&
           (given->mixed || mazed_grid_at(&given->grid, from) == mazed_grid_at(&given->grid, to));
}

static bool can_step(const scene *given, mazed_cell from, int direction, mazed_cell *to) {
    const mazed_board *board = &given->joining.board;
    const mz_lattice lattice = mz_lattice_of(&given->grid, board);
    if (!(mz_directions_on(board->hex, given->neighbors) >> direction & 1) ||
        !mz_neighbor(&lattice, from, direction, to))
        return false;
    if (board->thin_walls.shut)
        return !(given->masks[index_of(given, from)] >> direction & 1) &&
               !(given->masks[index_of(given, *to)] >> mz_opposite(direction) & 1);
    const int beside = can_join(given, from, mz_cell(from.row, to->col)) +
                       can_join(given, from, mz_cell(to->row, from.col));
    return beside >= given->joining.cells_beside;
}

static void spread(scene *given, mazed_cell entry, uint32_t label, bool both_ways) {
    static mazed_cell queue[MOST_CELLS];
    size_t end = 0;
    queue[end++] = entry;
    given->labels[index_of(given, entry)] = label;
    for (size_t at = 0; at < end; at++) {
        const mazed_cell from = queue[at];
        mazed_cell next[8 + 2 * MOST_EXTRAS];
        int count = 0;
        for (int direction = 0; direction < 8; direction++)
            count += can_step(given, from, direction, &next[count]);
        for (size_t i = 0; i < given->joining.board.links.count; i++) {
            const mazed_link *link = &given->links[i];
            if (mz_same_cell(link->from, from))
                next[count++] = link->to;
            if (mz_same_cell(link->to, from) && (both_ways || link->both_ways))
                next[count++] = link->from;
        }
        for (int i = 0; i < count; i++) {
            if (can_join(given, from, next[i]) && !given->labels[index_of(given, next[i])]) {
                given->labels[index_of(given, next[i])] = label;
                queue[end++] = next[i];
            }
        }
    }
}

/* Its runs hold cells with the label only, in order and apart, and agree with its other figures. */
static void check_region(const scene *given, const mazed_region *region, uint32_t label) {
    uint32_t size = 0;
    mazed_cell low = region->runs[0].first;
    mazed_cell high = low;
    for (const mazed_run *run = region->runs; run < region->runs + region->run_count; run++) {
        REQUIRE(run == region->runs ||
                    mz_cell_key(run->first) > mz_cell_key(run[-1].first) + run[-1].length,
                "runs touch, or are out of order");
        for (uint32_t i = 0; i < run->length; i++)
            REQUIRE(given->labels[index_of(given, run->first) + i] == label, "a stray cell");
        size += run->length;
        low.col = MZ_MIN(low.col, run->first.col);
        high = mz_cell(run->first.row, MZ_MAX(high.col, run->first.col + run->length - 1));
    }
    REQUIRE(size == region->size && mz_same_cell(region->first, region->runs[0].first) &&
                mz_same_cell(region->top_left, low) && mz_same_cell(region->bottom_right, high),
            "the figures of region %u are wrong", label);
}

static void check_flood(mazed_workspace *workspace, scene *given, mazed_cell entry) {
    mazed_flood_query query = mazed_default_flood(entry);
    query.members = given->mixed ? members : NULL;
    query.neighbors = given->neighbors;
    query.joining = given->joining;
    query.max_runs = SIZE_MAX;
    query.mask = true;
    mazed_flood_result result;
    REQUIRE(mazed_flood(workspace, &given->grid, &query, &result) == MAZED_OK, "no flood");
    spread(given, entry, 1, false);
    check_region(given, &result.region, 1);
    const int cols = given->grid.cols;
    uint32_t size = 0;
    for (int cell = 0; cell < given->grid.rows * cols; cell++) {
        const uint8_t byte = result.mask[cell / cols * ((cols + 7) / 8) + cell % cols / 8];
        REQUIRE((byte >> (7 - cell % cols % 8) & 1U) == given->labels[cell], "the mask is wrong");
        size += given->labels[cell];
    }
    REQUIRE(size == result.region.size, "%u cells, not %u", result.region.size, size);
}

START_TEST(floods_match_a_queue) {
    rng source = {1};
    mazed_workspace *workspace = mazed_workspace_create(mazed_system_allocator());
    for (int round = 0; round < ROUNDS; round++) {
        scene *made = new_scene(&source);
        const mazed_cell entry = random_cell(made, &source);
        if (made->belongs[index_of(made, entry)])
            check_flood(workspace, made, entry);
        free(made);
    }
    mazed_workspace_destroy(workspace);
}
END_TEST

static void check_regions(mazed_workspace *workspace, scene *given, size_t max_regions) {
    const mazed_regions_query query = {.members = members,
                                       .neighbors = given->neighbors,
                                       .max_regions = max_regions,
                                       .max_runs = SIZE_MAX,
                                       .labels = true,
                                       .joining = given->joining,
                                       .mixed = given->mixed};
    mazed_regions_result result;
    REQUIRE(mazed_find_regions(workspace, &given->grid, &query, &result) == MAZED_OK, "refused");
    uint32_t count = 0;
    int64_t unlisted_cells = 0;
    for (uint32_t cell = 0; cell < mazed_grid_size(&given->grid); cell++) {
        if (given->belongs[cell] && !given->labels[cell])
            spread(given, mz_cell_in(mz_whole(&given->grid), cell), ++count, true);
        REQUIRE(result.labels[cell] == given->labels[cell], "the label of cell %u is wrong", cell);
        unlisted_cells += given->labels[cell] && given->labels[cell] <= max_regions;
    }
    REQUIRE(result.count == count && result.listed == MZ_MIN(count, max_regions), "a wrong count");
    for (uint32_t i = 0; i < result.listed; i++) {
        check_region(given, &result.regions[i], i + 1);
        unlisted_cells -= result.regions[i].size;
    }
    REQUIRE(unlisted_cells == 0, "regions lack cells");
}

START_TEST(regions_match_a_queue) {
    rng source = {2};
    mazed_workspace *workspace = mazed_workspace_create(mazed_system_allocator());
    for (int round = 0; round < ROUNDS; round++) {
        scene *made = new_scene(&source);
        check_regions(workspace, made, round % 2 ? SIZE_MAX : (size_t)random_below(&source, 40));
        free(made);
    }
    mazed_workspace_destroy(workspace);
}
END_TEST

START_TEST(a_small_flood_stays_small_through_seams_and_links) {
    enum { SIDE = 8000 };
    uint8_t *codes = calloc(SIDE, SIDE);
    const mazed_link stairs = {{SIDE - 1, SIDE - 1}, {SIDE / 2, SIDE / 2}, 1, false};
    codes[0] = codes[SIDE * SIDE - 1] = codes[SIDE / 2 * SIDE + SIDE / 2] = 1;
    mazed_flood_query query = mazed_default_flood((mazed_cell){0, 0});
    query.neighbors = 8;
    query.joining.board = (mazed_board){.wrap_x = true, .wrap_y = true, .links = {&stairs, 1}};
    mazed_workspace *workspace = mazed_workspace_create(mazed_system_allocator());
    mazed_flood_result result;
    ck_assert_int_eq(
        mazed_flood(workspace, &(mazed_grid){SIDE, SIDE, codes, false, 2}, &query, &result),
        MAZED_OK);
    ck_assert_uint_eq(result.region.size, 3);
    ck_assert_uint_lt(workspace->arena.held, SIDE * SIDE / 8 / 20);
    mazed_workspace_destroy(workspace);
    free(codes);
}
END_TEST

START_TEST(lines_on_hexes_are_refused) {
    mazed_regions_query query = mazed_default_regions();
    query.min_line = 3;
    query.joining.board.hex = MAZED_HEX_ODD_ROWS;
    mazed_workspace *workspace = mazed_workspace_create(mazed_system_allocator());
    const mazed_grid grid = {1, 3, "\0\0", false, 1};
    ck_assert_int_eq(mazed_find_regions(workspace, &grid, &query, &(mazed_regions_result){0}),
                     MAZED_INVALID);
    mazed_workspace_destroy(workspace);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("regions");
    TCase *group = add_group(suite, "regions");
    tcase_add_test(group, floods_match_a_queue);
    tcase_add_test(group, regions_match_a_queue);
    tcase_add_test(group, a_small_flood_stays_small_through_seams_and_links);
    tcase_add_test(group, lines_on_hexes_are_refused);
    return suite;
}

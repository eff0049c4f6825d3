#include "grid/board.h"

#include "grid/pack.h"
#include "mazed/terrain.h"

#include <math.h>

int mz_hex_distance(const mz_lattice *lattice, mazed_cell from, mazed_rect to) {
    const mazed_hex hex = lattice->hex;
    /* Along its lines a hex is placed in half cells; several lines hold both kinds of place. */
    const bool by_rows = mz_has_hex_rows(hex);
    const bool mixed = (by_rows ? to.rows : to.cols) > 1;
    const int place = 2 * (by_rows ? from.col : from.row) + mz_is_pushed(hex, from.row, from.col);
    const int first =
        2 * (by_rows ? to.left : to.top) + (!mixed && mz_is_pushed(hex, to.top, to.left));
    const int halves = mz_gap_along(place, first, 2 * (by_rows ? to.cols : to.rows) - !mixed,
                                    2 * (by_rows ? lattice->cols : lattice->rows),
                                    by_rows ? lattice->wrap_x : lattice->wrap_y);
    const int lines =
        by_rows ? mz_gap_along(from.row, to.top, to.rows, lattice->rows, lattice->wrap_y)
                : mz_gap_along(from.col, to.left, to.cols, lattice->cols, lattice->wrap_x);
    /* Each step to another line also goes half a cell along. */
    return lines + MZ_MAX(halves - lines, 0) / 2;
}

int64_t mz_squared_distance(const mz_lattice *lattice, mazed_cell from, mazed_rect to) {
    if (lattice->hex != MAZED_SQUARES) {
        const int64_t steps = mz_hex_distance(lattice, from, to);
        return steps * steps;
    }
    const int64_t rows = mz_gap_along(from.row, to.top, to.rows, lattice->rows, lattice->wrap_y);
    const int64_t cols = mz_gap_along(from.col, to.left, to.cols, lattice->cols, lattice->wrap_x);
    return rows * rows + cols * cols;
}

/* Squaring may round either way, so the root of each candidate decides. */
int64_t mz_squared_reach(double distance) {
    distance = MZ_MIN(distance, 2.0 * MAZED_MAX_SIDE);
    int64_t reach = (int64_t)(distance * distance) + 1;
    while (sqrt((double)reach) > distance)
        reach--;
    return reach;
}

void mz_read_plane(const mz_plane *plane, mazed_rect covered, const mz_lattice *lattice,
                   mazed_rect rect, const mz_plane *part) {
    for (int row = 0; row < rect.rows; row++) {
        const int from = mz_wrapped(rect.top + row, lattice->rows, lattice->wrap_y) - covered.top;
        uint64_t *bits = mz_plane_row(part, row);
        for (int word = 0; word < part->words; word++) {
            const int col = rect.left + word * 64 - covered.left;
            bits[word] = mz_bits_at(plane, from, col);
            if (lattice->wrap_x)
                bits[word] |= mz_bits_at(plane, from, col - lattice->cols) |
                              mz_bits_at(plane, from, col + lattice->cols);
        }
        bits[part->words - 1] &= mz_plane_last_mask(part);
    }
}

void mz_fit_square(mz_arena *scratch, mz_plane *plane, const mz_lattice *lattice, int side) {
    /* A square may straddle a seam, and one as long as a lap covers it all. */
    const int rows = MZ_MIN(side, lattice->rows + !lattice->wrap_y);
    const int cols = MZ_MIN(side, lattice->cols + !lattice->wrap_x);
    const mazed_rect whole = {0, 0, lattice->rows, lattice->cols};
    const mazed_rect unrolled = {0, 0, whole.rows + lattice->wrap_y * (rows - 1),
                                 whole.cols + lattice->wrap_x * (cols - 1)};
    const mz_mark mark = mz_arena_mark(scratch);
    mz_plane eroded = *plane;
    if (mz_area(unrolled) > mz_area(whole)) {
        eroded = mz_plane_new(scratch, unrolled.rows, unrolled.cols);
        mz_read_plane(plane, whole, lattice, unrolled, &eroded);
    }
    mz_plane_erode(&eroded, MAZED_RIGHT, cols);
    mz_plane_erode(&eroded, MAZED_DOWN, rows);
    if (eroded.bits != plane->bits)
        mz_read_plane(&eroded, unrolled, &(mz_lattice){.rows = whole.rows}, whole, plane);
    mz_arena_release(scratch, mark);
}

static bool can_wrap(int size, bool alternates) {
    return size >= 3 && !(alternates && size % 2);
}

static void validate_links(const mazed_grid *grid, mazed_links links) {
    mz_require(links.count <= MAZED_MAX_LINKS, MAZED_INVALID);
    for (const mazed_link *link = links.items; links.count-- > 0; link++) {
        mz_require(link->cost >= 0 && link->cost <= MAZED_MAX_PRICE, MAZED_INVALID);
        mz_validate_cells(grid, (mazed_cells){(mazed_cell[]){link->from, link->to}, 2});
    }
}

void mz_validate_board(const mazed_grid *grid, const mazed_board *board, int neighbors) {
    const bool hexes = board->hex != MAZED_SQUARES;
    const bool hex_rows = mz_has_hex_rows(board->hex);
    const mazed_thin_walls *thin = &board->thin_walls;
    mz_require((unsigned)board->hex <= MAZED_HEX_EVEN_COLS &&
                   (neighbors == 4 || (neighbors == 8 && !hexes && !thin->shut)) &&
                   (!board->wrap_x || can_wrap(grid->cols, hexes && !hex_rows)) &&
                   (!board->wrap_y || can_wrap(grid->rows, hex_rows)) &&
                   !(board->outline && (board->wrap_x || board->wrap_y)),
               MAZED_INVALID);
    if (thin->shut) {
        mz_validate_grid(&thin->masks);
        mz_require(!hexes && thin->masks.rows == grid->rows && thin->masks.cols == grid->cols,
                   MAZED_INVALID);
    }
    for (int row = 0; board->outline && row < grid->rows; row++)
        mz_require(board->outline[row].end <= grid->cols, MAZED_INVALID);
    mz_validate_cells(grid, board->notches);
    validate_links(grid, board->links);
}

mazed_board mz_copy_board(mz_arena *arena, const mazed_board *board, int rows) {
    mazed_board copy = *board;
    if (board->links.count)
        copy.links.items =
            mz_alloc_copy(arena, board->links.items, board->links.count, sizeof(mazed_link));
    if (board->thin_walls.shut)
        copy.thin_walls.shut =
            mz_alloc_copy(arena, board->thin_walls.shut, board->thin_walls.masks.code_count, 1);
    if (board->outline)
        copy.outline = mz_alloc_copy(arena, board->outline, (size_t)rows, sizeof(mazed_span));
    if (board->notches.count)
        copy.notches.items =
            mz_alloc_copy(arena, board->notches.items, board->notches.count, sizeof(mazed_cell));
    return copy;
}

void mz_cut_to_outline(mz_plane *plane, mazed_rect rect, const mazed_board *board) {
    for (int row = 0; board->outline && row < rect.rows; row++) {
        const mazed_span inside = board->outline[rect.top + row];
        mz_plane_clear_span(plane, row, 0, inside.first - rect.left);
        mz_plane_clear_span(plane, row, inside.end - rect.left, rect.cols);
    }
    for (size_t i = 0; i < board->notches.count; i++) {
        const mazed_cell notch = board->notches.items[i];
        if (mz_contains(rect, notch))
            mz_plane_clear(plane, notch.row - rect.top, notch.col - rect.left);
    }
}

/* Shuts the sides on one edge of the rectangle that the cells beyond it shut. */
static void heed_cells_beyond(const mazed_board *board, mazed_rect rect, int direction,
                              mz_plane *side) {
    const mazed_thin_walls *thin = &board->thin_walls;
    const mz_lattice lattice = mz_lattice_of(&thin->masks, board);
    const bool vertical = 1 << direction & MZ_VERTICAL;
    for (int i = 0; i < (vertical ? rect.cols : rect.rows); i++) {
        const int row = !vertical ? i : direction == MAZED_UP ? 0 : rect.rows - 1;
        const int col = vertical ? i : direction == MAZED_LEFT ? 0 : rect.cols - 1;
        mazed_cell beyond;
        if (!mz_neighbor(&lattice, mz_cell(rect.top + row, rect.left + col), direction, &beyond))
            return;
        if (thin->shut[mazed_grid_at(&thin->masks, beyond)] >> mz_opposite(direction) & 1)
            mz_plane_clear(side, row, col);
    }
}

/* Turns planes of the sides that each cell shuts into those that neither of two cells does. */
static void agree_on_sides(const mz_plane sides[4]) {
    const mz_plane *shape = &sides[MAZED_UP];
    const ptrdiff_t stride = mz_plane_stride(shape);
    for (int row = 0; row < shape->rows; row++) {
        uint64_t *up = mz_plane_row(&sides[MAZED_UP], row);
        uint64_t *down = mz_plane_row(&sides[MAZED_DOWN], row);
        uint64_t *left = mz_plane_row(&sides[MAZED_LEFT], row);
        uint64_t *right = mz_plane_row(&sides[MAZED_RIGHT], row);
        for (int word = 0; word < shape->words; word++) {
            up[word] |= down[word - stride];
            down[word] |= up[word + stride];
            left[word] |= mz_left_of(right + word);
            right[word] |= mz_right_of(left + word);
        }
    }
    for (int direction = MAZED_UP; direction <= MAZED_RIGHT; direction++)
        mz_plane_invert(&sides[direction]);
}

void mz_open_sides(mazed_workspace *workspace, mz_arena *arena, const mazed_board *board,
                   mazed_rect rect, mz_plane sides[4]) {
    const mazed_thin_walls *thin = &board->thin_walls;
    bool *shuts = MZ_NEW(&workspace->arena, bool, thin->masks.code_count);
    for (int direction = MAZED_UP; direction <= MAZED_RIGHT; direction++) {
        for (uint32_t code = 0; code < thin->masks.code_count; code++)
            shuts[code] = thin->shut[code] >> direction & 1;
        sides[direction] = mz_plane_new(arena, rect.rows, rect.cols);
        MZ_BEST(mz_pack_selected, workspace, &thin->masks, rect, (mz_selection){.members = shuts},
                &sides[direction]);
    }
    agree_on_sides(sides);
    for (int direction = MAZED_UP; direction <= MAZED_RIGHT; direction++)
        heed_cells_beyond(board, rect, direction, &sides[direction]);
}

#include "grid/lattice.h"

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

void mz_read_plane(const mz_plane *plane, const mz_lattice *lattice, mazed_rect rect,
                   const mz_plane *part) {
    for (int row = 0; row < rect.rows; row++) {
        const int from = mz_wrapped(rect.top + row, lattice->rows, lattice->wrap_y);
        uint64_t *bits = mz_plane_row(part, row);
        for (int word = 0; word < part->words; word++) {
            const int col = rect.left + word * 64;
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
    const mazed_rect whole = mz_all_of(lattice);
    const mazed_rect unrolled = {0, 0, whole.rows + lattice->wrap_y * (rows - 1),
                                 whole.cols + lattice->wrap_x * (cols - 1)};
    const mz_mark mark = mz_arena_mark(scratch);
    mz_plane eroded = *plane;
    if (mz_area(unrolled) > mz_area(whole)) {
        eroded = mz_plane_new(scratch, unrolled.rows, unrolled.cols);
        mz_read_plane(plane, lattice, unrolled, &eroded);
    }
    mz_plane_erode(&eroded, MAZED_RIGHT, cols);
    mz_plane_erode(&eroded, MAZED_DOWN, rows);
    if (eroded.bits != plane->bits)
        mz_read_plane(&eroded, &(mz_lattice){.rows = whole.rows}, whole, plane);
    mz_arena_release(scratch, mark);
}

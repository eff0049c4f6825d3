/* The shape of a board: which cell lies in which direction, and how far apart two cells are. */
#ifndef MAZED_GRID_LATTICE_H
#define MAZED_GRID_LATTICE_H

#include "grid/geometry.h"
#include "grid/plane.h"
#include "mazed/board.h"

/* Sets of directions, a bit for each. */
enum {
    MZ_VERTICAL = 1 << MAZED_UP | 1 << MAZED_DOWN,
    MZ_HORIZONTAL = 1 << MAZED_LEFT | 1 << MAZED_RIGHT,
    MZ_STRAIGHT_WAYS = MZ_VERTICAL | MZ_HORIZONTAL,
    MZ_DIAGONAL_WAYS = 0xFF & ~MZ_STRAIGHT_WAYS,
};

/* Where a board's cells lie, whatever they hold. */
typedef struct {
    int rows, cols;
    mazed_hex hex;
    bool wrap_x, wrap_y;
} mz_lattice;

typedef struct {
    int down, right;
} mz_shift;

static inline mz_lattice mz_lattice_of(const mazed_grid *grid, const mazed_board *board) {
    return (mz_lattice){grid->rows, grid->cols, board->hex, board->wrap_x, board->wrap_y};
}

static inline mazed_rect mz_all_of(const mz_lattice *lattice) {
    return (mazed_rect){0, 0, lattice->rows, lattice->cols};
}

static inline bool mz_has_hex_rows(mazed_hex hex) {
    return hex == MAZED_HEX_ODD_ROWS || hex == MAZED_HEX_EVEN_ROWS;
}

static inline unsigned mz_directions_on(mazed_hex hex, int neighbors) {
    if (hex == MAZED_SQUARES)
        return (1U << neighbors) - 1;
    return MZ_DIAGONAL_WAYS | (mz_has_hex_rows(hex) ? MZ_HORIZONTAL : MZ_VERTICAL);
}

/* Whether a hex lies in one of the rows or columns that are pushed half a cell along. */
static inline bool mz_is_pushed(mazed_hex hex, int row, int col) {
    const bool odd = (mz_has_hex_rows(hex) ? row : col) & 1;
    return hex != MAZED_SQUARES && odd == (hex == MAZED_HEX_ODD_ROWS || hex == MAZED_HEX_ODD_COLS);
}

/* What a step does to a cell's place. Half of a hex's diagonals keep its column, or its row. */
static inline mz_shift mz_shift_of(mazed_hex hex, bool pushed, int direction) {
    mz_shift shift = {mazed_row_step(direction), mazed_col_step(direction)};
    if (hex != MAZED_SQUARES && mz_is_diagonal(direction)) {
        int *along = mz_has_hex_rows(hex) ? &shift.right : &shift.down;
        *along = pushed ? MZ_MAX(*along, 0) : MZ_MIN(*along, 0);
    }
    return shift;
}

/* Brings a place that is at most one lap off back onto the grid; -1 where there is no seam. */
static inline int mz_wrapped(int place, int size, bool wraps) {
    if ((unsigned)place < (unsigned)size)
        return place;
    return !wraps ? -1 : place < 0 ? place + size : place - size;
}

/* Returns false when the step leaves the grid. */
static inline bool mz_neighbor(const mz_lattice *lattice, mazed_cell cell, int direction,
                               mazed_cell *next) {
    const mz_shift shift =
        mz_shift_of(lattice->hex, mz_is_pushed(lattice->hex, cell.row, cell.col), direction);
    const int row = mz_wrapped(cell.row + shift.down, lattice->rows, lattice->wrap_y);
    const int col = mz_wrapped(cell.col + shift.right, lattice->cols, lattice->wrap_x);
    *next = mz_cell(row, col);
    return row >= 0 && col >= 0;
}

/* How far a place is from the nearest of `count` places from `first` on, over a seam if shorter. */
static inline int mz_gap_along(int place, int first, int count, int size, bool wraps) {
    const int gap = MZ_MAX(MZ_MAX(first - place, place - (first + count - 1)), 0);
    return wraps ? MZ_MIN(gap, size - (count - 1) - gap) : gap;
}

/*
 * At most the square of the distance from a cell to any of a rectangle, and exactly that for a
 * single cell: in a straight line on squares, in steps on hexes.
 */
int64_t mz_squared_distance(const mz_lattice *lattice, mazed_cell from, mazed_rect to);

/* Its square root, for hexes. */
int mz_hex_distance(const mz_lattice *lattice, mazed_cell from, mazed_rect to);

/* The highest squared distance between cells that is within a distance. */
int64_t mz_squared_reach(double distance);

/*
 * Fills `part` with a rectangle of a whole grid's plane. The rectangle may overhang the
 * grid by up to a lap, and gets what lies beyond a seam, or else zeros.
 */
void mz_read_plane(const mz_plane *plane, const mz_lattice *lattice, mazed_rect rect,
                   const mz_plane *part);

/* Keeps the cells of a whole grid's plane that are the top left of a set square. */
void mz_fit_square(mz_arena *scratch, mz_plane *plane, const mz_lattice *lattice, int side);

#endif

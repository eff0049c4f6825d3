/* Cells, directions and rectangles. */
#ifndef MAZED_GRID_GEOMETRY_H
#define MAZED_GRID_GEOMETRY_H

#include "base/arena.h"
#include "mazed/grid.h"

typedef MZ_LIST(mazed_cell) mz_cell_list;

static inline mazed_cell mz_cell(int row, int col) {
    return (mazed_cell){(uint16_t)row, (uint16_t)col};
}

/* Orders cells row by row. */
static inline uint32_t mz_cell_key(mazed_cell cell) {
    return (uint32_t)cell.row << 16 | cell.col;
}

static inline bool mz_same_cell(mazed_cell a, mazed_cell b) {
    return a.row == b.row && a.col == b.col;
}

static inline bool mz_is_diagonal(int direction) {
    return direction >= MAZED_UP_LEFT;
}

/* Straight directions come in opposite pairs; diagonals mirror each other from the ends inward. */
static inline int mz_opposite(int direction) {
    return direction ^ (mz_is_diagonal(direction) ? 3 : 1);
}

/* The diagonals are numbered as two bits: down or up, then right or left. */
static inline int mz_diagonal_between(int vertical, int horizontal) {
    return MAZED_UP_LEFT + 2 * (vertical - MAZED_UP) + (horizontal - MAZED_LEFT);
}

static inline mazed_rect mz_whole(const mazed_grid *grid) {
    return (mazed_rect){0, 0, grid->rows, grid->cols};
}

static inline mazed_rect mz_rect_at(mazed_cell cell) {
    return (mazed_rect){cell.row, cell.col, 1, 1};
}

static inline size_t mz_area(mazed_rect rect) {
    return (size_t)rect.rows * (size_t)rect.cols;
}

static inline bool mz_contains(mazed_rect rect, mazed_cell cell) {
    return (unsigned)(cell.row - rect.top) < (unsigned)rect.rows &&
           (unsigned)(cell.col - rect.left) < (unsigned)rect.cols;
}

/* It has no rows or columns if they do not meet. */
static inline mazed_rect mz_overlap(mazed_rect a, mazed_rect b) {
    const int top = MZ_MAX(a.top, b.top);
    const int left = MZ_MAX(a.left, b.left);
    return (mazed_rect){top, left, MZ_MAX(MZ_MIN(a.top + a.rows, b.top + b.rows) - top, 0),
                        MZ_MAX(MZ_MIN(a.left + a.cols, b.left + b.cols) - left, 0)};
}

/* The rectangle with a margin on every side, as far as the grid goes. */
static inline mazed_rect mz_widened(mazed_rect rect, int margin, const mazed_grid *grid) {
    return mz_overlap((mazed_rect){rect.top - margin, rect.left - margin, rect.rows + 2 * margin,
                                   rect.cols + 2 * margin},
                      mz_whole(grid));
}

/* Cells inside a rectangle are numbered row by row. */
static inline uint32_t mz_index_in(mazed_rect rect, mazed_cell cell) {
    return (uint32_t)((cell.row - rect.top) * rect.cols + cell.col - rect.left);
}

static inline mazed_cell mz_cell_in(mazed_rect rect, uint32_t index) {
    return mz_cell(rect.top + (int)(index / (uint32_t)rect.cols),
                   rect.left + (int)(index % (uint32_t)rect.cols));
}

/* These throw MAZED_INVALID or MAZED_OUT_OF_BOUNDS. */
void mz_validate_grid(const mazed_grid *grid);
void mz_validate_cells(const mazed_grid *grid, mazed_cells cells);
void mz_validate_directions(mazed_directions directions);

int mz_compare_cells(const void *a, const void *b);

/* The cells row by row, each once. */
mazed_cells mz_sorted_cells(mz_arena *arena, mazed_cells cells);

/* Of items that begin with a cell and come row by row, the first with a key of `key` or more. */
size_t mz_first_from(const void *items, size_t count, size_t item_size, uint32_t key);

/* These take cells that come row by row. The first gives an index from `i` on, or the count. */
size_t mz_next_within(mazed_cells cells, mazed_rect rect, size_t i);
bool mz_is_among(mazed_cells cells, mazed_cell cell);

/* The smallest rectangle around at least one cell. */
mazed_rect mz_bounds_of(mazed_cells cells);

#endif

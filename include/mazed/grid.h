#ifndef MAZED_GRID_H
#define MAZED_GRID_H

#include "mazed/version.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MAZED_MAX_SIDE 65535
#define MAZED_MAX_CELLS INT32_MAX

typedef struct {
    uint16_t row, col;
} mazed_cell;

typedef struct {
    const mazed_cell *items;
    size_t count;
} mazed_cells;

typedef struct {
    int top, left, rows, cols;
} mazed_rect;

/* A borrowed, row-by-row array of codes. Tables indexed by code say what each one means. */
typedef struct {
    int rows, cols;
    const void *codes; /* uint8_t each, or uint32_t when `wide` */
    bool wide;
    uint32_t code_count; /* every code is below this */
} mazed_grid;

static inline size_t mazed_grid_size(const mazed_grid *grid) {
    return (size_t)grid->rows * (size_t)grid->cols;
}

static inline uint32_t mazed_grid_code(const mazed_grid *grid, size_t index) {
    return grid->wide ? ((const uint32_t *)grid->codes)[index]
                      : ((const uint8_t *)grid->codes)[index];
}

static inline uint32_t mazed_grid_at(const mazed_grid *grid, mazed_cell cell) {
    return mazed_grid_code(grid, (size_t)cell.row * (size_t)grid->cols + cell.col);
}

typedef enum {
    MAZED_UP,
    MAZED_DOWN,
    MAZED_LEFT,
    MAZED_RIGHT,
    MAZED_UP_LEFT,
    MAZED_UP_RIGHT,
    MAZED_DOWN_LEFT,
    MAZED_DOWN_RIGHT,
} mazed_direction;

/* One letter for each direction, in the order above. */
#define MAZED_DIRECTION_LETTERS "UDLRQEZC"

static inline int mazed_row_step(int direction) {
    static const int steps[8] = {-1, 1, 0, 0, -1, -1, 1, 1};
    return steps[direction];
}

static inline int mazed_col_step(int direction) {
    static const int steps[8] = {0, 0, -1, 1, -1, 1, -1, 1};
    return steps[direction];
}

/* On squares, and not over a seam. */
static inline mazed_cell mazed_advance(mazed_cell from, int direction, int steps) {
    from.row = (uint16_t)(from.row + mazed_row_step(direction) * steps);
    from.col = (uint16_t)(from.col + mazed_col_step(direction) * steps);
    return from;
}

/* The order in which neighbours are tried: a permutation of the eight directions. */
typedef struct {
    uint8_t order[8];
} mazed_directions;

#ifdef __cplusplus
#define MAZED_DEFAULT_DIRECTIONS (mazed_directions{{0, 1, 2, 3, 4, 5, 6, 7}})
#else
#define MAZED_DEFAULT_DIRECTIONS ((mazed_directions){{0, 1, 2, 3, 4, 5, 6, 7}})
#endif

typedef enum {
    MAZED_ANY_ORDER, /* cheapest first for paths, row by row for a flood */
    MAZED_BFS,       /* marked when queued, visited when taken out */
    MAZED_DFS,       /* recursive backtracking: marked and visited when stepped on */
    MAZED_DFS_STACK, /* marked when pushed, visited when popped */
} mazed_order;

/* Cells in visit order; `parents[i]` is the index of the cell that `cells[i]` came from, or -1. */
typedef struct {
    const mazed_cell *cells;
    const int32_t *parents;
    size_t count;
} mazed_trace;

#endif

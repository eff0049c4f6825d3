/* How a grid's cells are joined. A board that is all zeros is plain squares. */
#ifndef MAZED_BOARD_H
#define MAZED_BOARD_H

#include "mazed/grid.h"

#define MAZED_MAX_LINKS 10000

/* Which rows lie half a cell to the right, or which columns half a cell lower. */
typedef enum {
    MAZED_SQUARES,
    MAZED_HEX_ODD_ROWS, /* with rows, moves are LRQEZC */
    MAZED_HEX_EVEN_ROWS,
    MAZED_HEX_ODD_COLS, /* with columns, UDQEZC */
    MAZED_HEX_EVEN_COLS,
} mazed_hex;

/* Stairs or a teleporter: one step that costs `cost` (0 or more) in place of a price. */
typedef struct {
    mazed_cell from, to;
    double cost;
    bool both_ways;
} mazed_link;

typedef struct {
    const mazed_link *items;
    size_t count;
} mazed_links;

/* Walls between cells. A side is shut if either of its two cells says so. */
typedef struct {
    mazed_grid masks;    /* the grid itself, or another of its size */
    const uint8_t *shut; /* by code of `masks`: bit `1 << MAZED_UP` and so on; NULL for no walls */
} mazed_thin_walls;

/* The columns from `first` up to, but not including, `end`. */
typedef struct {
    uint16_t first, end;
} mazed_span;

typedef struct {
    mazed_hex hex; /* with `neighbors` 4, which then stands for six */
    /* Stepping off one edge enters at the other. That takes 3 cells or more, and an even number
     * where hex rows or columns alternate. */
    bool wrap_x, wrap_y;
    mazed_links links;           /* tried after the neighbours, in this order */
    mazed_thin_walls thin_walls; /* with `neighbors` 4, on squares */
    /* By row, or NULL for whole rows: a convex shape outside which there are no cells, and whose
     * edge is the border. Not with wrapping. */
    const mazed_span *outline;
    mazed_cells notches; /* with an outline: cells inside it that are walls, whatever they hold */
} mazed_board;

#endif

#ifndef MAZED_REGIONS_JOINING_H
#define MAZED_REGIONS_JOINING_H

#include "grid/board.h"
#include "mazed/regions.h"

/* Throws MAZED_INVALID or MAZED_OUT_OF_BOUNDS. */
static inline void mz_validate_joining(const mazed_grid *grid, const mazed_joining *joining,
                                       int neighbors) {
    mz_validate_grid(grid);
    mz_validate_board(grid, &joining->board, neighbors);
    mz_validate_cells(grid, joining->blocked);
    mz_require(joining->cells_beside >= 0 && joining->cells_beside <= 2, MAZED_INVALID);
}

#endif

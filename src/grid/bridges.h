/*
 * Any board, seen as squares: shifts of a bit plane make the steps between cells that touch in the
 * grid, some of them masked out, and the few steps that are left are listed as bridges.
 */
#ifndef MAZED_GRID_BRIDGES_H
#define MAZED_GRID_BRIDGES_H

#include "grid/thin_walls.h"
#include "mazed/paths.h"

typedef struct {
    mazed_cell from, to;
    int direction; /* or MAZED_BY_LINK */
} mz_bridge;

typedef MZ_LIST(mz_bridge) mz_bridge_list;

/* The steps over a seam, and through no thin wall, that start in `rect`. */
mz_bridge_list mz_seam_bridges(mz_arena *arena, const mz_lattice *lattice, const mazed_board *board,
                               int neighbors, mazed_rect rect);

/*
 * Of 64 cells in a row, from an even column, those that neighbour the cell at their corner in a
 * diagonal direction. A hex has two such neighbours, besides all four at its sides.
 */
uint64_t mz_corner_neighbors(mazed_hex hex, int row, int direction);

/*
 * The neighbours that decide what is connected. A diagonal step with a cell beside it gets nowhere
 * that two straight ones do not.
 */
static inline int mz_connecting(int neighbors, int cells_beside) {
    return cells_beside > 0 ? 4 : neighbors;
}

#endif

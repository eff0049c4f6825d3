/* Which sides of the cells are open, given that either of two cells may shut the one between. */
#ifndef MAZED_GRID_THIN_WALLS_H
#define MAZED_GRID_THIN_WALLS_H

#include "grid/board.h"

/* Whether a cell itself shuts one of its sides. */
static inline bool mz_shuts_side(const mazed_thin_walls *thin, mazed_cell cell, int direction) {
    return thin->shut && thin->shut[mazed_grid_at(&thin->masks, cell)] >> direction & 1;
}

/*
 * For a board with thin walls, by straight direction: new planes over `rect` of the cells whose
 * side that way is open. At the grid's edge, that is the cell's outer side.
 */
void mz_open_sides(mazed_workspace *workspace, mz_arena *arena, const mazed_board *board,
                   mazed_rect rect, mz_plane sides[4]);

#endif

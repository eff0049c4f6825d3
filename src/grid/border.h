/* The border, where the walker can leave the grid or its outline, and the doors in it. */
#ifndef MAZED_GRID_BORDER_H
#define MAZED_GRID_BORDER_H

#include "grid/moves.h"

/* Only open cells count, whatever a query blocks. */
bool mz_is_on_border(const mz_moves *moves, mazed_cell cell);

/* Appends those in a rectangle, row by row. */
void mz_list_border(mz_arena *arena, const mz_moves *moves, mazed_rect rect, mz_cell_list *list);

mazed_doors mz_find_doors(mz_arena *arena, const mz_moves *moves);

#endif

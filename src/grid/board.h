/* A caller's board: checking it, keeping it, and its outline. */
#ifndef MAZED_GRID_BOARD_H
#define MAZED_GRID_BOARD_H

#include "base/workspace.h"
#include "grid/lattice.h"

/* Throws MAZED_INVALID or MAZED_OUT_OF_BOUNDS. */
void mz_validate_board(const mazed_grid *grid, const mazed_board *board, int neighbors);

/* A board whose tables are copies in the arena. The codes of its thin walls stay borrowed. */
mazed_board mz_copy_board(mz_arena *arena, const mazed_board *board, int rows);

static inline bool mz_is_within_outline(const mazed_board *board, mazed_cell cell) {
    return !board->outline ||
           (cell.col >= board->outline[cell.row].first && cell.col < board->outline[cell.row].end);
}

/* Clears the cells outside the board's outline, if it has one, in a plane that covers `rect`. */
void mz_cut_to_outline(mz_plane *plane, mazed_rect rect, const mazed_board *board);

#endif

/* What a search engine sees: one window of the terrain, with the query's obstacles set on it. */
#ifndef MAZED_SEARCH_BOARD_H
#define MAZED_SEARCH_BOARD_H

#include "base/workspace.h"
#include "search/obstacles.h"

typedef struct {
    mazed_workspace *workspace;
    mz_arena *arena;
    const mazed_terrain *terrain;
    mz_window window;
    mazed_rect rect;
    mz_plane open; /* counted from the window's corner */
    mazed_cells rim;
} mz_board;

/* Calls `attempt` on ever larger boards around `core` until it returns true. */
void mz_search_boards(mazed_workspace *workspace, const mz_obstacles *obstacles, mazed_rect core,
                       bool (*attempt)(const mz_board *board, void *context), void *context);

/* The exits that lie open on the board. `entry`, if any, is never a border exit. */
mazed_cells mz_board_exits(const mz_board *board, mazed_exits exits, const mazed_cell *entry);

uint8_t *mz_board_moves(const mz_board *board);

/* The codes under the window. */
mazed_grid mz_board_codes(const mz_board *board);

#endif

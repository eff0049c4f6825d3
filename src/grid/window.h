/*
 * A search must not pay for the whole grid when it stays local. So it runs in a window around its
 * start, gives up on reaching the rim (an edge of the window that is not one of the grid), and
 * runs again in a larger window. The attempts given up cost a small fraction of the last.
 */
#ifndef MAZED_GRID_WINDOW_H
#define MAZED_GRID_WINDOW_H

#include "grid/geometry.h"

typedef struct {
    mazed_rect rect, core;
    int margin;
    bool whole;
} mz_window;

mz_window mz_window_around(const mazed_grid *grid, mazed_rect core);

/*
 * Calls `attempt` on ever larger windows around `core` until it returns true. What a failed attempt
 * took from the arena is released.
 */
void mz_search_outward(mz_arena *arena, const mazed_grid *grid, mazed_rect core,
                       bool (*attempt)(const mz_window *window, void *context), void *context);

mazed_cells mz_window_rim(mz_arena *arena, const mz_window *window, const mazed_grid *grid);

#endif

/*
 * Distances from a few far-flung cells to all others (Goldberg and Harrelson). The way between two
 * cells is at least the difference of their distances from any landmark, which, unlike the
 * straight line, knows about walls.
 */
#ifndef MAZED_SEARCH_INDEX_LANDMARKS_H
#define MAZED_SEARCH_INDEX_LANDMARKS_H

#include "search/jump_points.h"

enum { MZ_MAX_LANDMARKS = 16 };

/* In units of `unit` ticks, rounded down; 0 for a landmark that is unused or out of reach. */
typedef struct {
    uint16_t distances[MZ_MAX_LANDMARKS];
} mz_bearings;

struct mz_landmarks {
    int64_t unit;
    int64_t rounding; /* the most that a difference may be too large by */
    mz_numbered open_cells;
    const mz_bearings *by_open_cell, *by_corner;
};

/* Places the first at `start` and each next as far from the others as can be. */
const mz_landmarks *mz_place_landmarks(mazed_workspace *workspace, mz_arena *arena,
                                       const mazed_terrain *terrain, const mz_jump_graph *graph,
                                       mazed_cell start, int count);

#endif

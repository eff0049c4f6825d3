#ifndef MAZED_SEARCH_SMOOTH_H
#define MAZED_SEARCH_SMOOTH_H

#include "search/route.h"

/* Reused from path to path; it starts as zeros. */
typedef struct {
    mz_cell_list points;
    MZ_LIST(bool) leaps;
} mz_smoothing;

/* Those waypoints of a path on squares that lines of sight, links and seams can join. */
mazed_cells mz_smooth(mz_obstacles *obstacles, const mazed_path *path, mz_smoothing *room);

#endif

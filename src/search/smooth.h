#ifndef MAZED_SEARCH_SMOOTH_H
#define MAZED_SEARCH_SMOOTH_H

#include "search/board.h"

/* Replaces `points` by those ends and turns of a route that straight lines of sight can join. */
void mz_smooth(mazed_workspace *workspace, mz_obstacles *obstacles, mazed_cell start,
               const mz_route *route, mz_cell_list *points);

#endif

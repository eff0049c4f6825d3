/* What the distance to the nearest wall decides: where a round walker fits, and `keep_away`. */
#ifndef MAZED_GRID_CLEARANCE_H
#define MAZED_GRID_CLEARANCE_H

#include "grid/plane.h"
#include "mazed/terrain.h"

/*
 * Narrows `open`, the cells that are no wall, to those on which a walker of the rules' radius can
 * stand. Distances cross the board's seams, and the grid's edge is no wall.
 *
 * Where `keep_away` can add to a price, it also replaces `codes` and `prices` (in which a free cell
 * is 0) by a grid and a table in `kept` that include the surcharge. Without it, both may be NULL.
 *
 * Throws MAZED_INVALID if both a distance and the grid's diagonal are MZ_MAX_REACH or more.
 */
void mz_apply_clearance(mazed_workspace *workspace, mz_arena *kept, const mazed_rules *rules,
                        mz_plane *open, mazed_grid *codes, const double **prices);

#endif

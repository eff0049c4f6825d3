#ifndef MAZED_GRID_DIFFERENCE_H
#define MAZED_GRID_DIFFERENCE_H

#include "grid/terrain.h"

/*
 * The cells where two terrains differ in standing room, in thin walls or, if asked, in price.
 * One-way cells do not count. Returns false if the boards differ, or a large share of the cells.
 */
bool mz_find_changes(mazed_workspace *workspace, const mazed_terrain *before,
                     const mazed_terrain *after, bool with_prices, mazed_cells *changed);

#endif

#ifndef MAZED_SEARCH_CLOSEST_H
#define MAZED_SEARCH_CLOSEST_H

#include "search/dijkstra.h"

/*
 * For each of the targets: the cell reached for at most `max_cost` that is nearest to it (as
 * mz_squared_distance measures), the cheapest among equals, and the first among those.
 */
mazed_cell *mz_closest_reached(const mz_costs *costs, double max_cost, mazed_cells targets);

#endif

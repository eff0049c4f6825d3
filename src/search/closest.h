#ifndef MAZED_SEARCH_CLOSEST_H
#define MAZED_SEARCH_CLOSEST_H

#include "search/dijkstra.h"

/*
 * For each of the targets, which come row by row and may lie off the field: the reached cell that
 * is nearest in a straight line, the cheapest among equals, and the first among those.
 */
mazed_cell *mz_closest_reached(mazed_workspace *workspace, const mz_field *field,
                               mazed_cells targets);

#endif

#ifndef MAZED_REGIONS_ORDERED_FLOOD_H
#define MAZED_REGIONS_ORDERED_FLOOD_H

#include "mazed/regions.h"

/* Adds the visit order and the waves to a result that has its region. */
void mz_walk_region(mazed_workspace *workspace, const mazed_grid *grid,
                    const mazed_flood_query *query, mazed_flood_result *result);

#endif

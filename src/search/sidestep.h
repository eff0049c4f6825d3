#ifndef MAZED_SEARCH_SIDESTEP_H
#define MAZED_SEARCH_SIDESTEP_H

#include "search/route.h"

/*
 * Takes a route over plain squares past the blocked cells by putting its steps in another order,
 * which keeps its length. Returns false if that does not get it clear of them all.
 */
bool mz_sidestep(const mz_obstacles *obstacles, mazed_cell start, mz_route *route);

#endif

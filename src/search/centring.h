/* Moves a route to the middle of its corridors, as a person would draw it. */
#ifndef MAZED_SEARCH_CENTRING_H
#define MAZED_SEARCH_CENTRING_H

#include "search/route.h"

/*
 * Rewrites a route over `open` into a legal one between the same ends that visits no cell twice.
 * The time goes with the route's length times the corridors' width. Memory is the workspace's.
 */
void mz_centre_route(mazed_workspace *workspace, const mz_plane *open, int neighbors,
                     mazed_corners corners, mazed_cell start, mz_route *route);

#endif

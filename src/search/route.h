/* A path's moves, as straight legs. */
#ifndef MAZED_SEARCH_ROUTE_H
#define MAZED_SEARCH_ROUTE_H

#include "grid/obstacles.h"
#include "grid/terrain.h"

typedef MZ_LIST(mazed_leg) mz_route;

static inline void mz_route_add(mz_arena *arena, mz_route *route, int direction, int steps) {
    /* Only a diagonal that goes round and round a torus outgrows a leg. */
    if (route->count && route->items[route->count - 1].direction == direction &&
        route->items[route->count - 1].steps + steps <= UINT16_MAX)
        route->items[route->count - 1].steps += (uint16_t)steps;
    else if (steps)
        MZ_PUSH(arena, *route, (mazed_leg){(uint16_t)steps, (uint16_t)direction});
}

/* Puts legs that were added from the end of a path into walking order. */
void mz_route_reverse(mz_route *route);

/* The at most two legs of a shortest way between two squares with nothing in it. */
static inline void mz_legs_between(mazed_cell from, mazed_cell to, int neighbors,
                                   mazed_leg legs[2]) {
    const bool down = to.row > from.row;
    const bool right = to.col > from.col;
    const uint16_t rows = (uint16_t)(down ? to.row - from.row : from.row - to.row);
    const uint16_t cols = (uint16_t)(right ? to.col - from.col : from.col - to.col);
    legs[0] = (mazed_leg){rows, (uint16_t)(MAZED_UP + down)};
    legs[1] = (mazed_leg){cols, (uint16_t)(MAZED_LEFT + right)};
    if (neighbors == 8) {
        const uint16_t diagonal = MZ_MIN(rows, cols);
        const int between = mz_diagonal_between(legs[0].direction, legs[1].direction);
        legs[1] =
            (mazed_leg){(uint16_t)(MZ_MAX(rows, cols) - diagonal), legs[cols > rows].direction};
        legs[0] = (mazed_leg){diagonal, (uint16_t)between};
    }
}

/* These two are for plain squares, where the plane says all. */
static inline bool mz_can_step(const mz_plane *open, mazed_corners corners, int row, int col,
                               int down, int right) {
    return mz_plane_get(open, row + down, col + right) &&
           mz_corner_allows(corners, mz_plane_get(open, row + down, col),
                            mz_plane_get(open, row, col + right));
}

static inline bool mz_can_walk(const mz_plane *open, mazed_corners corners, mazed_cell from,
                               mazed_leg leg) {
    const int down = mazed_row_step(leg.direction);
    const int right = mazed_col_step(leg.direction);
    for (int step = 0; step < leg.steps; step++)
        if (!mz_can_step(open, corners, from.row + step * down, from.col + step * right, down,
                         right))
            return false;
    return true;
}

uint32_t mz_route_steps(const mz_route *route);
double mz_route_ticks(const mazed_terrain *terrain, mazed_cell start, const mz_route *route);

/* The same if every cell has the least price, and no link is taken. */
double mz_even_ticks(const mazed_terrain *terrain, const mz_route *route);

/* Whether a route on squares stays away from the blocked cells. Brushing past one is touching. */
bool mz_keeps_clear(const mz_obstacles *obstacles, mazed_cell start, const mz_route *route);

/* As mazed_path_waypoints. `leaps`, if given, is set for those come to by a link or a seam. */
size_t mz_list_waypoints(const mazed_path *path, mazed_cell *cells, bool *leaps);

/*
 * The farthest of a route's turns, up to `last`, that `can_skip` says can be reached from one
 * directly; `from + 1` at least. Doubling and then halving keeps a route of n steps to n log n.
 */
size_t mz_farthest_shortcut(size_t from, size_t last, bool is_start,
                            bool (*can_skip)(void *context, size_t from, size_t to), void *context);

#endif

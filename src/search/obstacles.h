/* The cells that one query blocks, on top of a shared terrain. */
#ifndef MAZED_SEARCH_OBSTACLES_H
#define MAZED_SEARCH_OBSTACLES_H

#include "base/workspace.h"
#include "grid/terrain.h"
#include "search/route.h"

typedef struct {
    mazed_workspace *workspace;
    const mazed_terrain *terrain;
    mazed_cells blocked; /* row by row */
    uint32_t exempt;     /* the key of the entry's cell */
    /* Once asking cell by cell has cost as much, the standing room of the whole grid is drawn. */
    size_t asking_cost;
    mz_plane room;
} mz_obstacles;

/* `entry` may be NULL. Throws when a cell is off the grid or the walker cannot stand at the entry.
 */
mz_obstacles mz_obstacles_of(mazed_workspace *workspace, const mazed_terrain *terrain,
                             mazed_cells blocked, const mazed_cell *entry);

/* May allocate, so not for use under a mark that is released before the query ends. */
bool mz_can_stand(mz_obstacles *obstacles, mazed_cell cell);

/* Whether a route stays away from the blocked cells. Brushing past one counts as touching. */
bool mz_keeps_clear(const mz_obstacles *obstacles, mazed_cell start, const mz_route *route);

/* Where the walker can stand within a rectangle. */
mz_plane mz_standing_room(mz_arena *arena, const mz_obstacles *obstacles, mazed_rect rect);

#endif

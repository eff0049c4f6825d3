/* The cells that one query blocks, on top of a shared terrain. */
#ifndef MAZED_SEARCH_OBSTACLES_H
#define MAZED_SEARCH_OBSTACLES_H

#include "grid/terrain.h"
#include "search/route.h"

typedef struct {
    const mazed_terrain *terrain;
    mazed_cells blocked; /* row by row */
    uint32_t exempt;     /* the key of the entry's cell */
} mz_obstacles;

/* `entry` may be NULL. Throws when a cell is off the grid or the walker cannot stand at the entry.
 */
mz_obstacles mz_obstacles_of(mz_arena *arena, const mazed_terrain *terrain, mazed_cells blocked,
                             const mazed_cell *entry);

bool mz_can_stand(const mz_obstacles *obstacles, mazed_cell cell);

/* Whether a route stays away from the blocked cells. Brushing past one counts as touching. */
bool mz_keeps_clear(const mz_obstacles *obstacles, mazed_cell start, const mz_route *route);

/* Where the walker can stand within a rectangle. */
mz_plane mz_standing_room(mz_arena *arena, const mz_obstacles *obstacles, mazed_rect rect);

#endif

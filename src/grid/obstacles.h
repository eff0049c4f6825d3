/* The cells that one query blocks, on top of moves that many share. */
#ifndef MAZED_GRID_OBSTACLES_H
#define MAZED_GRID_OBSTACLES_H

#include "grid/moves.h"

typedef struct {
    mazed_workspace *workspace;
    const mz_moves *moves;
    mazed_cells blocked; /* row by row */
    uint32_t exempt;     /* the key of the entry's cell */
    /* Once asking cell by cell has cost as much, the standing room of the whole grid is drawn. */
    size_t asking_cost;
    mz_plane room;
} mz_obstacles;

/* `entry` may be NULL. Throws if a cell is off the grid or the walker cannot stand at the entry. */
mz_obstacles mz_obstacles_of(mazed_workspace *workspace, const mz_moves *moves, mazed_cells blocked,
                             const mazed_cell *entry);

/* These two may allocate: do not call them under a mark that is released before the query ends. */
bool mz_can_stand(mz_obstacles *obstacles, mazed_cell cell);

/* Whether the walker may step from a cell in a direction, and where to. */
bool mz_try_step(mz_obstacles *obstacles, mazed_cell from, int direction, mazed_cell *to);

/* Whether no blocked cell keeps the walker from any place in a rectangle. */
bool mz_is_clear(const mz_obstacles *obstacles, mazed_rect rect);

/* Fills a plane with where the walker can stand in a rectangle, which may overhang the grid. */
void mz_read_room(const mz_obstacles *obstacles, mazed_rect rect, const mz_plane *room);

/* The same for a rectangle within the grid, as a plane that must not be changed. */
mz_plane mz_standing_room(mz_arena *arena, const mz_obstacles *obstacles, mazed_rect rect);

#endif

#ifndef MAZED_GRID_TERRAIN_H
#define MAZED_GRID_TERRAIN_H

#include "grid/geometry.h"
#include "grid/plane.h"
#include "mazed/terrain.h"

/* The searches define it; the terrain only keeps it. */
typedef struct mz_index mz_index;

struct mazed_terrain {
    mz_arena arena; /* holds the terrain itself too */
    mazed_grid grid;
    mazed_rules rules;
    mz_plane open; /* where the walker fits */
    double min_price, max_price;
    bool corridors; /* no 2 by 2 block is open */
    _Atomic(const mz_index *) index;
    mz_arena index_arena;
};

static inline bool mz_is_uniform(const mazed_terrain *terrain) {
    return terrain->min_price == terrain->max_price;
}

/* Whether any diagonal step can be made. */
static inline bool mz_has_diagonals(const mazed_terrain *terrain) {
    return terrain->rules.neighbors == 8 &&
           !(terrain->corridors && terrain->rules.corners == MAZED_CORNERS_AVOID);
}

/* The number of directions that a search has to try. */
static inline int mz_direction_count(const mazed_terrain *terrain) {
    return mz_has_diagonals(terrain) ? 8 : 4;
}

/* The neighbours that decide what can be reached: only squeezing gets where straight steps cannot.
 */
static inline int mz_connectivity(const mazed_terrain *terrain) {
    return terrain->rules.corners == MAZED_CORNERS_SQUEEZE ? terrain->rules.neighbors : 4;
}

static inline double mz_price_at(const mazed_terrain *terrain, mazed_cell cell) {
    return terrain->rules.prices[mazed_grid_at(&terrain->grid, cell)];
}

static inline bool mz_is_open(const mazed_terrain *terrain, mazed_cell cell) {
    return mz_plane_get(&terrain->open, cell.row, cell.col);
}

/* Keeps the cells that are the top left of a set square. */
void mz_fit_square(mz_plane *plane, int side);

#endif

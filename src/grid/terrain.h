#ifndef MAZED_GRID_TERRAIN_H
#define MAZED_GRID_TERRAIN_H

#include "grid/moves.h"

/* What it costs to step into each cell. */
typedef struct {
    mazed_grid codes;      /* the grid's own, unless `keep_away` tells its cells apart */
    const double *by_code; /* 0 for a free cell */
    double least, most;
    /* Of those above 0. It sets the width of buckets, so it is MAZED_MIN_PRICE at least, however
     * little `keep_away` adds to a free cell. */
    double least_paid;
} mz_prices;

/* The searches define it; the terrain only keeps it. */
typedef struct mz_index mz_index;

struct mazed_terrain {
    mz_arena arena; /* holds the terrain itself too */
    mazed_grid grid;
    mz_moves moves;
    mz_prices prices;
    _Atomic(const mz_index *) index;
    mz_arena index_arena;
    void (*release_index)(mazed_terrain *terrain); /* optional: what it holds outside its arena */
};

static inline bool mz_is_uniform(const mazed_terrain *terrain) {
    return mz_has(&terrain->moves, MZ_UNIFORM);
}

static inline double mz_price_at(const mazed_terrain *terrain, mazed_cell cell) {
    return terrain->prices.by_code[mazed_grid_at(&terrain->prices.codes, cell)];
}

/* Whether a sample has at most one open cell in `rarity` above the least price. */
bool mz_is_dear_rare(const mazed_terrain *terrain, size_t rarity);

/* What a move costs that leads to this cell. */
static inline double mz_move_ticks(const mazed_terrain *terrain, int move, mazed_cell to) {
    if (MZ_UNLIKELY(mz_is_link(move)))
        return mz_link_of(&terrain->moves, move)->cost * MZ_STRAIGHT;
    return mz_price_at(terrain, to) * mz_step_ticks(&terrain->moves, move);
}

#endif

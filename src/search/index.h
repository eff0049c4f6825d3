/* What is worked out ahead for a terrain that many routes will cross. */
#ifndef MAZED_SEARCH_INDEX_H
#define MAZED_SEARCH_INDEX_H

#include "search/corners.h"

struct mz_index {
    mz_runs components;
    const mz_graph *graph; /* NULL where it would not pay */
};

static inline const mz_index *mz_index_of(const mazed_terrain *terrain) {
    return atomic_load_explicit(&terrain->index, memory_order_acquire);
}

#endif

/* What is worked out ahead for a terrain that many routes will cross. */
#ifndef MAZED_SEARCH_INDEX_INDEX_H
#define MAZED_SEARCH_INDEX_INDEX_H

#include "search/index/landmarks.h"

/* Each part is NULL where it would not pay. */
struct mz_index {
    const mz_runs *components;
    const mz_jump_graph *graph;
    const mz_landmarks *landmarks;
};

static inline const mz_index *mz_index_of(const mazed_terrain *terrain) {
    static const mz_index none;
    const mz_index *index = atomic_load_explicit(&terrain->index, memory_order_acquire);
    return index ? index : &none;
}

#endif

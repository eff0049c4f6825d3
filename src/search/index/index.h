/* What is worked out ahead for a terrain that many routes will cross. */
#ifndef MAZED_SEARCH_INDEX_INDEX_H
#define MAZED_SEARCH_INDEX_INDEX_H

#include "search/index/landmarks.h"
#include "search/query.h"

/* Each part is NULL where it would not pay. */
struct mz_index {
    const mz_runs *components;
    const mz_jump_graph *jumps;
    const mz_landmarks *landmarks;
};

static inline const mz_index *mz_index_of(const mazed_terrain *terrain) {
    static const mz_index none;
    const mz_index *index = atomic_load_explicit(&terrain->index, memory_order_acquire);
    return index ? index : &none;
}

/* False if the index knows that no way joins two cells where the walker can stand. */
static inline bool mz_may_be_joined(const mz_index *index, mazed_cell a, mazed_cell b) {
    return !index->components ||
           mz_group_at(index->components, a) == mz_group_at(index->components, b);
}

/* Whether every cell that mz_may_reach allows can be reached, at some cost. */
static inline bool mz_knows_reach(const mz_query *query) {
    return query->index->components && query->journey.blocked.count == 0 &&
           mz_has(&query->terrain->moves, MZ_SYMMETRIC);
}

#endif

/* What is worked out ahead for a terrain that many routes will cross. */
#ifndef MAZED_SEARCH_INDEX_INDEX_H
#define MAZED_SEARCH_INDEX_INDEX_H

#include "search/index/hierarchy.h"
#include "search/index/landmarks.h"
#include "search/jump_points.h"
#include "search/query.h"

/* Each part is NULL where it would not pay. An index never changes; a better one replaces it. */
struct mz_index {
    const mz_runs *components;
    const mz_jump_graph *jumps;
    int64_t islands; /* see mz_count_islands */
    const mz_hierarchy *hierarchy;
    bool jumps_tried, hierarchy_tried;
    mz_landmarks *landmarks;
    const uint16_t *corner_lanes;
    size_t wear;             /* cells changed since the landmarks were placed */
    const mz_index *earlier; /* which searches may still be using */
};

/* The making of an index, a part at a time. */
typedef struct {
    mazed_workspace *workspace;
    mazed_terrain *terrain;
    size_t routes; /* that are expected */
    mz_index index;
    mz_mark published;
    mz_landmarks *unfinished; /* to be released if the work is cut short */

    mazed_terrain *original; /* of an edited terrain */
    bool hands_over;
} mz_indexing;

typedef struct {
    /* In nanoseconds, roughly; 0 if the part is there or would not pay. */
    double (*cost)(const mazed_terrain *terrain, const mz_index *index, size_t routes);
    void (*build)(mz_indexing *job);
    /* Optional: makes the part from the original's, if that is far cheaper than building it. */
    void (*derive)(mz_indexing *job);
} mz_index_part;

extern const mz_index_part mz_components_part, mz_jumps_part, mz_hierarchy_part, mz_landmarks_part,
    mz_corner_lanes_part;

/* Puts what is finished to use, where it stays if a later part fails. */
void mz_publish_index(mz_indexing *job);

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

/* Whether routes are found, or first tried, as if all prices were the least. */
static inline bool mz_suits_jumps(const mz_moves *moves) {
    return mz_has(moves, MZ_JUMPABLE) || mz_has(moves, MZ_JUMPABLE - MZ_UNIFORM + MZ_MOSTLY_EVEN);
}

#endif

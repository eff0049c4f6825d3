/* The textbook searches, BFS and DFS, visiting cells in exactly their order, without recursion. */
#ifndef MAZED_SEARCH_ORDERED_WALK_H
#define MAZED_SEARCH_ORDERED_WALK_H

#include "search/task.h"

typedef struct {
    mz_graph *graph; /* with no page yet; the walk is from its starts (MAZED_DFS: the first) */
    mazed_order order;
    mazed_directions directions;
    mz_task *task;       /* optional: gets the arrivals, and ends the walk when it is done */
    bool exhaustive;     /* but only by having as many goals as it wants */
    size_t most_visits;  /* 0 for any number */
    size_t max_trace;    /* visits past this many are counted but not recorded */
    size_t traced_goals; /* unless fewer goals than this are found by then, which is too large */
} mz_walk_plan;

typedef struct {
    const mz_tree *tree;
    size_t visits;
    mz_cell_list cells;
    MZ_LIST(int32_t) parents;
    MZ_LIST(uint32_t) waves;
} mz_walk_log;

MZ_DECLARE_KERNEL(mz_walk_log, mz_walk, const mz_walk_plan *plan);

static inline bool mz_was_reached(const mz_tree *walked, mazed_cell cell) {
    const uint32_t node = mz_node_at(walked->graph, cell);
    return node != MZ_NO_NODE && (walked->marks[node] & MZ_SEEN);
}

#endif

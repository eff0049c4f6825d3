/* The part of the graph that a path to an exit can use without visiting a cell twice. */
#ifndef MAZED_SEARCH_SIMPLE_PATHS_H
#define MAZED_SEARCH_SIMPLE_PATHS_H

#include "search/goals.h"
#include "search/route.h"

enum { MZ_IS_EXIT = 1, MZ_IS_REACHED = 2 };

typedef struct {
    mz_query *query;
    const mz_goals *goals;
    bool *reached; /* by goal */

    mz_graph *graph, *reversed; /* both sealed; no move leads into a dead end */
    uint8_t *kinds;             /* by node */
    uint32_t entry;
    mazed_cells exits;
    bool exits_end; /* going on from an exit is forbidden, or there is no other to go to */

    /* For the cheapest first: the paths wanted now. Dearer ones may need more of the graph. */
    double from_ticks, until_ticks;
    double last_ticks;
} mz_path_space;

/* Seals a graph whose open pages hold all paths wanted, and sets the fields that describe it. */
void mz_confine_paths(mz_path_space *space, mz_graph *graph);

static inline bool mz_ends_at(const mz_path_space *space, uint32_t node) {
    return space->exits_end && (space->kinds[node] & MZ_IS_EXIT);
}

/* By node, the ticks to the nearest exit if nothing were in the way. */
const double *mz_ticks_to_exits(const mz_path_space *space);

/* Returns false when the path was one too many. One past `max_cost` is passed over. */
bool mz_deliver_simple_path(const mz_path_space *space, mz_route route, uint32_t steps,
                            uint32_t exit, double ticks);

MZ_DECLARE_KERNEL(void, mz_backtrack_all, const mz_path_space *space, uint32_t max_steps);
MZ_DECLARE_KERNEL(void, mz_list_cheapest, mz_path_space *space);

#endif

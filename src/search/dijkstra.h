/* The general search: any prices, any moves, any number of sources and goals, costly turns. */
#ifndef MAZED_SEARCH_DIJKSTRA_H
#define MAZED_SEARCH_DIJKSTRA_H

#include "search/task.h"

#include <math.h>

typedef struct {
    mz_graph *graph; /* on a reversed one, costs are of walking to a source */
    mazed_cells sources;
    bool in_steps;       /* every step and link counts as 1 */
    double turn_ticks;   /* not on a reversed graph */
    double enough_ticks; /* costs up to this are final; some beyond it may be set, and too high */
    size_t most_taken;   /* 0 for any; it stops soon after going on from this many states */
    mz_task *task;       /* optional: gets the arrivals, and ends the search when it is done */
} mz_dijkstra_plan;

typedef struct {
    const mz_tree *tree;
    double *ticks;   /* by state; INFINITY where not reached */
    double cut_from; /* when `most_taken` stopped it, costs from here on are open; else INFINITY */
} mz_costs;

MZ_DECLARE_KERNEL(mz_costs, mz_dijkstra, const mz_dijkstra_plan *plan);

/* A node with the heading that is cheapest. */
static inline uint32_t mz_best_state(const mz_costs *costs, uint32_t node) {
    const uint32_t first = node << costs->tree->heading_bits;
    uint32_t best = first;
    for (uint32_t state = first + 1; state < first + (1U << costs->tree->heading_bits); state++)
        if (costs->ticks[state] < costs->ticks[best])
            best = state;
    return best;
}

static inline double mz_ticks_at(const mz_costs *costs, mazed_cell cell) {
    const uint32_t node = mz_node_at(costs->tree->graph, cell);
    return node == MZ_NO_NODE ? INFINITY : costs->ticks[mz_best_state(costs, node)];
}

#endif

/* What both kinds of path query share: their checked input, and how they hand over results. */
#ifndef MAZED_SEARCH_QUERY_H
#define MAZED_SEARCH_QUERY_H

#include "grid/graph.h"

typedef struct {
    mazed_workspace *workspace;
    mz_arena *arena;
    const mazed_terrain *terrain;
    const mz_index *index;
    mazed_journey journey; /* with its exits row by row, each once, and `max_cost` always set */
    mz_obstacles obstacles;
    mazed_path_sink sink;
    mazed_paths_result *result;
    size_t delivered;
    bool in_order; /* a textbook search, which meets a goal by any way and not the cheapest */
} mz_query;

/* Checks the journey and completes a query that has its workspace, terrain, sink and result. */
void mz_query_begin(mz_query *query, const mazed_journey *journey);

/* A new graph for a search from the entry. */
mz_graph *mz_query_graph(mz_query *query);

/* False for a cell that is known, without a search, to be out of reach. */
bool mz_may_reach(mz_query *query, mazed_cell cell);

/* Ticks past which no cost is written as `max_cost` or less. */
static inline double mz_most_ticks(double max_cost) {
    return max_cost * MZ_WRITTEN_APART * MZ_STRAIGHT;
}

/* The same in straight steps, where all cells have one price. */
static inline uint32_t mz_most_steps(const mz_query *query) {
    const double steps =
        mz_most_ticks(query->journey.max_cost) / MZ_STRAIGHT / query->terrain->prices.least;
    return (uint32_t)MZ_MIN(steps, UINT32_MAX);
}

/* Hands a path over; or, when `max_paths` have been, notes the truncation and returns false. */
bool mz_deliver(mz_query *query, mazed_path *path);

/* The listed exits but those in `reached`, which are some of them, row by row. */
mazed_cells mz_missed_exits(mz_query *query, mazed_cells reached);
void mz_report_unreachable(mz_query *query, mazed_cells missed);

#endif

/* Jump point search as an engine: on the terrain's index, or on a window made for the query. */
#include "search/engines.h"

#include "search/index/index.h"
#include "search/view.h"

enum {
    VAST_GRID = 4 << 20, /* cells, where the rays from the start may be long */
    NEARBY = 128,        /* there, a window is quicker for ends this close */
};

static bool find_indexed_route(mz_task *task, mazed_cell end, mz_route *route) {
    const mz_query *query = task->query;
    return MZ_BEST(mz_route_by_jumps, query->workspace, query->index->jumps,
                   query->index->landmarks, query->journey.entry, end, route);
}

bool mz_run_indexed_jumps(mz_task *task) {
    const mz_query *query = task->query;
    bool worth_it = mazed_grid_size(&query->terrain->grid) <= MZ_THRESHOLD(VAST_GRID);
    for (size_t i = 0; !worth_it && i < task->goals.cells.count; i++)
        worth_it = mz_open_ticks(query->journey.entry, task->goals.cells.items[i], 8) >=
                   (int64_t)(MZ_THRESHOLD(NEARBY) * (size_t)MZ_STRAIGHT);
    return query->index->jumps && worth_it && mz_route_one_by_one(task, find_indexed_route);
}

/* The search does not notice the rim, but a route that passes it is longer by a known amount. */
static mz_verdict search_view(mz_task *task, const mz_view *view) {
    const mz_query *query = task->query;
    const mz_jump_graph graph = MZ_BEST(mz_jump_graph_of, query->arena, &view->open, 8);
    if (mz_is_cluttered(&graph))
        return MZ_DECLINED;
    const mazed_cell entry = query->journey.entry;
    const mazed_cell end = task->goals.cells.items[0];
    mz_route route = {0};
    if (!MZ_BEST(mz_route_by_jumps, query->workspace, &graph, NULL, mz_in_view(view, entry),
                 mz_in_view(view, end), &route))
        return view->window.whole ? MZ_ANSWERED : MZ_NEEDS_MORE;
    const double length =
        mz_route_ticks(query->terrain, entry, &route) / query->terrain->prices.least;
    const double detour = 2 * view->window.margin * (MZ_DIAGONAL - MZ_STRAIGHT);
    if (!view->window.whole && length > (double)mz_open_ticks(entry, end, 8) + detour)
        return MZ_NEEDS_MORE;
    mz_arrive_by_route(task, end, route);
    return MZ_ANSWERED;
}

/* Without diagonals, bit tiles are quicker than making the graph. */
bool mz_run_jump_points(mz_task *task) {
    return !(task->traits & MZ_STRAIGHT_ONLY) && mz_search_views(task, search_view);
}

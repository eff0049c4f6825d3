/* Jump point search as an engine: on the terrain's index, or on a window made for the query. */
#include "search/engines.h"

#include "search/index/index.h"
#include "search/view.h"

#include <math.h>

enum {
    VAST_GRID = 4 << 20, /* cells, where the rays from the start may be long */
    NEARBY = 128,        /* there, a window is quicker for ends this close */
    ROWS_BY_TILES = 16,
    ROWS_BY_DIJKSTRA = 4,
    ENDS_PER_ROUTE = 4, /* as the nearest in a straight line are often not the nearest to walk to */
};

/* `graph` covers the grid from `corner` on. */
static bool find_route(const mz_query *query, const mz_jump_graph *graph, mazed_cell corner,
                       mazed_cell end, mz_route *route) {
    const mz_landmarks *landmarks = query->index->landmarks;
    const mazed_cell entry = query->journey.entry;
    const bool guided = landmarks && landmarks->flat_price > 0;
    mz_jump_guide guide;
    if (guided)
        guide = (mz_jump_guide){landmarks,
                                mz_bearing_of(landmarks, query->terrain, (mazed_cells){&end, 1}),
                                landmarks->unit / landmarks->flat_price, corner};
    return MZ_BEST(mz_route_by_jumps, query->workspace, graph, guided ? &guide : NULL,
                   mz_cell(entry.row - corner.row, entry.col - corner.col),
                   mz_cell(end.row - corner.row, end.col - corner.col), route);
}

static bool find_indexed_route(mz_task *task, mazed_cell end, mz_route *route) {
    return find_route(task->query, task->query->index->jumps, mz_cell(0, 0), end, route);
}

/* A route costs about as much as a wave over some rows of the grid. Few goals may need to be tried.
 */
static bool has_few_ends(const mz_task *task) {
    const size_t ends = task->goals.cells.count;
    const size_t routes =
        ends / MZ_MAX(task->goals.count, 1) * MZ_MIN(task->goals.count, task->wanted);
    const double side = sqrt((double)mazed_grid_size(&task->query->terrain->grid));
    const size_t rows = task->traits & MZ_STRAIGHT_ONLY ? ROWS_BY_TILES : ROWS_BY_DIJKSTRA;
    const size_t most = MZ_MAX((size_t)side / rows, MZ_FEW);
    return routes <= most && ends <= ENDS_PER_ROUTE * most;
}

bool mz_run_indexed_jumps(mz_task *task) {
    const mz_query *query = task->query;
    if (!query->index->jumps || task->goals.border || !has_few_ends(task))
        return false;
    bool worth_it = mazed_grid_size(&query->terrain->grid) <= MZ_THRESHOLD(VAST_GRID);
    for (size_t i = 0; !worth_it && i < task->goals.cells.count; i++)
        worth_it = mz_open_ticks(query->journey.entry, task->goals.cells.items[i], 8) >=
                   (int64_t)(MZ_THRESHOLD(NEARBY) * (size_t)MZ_STRAIGHT);
    return worth_it && mz_route_one_by_one(task, find_indexed_route);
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
    if (!find_route(query, &graph, mz_cell(view->window.rect.top, view->window.rect.left), end,
                    &route))
        return view->window.whole ? MZ_ANSWERED : MZ_NEEDS_MORE;
    const double length = mz_even_ticks(query->terrain, &route) / query->terrain->prices.least;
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

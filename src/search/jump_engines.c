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
    WINDING = 16,       /* cells for each corner, at most */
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
                                landmarks->unit / landmarks->flat_price, corner,
                                graph == query->index->jumps ? query->index->corner_lanes : NULL};
    return MZ_BEST(mz_route_by_jumps, query->workspace, graph, guided ? &guide : NULL,
                   mz_cell(entry.row - corner.row, entry.col - corner.col),
                   mz_cell(end.row - corner.row, end.col - corner.col), route);
}

static bool find_indexed_route(mz_task *task, mazed_cell end, mz_route *route) {
    const mz_query *query = task->query;
    const mz_index *index = query->index;
    if (index->hierarchy)
        return mz_route_by_hierarchy(query->workspace, index->hierarchy, query->journey.entry, end,
                                     route);
    return find_route(query, index->jumps, mz_cell(0, 0), end, route);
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

/* Where corridors turn every few cells, unguided jumps lose to the search of chambers. */
static bool is_winding(const mz_query *query) {
    const mz_index *index = query->index;
    return mz_has(&query->terrain->moves, MZ_CORRIDORS) && !index->hierarchy && !index->landmarks &&
           index->jumps->corners.count > mazed_grid_size(&query->terrain->grid) / WINDING;
}

bool mz_run_indexed_jumps(mz_task *task) {
    const mz_query *query = task->query;
    if (!query->index->jumps || task->goals.border || !has_few_ends(task) || is_winding(query))
        return false;
    bool worth_it = mazed_grid_size(&query->terrain->grid) <= MZ_THRESHOLD(VAST_GRID);
    for (size_t i = 0; !worth_it && i < task->goals.cells.count; i++)
        worth_it = mz_open_ticks(query->journey.entry, task->goals.cells.items[i], 8) >=
                   (int64_t)(MZ_THRESHOLD(NEARBY) * (size_t)MZ_STRAIGHT);
    return worth_it && mz_route_one_by_one(task, find_indexed_route);
}

/* Returns the ticks of the route that it notes, or INFINITY. */
static double route_in_view(mz_task *task, const mz_view *view, const mz_jump_graph *graph,
                            mazed_cell end) {
    const mazed_rect rect = view->window.rect;
    mz_route route = {0};
    if (!find_route(task->query, graph, mz_cell(rect.top, rect.left), end, &route))
        return INFINITY;
    mz_arrive_by_route(task, end, route);
    return mz_even_ticks(task->query->terrain, &route);
}

/* The search does not notice the rim, but a route that passes it is longer by a known amount. */
static bool is_final(const mz_task *task, const mz_view *view, const double *ticks, uint32_t goal) {
    const mz_query *query = task->query;
    double best = mz_most_ticks(query->journey.max_cost);
    double least = INFINITY;
    for (size_t i = 0; i < task->goals.cells.count; i++) {
        if (task->goals.owners[i] == goal) {
            best = MZ_MIN(best, ticks[i]);
            least = MZ_MIN(
                least, (double)mz_open_ticks(query->journey.entry, task->goals.cells.items[i], 8));
        }
    }
    const double detour = 2 * view->window.margin * (MZ_DIAGONAL - MZ_STRAIGHT);
    return view->window.whole || mz_is_ruled_out(task, goal) ||
           best < (least + detour) * query->terrain->prices.least;
}

static mz_verdict search_view(mz_task *task, const mz_view *view) {
    const mz_jump_graph graph = MZ_BEST(mz_jump_graph_of, task->query->arena, &view->open, 8);
    if (mz_is_cluttered(&graph))
        return MZ_DECLINED;
    const mazed_cells ends = task->goals.cells;
    double ticks[MZ_FEW] = {0};
    for (size_t i = 0; i < ends.count; i++) {
        const bool repeated = i > 0 && mz_same_cell(ends.items[i], ends.items[i - 1]);
        ticks[i] = repeated ? ticks[i - 1] : route_in_view(task, view, &graph, ends.items[i]);
    }
    for (uint32_t goal = 0; goal < task->goals.count; goal++)
        if (!is_final(task, view, ticks, goal))
            return MZ_NEEDS_MORE;
    return MZ_ANSWERED;
}

/*
 * Without diagonals, bit tiles are quicker than making the graph. Where only the nearest goals are
 * wanted, the view need not hold the others.
 */
bool mz_run_jump_points(mz_task *task) {
    if ((task->traits & MZ_STRAIGHT_ONLY) || task->wanted < task->goals.count)
        return false;
    const mazed_rect ends = mz_bounds_of(task->goals.cells);
    const mazed_cell corners[] = {task->query->journey.entry, mz_cell(ends.top, ends.left),
                                  mz_cell(ends.top + ends.rows - 1, ends.left + ends.cols - 1)};
    return mz_search_views_around(task, mz_bounds_of((mazed_cells){corners, 3}), search_view);
}

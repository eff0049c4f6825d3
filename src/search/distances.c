#include "mazed/distances.h"

#include "grid/cost.h"
#include "search/dijkstra.h"

#include <math.h>

typedef struct {
    mazed_workspace *workspace;
    const mazed_terrain *terrain;
    const mazed_distances_query *query;
    mazed_distances *result;
    const mz_field *field;
} distances_job;

static bool attempt(const mz_board *board, void *context) {
    distances_job *job = context;
    const mazed_distances_query *query = job->query;
    const mz_field_plan plan = {
        .sources = query->to_exits ? mz_board_exits(board, query->exits, NULL)
                                   : (mazed_cells){&query->entry, 1},
        .backward = query->to_exits,
        .enough_ticks = query->max_cost * MZ_WRITTEN_APART * MZ_STRAIGHT,
    };
    job->field = MZ_BEST(mz_search_field, board, &plan, NULL);
    return job->field;
}

/* Turns ticks into costs in place, and drops those that are past the limit as written. */
static void convert_costs(const distances_job *job) {
    const mazed_rect rect = job->field->rect;
    const double max_cost = job->query->max_cost;
    const double surely_within = max_cost / MZ_WRITTEN_APART;
    double *costs = job->field->ticks;
    double highest = 0;
    size_t reached = 0;
    for (size_t i = 0; i < mz_area(rect); i++) {
        double cost = costs[i] / MZ_STRAIGHT;
        const bool finite = cost < INFINITY;
        if (MZ_UNLIKELY(finite & (cost > surely_within)) && mazed_round_cost(cost) > max_cost)
            cost = INFINITY;
        costs[i] = cost;
        reached += cost < INFINITY;
        const double counted = cost < INFINITY ? cost : 0;
        highest = MZ_MAX(highest, counted);
        if (i % 4096 == 0)
            mz_spend(job->workspace, 1024);
    }
    *job->result = (mazed_distances){.reached = reached, .window = rect, .costs = costs};
    if (reached == 0)
        return;

    const double nearly = highest / MZ_WRITTEN_APART;
    const double written = mazed_round_cost(highest);
    uint32_t first = 0;
    while (!((costs[first] >= nearly) & (costs[first] <= highest)) ||
           mazed_round_cost(costs[first]) != written)
        first++;
    job->result->farthest = mz_cell_in(rect, first);
    job->result->farthest_cost = written;
}

/* The search went against the flow, and each cell points to the one it was reached from. */
static const char *convert_flow(const mz_field *field) {
    char *flow = (char *)field->marks;
    for (size_t i = 0; i < mz_area(field->rect); i++) {
        const uint8_t mark = field->marks[i];
        const char letter = "DURLCZEQ********"[mark & (MZ_CAME_BY | MZ_SOURCE)];
        flow[i] = (char)(field->ticks[i] < INFINITY ? letter : '.');
    }
    return flow;
}

static void find_distances(void *context) {
    distances_job *job = context;
    const mazed_distances_query *query = job->query;
    const mazed_grid *grid = &job->terrain->grid;
    mz_require(query->max_cost >= 0 && (query->to_exits || !query->flow), MAZED_INVALID);
    const mazed_cell *entry = query->to_exits ? NULL : &query->entry;
    const mz_obstacles obstacles =
        mz_obstacles_of(job->workspace, job->terrain, query->blocked, entry);

    mazed_rect core = mz_whole(grid);
    if (entry || !query->exits.border) {
        const mazed_cells sources = entry ? (mazed_cells){entry, 1} : query->exits.cells;
        mz_validate_cells(grid, sources);
        if (sources.count == 0)
            return;
        core = mz_bounds_of(sources);
    }
    mz_search_boards(job->workspace, &obstacles, core, attempt, job);
    convert_costs(job);
    if (query->flow)
        job->result->flow = convert_flow(job->field);
}

mazed_status mazed_find_distances(mazed_workspace *workspace, const mazed_terrain *terrain,
                                  const mazed_distances_query *query, mazed_distances *result) {
    *result = (mazed_distances){0};
    return mz_run(workspace, find_distances,
                  &(distances_job){workspace, terrain, query, result, NULL});
}

mazed_distances_query mazed_default_distances(mazed_cell entry) {
    return (mazed_distances_query){.entry = entry, .max_cost = INFINITY};
}

#include "search/dijkstra.h"

#include "grid/window.h"
#include "search/engines.h"

enum {
    /* A state costs about thrice what straight runs pay for a cell, so a failed try adds a tenth.
     */
    CELLS_PER_STATE_TRIED = 32,
    FEWEST_STATES_TRIED = 1 << 13,
};

/* Returns whether it came to an end. */
static bool search_for(mz_task *task, size_t most_taken) {
    const mazed_journey *journey = &task->query->journey;
    const mz_dijkstra_plan plan = {.graph = mz_query_graph(task->query),
                                   .sources = {&journey->entry, 1},
                                   .turn_ticks = task->options->turn_cost * MZ_STRAIGHT,
                                   .enough_ticks = mz_most_ticks(journey->max_cost),
                                   .most_taken = most_taken,
                                   .task = task};
    return MZ_BEST(mz_dijkstra, &plan).cut_from == INFINITY;
}

bool mz_run_dijkstra(mz_task *task) {
    return search_for(task, 0);
}

/* Straight runs spread evenly, so they come second where an estimate leads to the goal at once. */
bool mz_run_brief_dijkstra(mz_task *task) {
    if (task->goals.cells.count == 0)
        return false;
    mz_query *query = task->query;
    const mazed_cell ends[2] = {query->journey.entry, task->goals.cells.items[0]};
    const mz_window around =
        mz_window_around(&query->terrain->grid, mz_bounds_of((mazed_cells){ends, 2}));
    const mz_mark mark = mz_arena_mark(query->arena);
    if (search_for(task, 1 + MZ_THRESHOLD(FEWEST_STATES_TRIED) +
                             mz_area(around.rect) / CELLS_PER_STATE_TRIED))
        return true;
    mz_arena_release(query->arena, mark);
    return false;
}

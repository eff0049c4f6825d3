#include "search/dijkstra.h"

#include "search/engines.h"

bool mz_run_dijkstra(mz_task *task) {
    const mazed_journey *journey = &task->query->journey;
    MZ_BEST(mz_dijkstra, &(mz_dijkstra_plan){.graph = mz_query_graph(task->query),
                                             .sources = {&journey->entry, 1},
                                             .turn_ticks = task->options->turn_cost * MZ_STRAIGHT,
                                             .enough_ticks = mz_most_ticks(journey->max_cost),
                                             .task = task});
    return true;
}

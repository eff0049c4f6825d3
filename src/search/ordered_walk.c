#include "search/ordered_walk.h"

#include "search/engines.h"

bool mz_run_ordered_walk(mz_task *task) {
    const mazed_journey *journey = &task->query->journey;
    const size_t max_trace = task->options->max_trace;
    /* A trace covers all that can be reached unless every exit turns up. */
    const bool exhaustive = max_trace && task->goals.left_out;
    const mz_walk_plan plan = {.graph = mz_query_graph(task->query),
                               .order = task->options->order,
                               .directions = journey->directions,
                               .task = task,
                               .exhaustive = exhaustive,
                               .max_trace = max_trace,
                               .traced_goals = max_trace ? journey->max_paths : 0};
    const mz_walk_log log = MZ_BEST(mz_walk, &plan);
    mz_task_use_tree(task, log.tree);
    task->trace = (mazed_trace){log.cells.items, log.parents.items, log.visits};
    return true;
}

/* Greedy best-first search. */
#include "search/reachability.h"

#include "search/heap.h"

#include <string.h>

enum {
    CELLS_PER_VISIT = 64,   /* so that giving up wastes a small part of a search of everything */
    EFFORT_PER_VISIT = 512, /* in cells of a bit plane */
};

typedef struct {
    mz_task *task;
    mz_graph *graph;
    mazed_cell aim;
    mz_heap frontier;
    uint8_t *seen;
    uint32_t pages, capacity; /* of the graph, that `seen` is ready for */
} pursuit;

/* Returns false when no goal is pending. */
static bool aim_at_nearest(pursuit *run) {
    const mz_task *task = run->task;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < task->goals.cells.count; i++) {
        const mazed_cell cell = task->goals.cells.items[i];
        const int64_t distance = mz_squared_distance(&run->graph->moves->lattice,
                                                     task->query->journey.entry, mz_rect_at(cell));
        if (distance < least && mz_is_pending(task, task->goals.owners[i])) {
            least = distance;
            run->aim = cell;
        }
    }
    return least < INT64_MAX;
}

static void discover(pursuit *run, uint32_t node) {
    const mz_graph *graph = run->graph;
    if (!run->seen || run->capacity != graph->capacity)
        run->seen = mz_graph_moved(graph, run->seen, run->pages, 1);
    run->capacity = graph->capacity;
    for (; run->pages < graph->page_count; run->pages++)
        memset(run->seen + (size_t)run->pages * MZ_PAGE_NODES, false, MZ_PAGE_NODES);
    if (run->seen[node])
        return;
    run->seen[node] = true;
    const int64_t distance =
        mz_squared_distance(&graph->moves->lattice, mz_cell_of(graph, node), mz_rect_at(run->aim));
    mz_heap_push(graph->arena, &run->frontier, (double)distance, node);
}

/* MZ_UNREACHABLE says only that some goal has been ruled out, which may be the aim. */
static mz_reach pursue(pursuit *run, size_t *visits) {
    mz_task *task = run->task;
    const size_t most = mazed_grid_size(&task->query->terrain->grid) / CELLS_PER_VISIT;
    const size_t ruled_out = task->ruled_out;
    discover(run, mz_open_node(run->graph, task->query->journey.entry));
    while (run->frontier.count) {
        const mz_keyed next = mz_heap_pop(&run->frontier);
        if (next.key == 0)
            return MZ_REACHABLE;
        mz_rule_out_boxed_goals(task, ++*visits * EFFORT_PER_VISIT);
        if (task->ruled_out > ruled_out)
            return MZ_UNREACHABLE;
        if (*visits > most)
            break;
        if (!mz_is_resolved(run->graph, next.item))
            mz_resolve(run->graph, next.item);
        uint32_t untried = mz_moves_from(run->graph, next.item);
        for (mz_step step;
             (step = mz_next_step(run->graph, next.item, &untried)).node != MZ_NO_NODE;)
            discover(run, step.node);
        mz_spend(task->query->workspace, 16);
    }
    return MZ_UNDECIDED;
}

mz_reach mz_reach_another_goal(mz_task *task) {
    mz_query *query = task->query;
    const mz_mark mark = mz_arena_mark(query->arena);
    const size_t wanted = task->wanted;
    task->wanted = SIZE_MAX;
    mz_reach reach = MZ_UNREACHABLE;
    for (size_t visits = 0; reach == MZ_UNREACHABLE;) {
        pursuit run = {
            task,
            mz_graph_new(&query->obstacles, NULL, (mazed_cells){&query->journey.entry, 1}, false),
            .aim = {0}};
        if (!aim_at_nearest(&run))
            break;
        reach = pursue(&run, &visits);
        mz_arena_release(query->arena, mark);
    }
    task->wanted = wanted;
    return reach;
}

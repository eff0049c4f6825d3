#include "search/task.h"

#include "search/index/index.h"
#include "search/ordered_walk.h"

#include <stdlib.h>

enum { PENDING, FOUND, RULED_OUT };

enum {
    EFFORT_PER_VISIT = 4096, /* a visit costs up to 200 cells of a plane, so probes add 5% */
    FEWEST_VISITS = 32,
    PROBE_GROWTH = 4,
};

mz_task mz_task_of(mz_query *query, const mazed_paths_query *options, mz_goals goals,
                   size_t wanted) {
    const size_t ends = goals.border ? SIZE_MAX : goals.cells.count;
    const bool needs_probes = ends <= (size_t)MZ_FEW * MZ_FEW && !mz_knows_reach(query);
    return (mz_task){
        .query = query,
        .options = options,
        .goals = goals,
        .traits = query->terrain->moves.traits |
                  mz_trait_if(options->order == MAZED_ANY_ORDER, MZ_CHEAPEST) |
                  mz_trait_if(options->order != MAZED_ANY_ORDER, MZ_IN_ORDER) |
                  (options->turn_cost == 0 ? MZ_FREE_TURNS : MZ_COSTLY_TURNS) |
                  mz_trait_if(ends == 1, MZ_ONE_END) | mz_trait_if(ends <= MZ_FEW, MZ_FEW_ENDS),
        .wanted = wanted,
        .standings = goals.border ? NULL : MZ_ZEROED(query->arena, uint8_t, goals.count),
        .next_probe = needs_probes ? MZ_THRESHOLD(EFFORT_PER_VISIT * FEWEST_VISITS) : SIZE_MAX,
    };
}

static void forget_found_goals(mz_task *task) {
    for (size_t goal = 0; task->found && task->standings && goal < task->goals.count; goal++)
        task->standings[goal] = task->standings[goal] == FOUND ? PENDING : task->standings[goal];
    task->found = 0;
}

void mz_task_restart(mz_task *task) {
    forget_found_goals(task);
    task->arrivals = (mz_arrivals){0};
    task->retrace = NULL;
    task->tree = NULL;
}

/* Marks one more of the goals that hold a cell as found, from index `*i` of their cells on. */
static bool find_goal_at(mz_task *task, mazed_cell cell, size_t *i) {
    const mz_goals *goals = &task->goals;
    for (*i = mz_next_within(goals->cells, mz_rect_at(cell), *i);
         *i < goals->cells.count && mz_same_cell(goals->cells.items[*i], cell); ++*i) {
        uint8_t *standing = &task->standings[goals->owners[*i]];
        if (*standing == PENDING) {
            *standing = FOUND;
            task->found++;
            return true;
        }
    }
    return false;
}

void mz_arrive(mz_task *task, mz_arrival arrival) {
    arrival.exit = arrival.end;
    MZ_PUSH(task->query->arena, task->arrivals, arrival);
    task->found += task->goals.border;
    for (size_t i = 0; find_goal_at(task, arrival.end, &i);)
        continue;
}

static void retrace_in_tree(const void *tree, const mz_arrival *arrival, mz_arena *arena,
                            mz_route *route) {
    mz_retrace(tree, arrival->state, arena, route);
}

void mz_task_use_tree(mz_task *task, const mz_tree *tree) {
    task->retrace = retrace_in_tree;
    task->context = task->tree = tree;
}

const mz_route *mz_route_of(const mz_task *task, const mz_arrival *arrival, mz_route *room) {
    if (!task->retrace)
        return &arrival->route;
    room->count = 0;
    task->retrace(task->context, arrival, task->query->arena, room);
    mz_route_reverse(room);
    mz_spend(task->query->workspace, mz_route_steps(room));
    return room;
}

bool mz_is_pending(const mz_task *task, uint32_t goal) {
    return task->standings[goal] == PENDING;
}

bool mz_is_ruled_out(const mz_task *task, uint32_t goal) {
    return task->standings[goal] == RULED_OUT;
}

static bool is_boxed_in(const mz_task *task, uint32_t goal, size_t visits) {
    mz_query *query = task->query;
    const mz_mark mark = mz_arena_mark(query->arena);
    mz_cell_list cells = {0};
    for (size_t i = 0; i < task->goals.cells.count; i++)
        if (task->goals.owners[i] == goal)
            MZ_PUSH(query->arena, cells, task->goals.cells.items[i]);
    const mazed_cells starts = {cells.items, cells.count};
    const mz_walk_plan plan = {.graph = mz_graph_new(&query->obstacles, NULL, starts, true),
                               .order = MAZED_DFS_STACK,
                               .directions = MAZED_DEFAULT_DIRECTIONS,
                               .most_visits = visits};
    const mz_walk_log log = MZ_BEST(mz_walk, &plan);
    const bool boxed = log.visits < visits && !mz_was_reached(log.tree, query->journey.entry);
    mz_arena_release(query->arena, mark);
    return boxed;
}

void mz_rule_out_boxed_goals(mz_task *task, size_t effort) {
    if (effort < task->next_probe || mz_task_is_done(task))
        return;
    task->next_probe = effort * PROBE_GROWTH;
    const size_t pending = task->goals.count - task->found - task->ruled_out;
    const size_t visits = effort / MZ_MAX(MZ_THRESHOLD(EFFORT_PER_VISIT), 1) / pending;
    for (uint32_t goal = 0; visits >= FEWEST_VISITS && goal < task->goals.count; goal++) {
        if (task->standings[goal] == PENDING && is_boxed_in(task, goal, visits)) {
            task->standings[goal] = RULED_OUT;
            task->ruled_out++;
        }
    }
}

int mz_compare_arrivals(const void *a, const void *b) {
    const mz_arrival *one = a;
    const mz_arrival *other = b;
    const int order = MZ_COMPARE(one->cost, other->cost);
    return order ? order : mz_compare_cells(&one->exit, &other->exit);
}

static void sort_arrivals(mz_task *task) {
    if (task->arrivals.count > 1 && (task->traits & MZ_CHEAPEST))
        qsort(task->arrivals.items, task->arrivals.count, sizeof(mz_arrival), mz_compare_arrivals);
}

void mz_match_arrivals(mz_task *task) {
    const mz_goals *goals = &task->goals;
    sort_arrivals(task);
    if (goals->border)
        return;
    const mz_arrivals all = task->arrivals;
    forget_found_goals(task);
    task->arrivals = (mz_arrivals){0};
    bool renamed = false;
    for (mz_arrival *arrival = all.items; arrival != MZ_END(all); arrival++) {
        for (size_t i = 0; find_goal_at(task, arrival->end, &i);) {
            arrival->exit = goals->exits ? goals->exits[goals->owners[i]] : arrival->end;
            renamed |= !mz_same_cell(arrival->exit, arrival->end);
            MZ_PUSH(task->query->arena, task->arrivals, *arrival);
        }
        mz_spend(task->query->workspace, 8);
    }
    if (renamed)
        sort_arrivals(task);
}

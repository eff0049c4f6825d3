#include "mazed/paths.h"

#include "search/closest.h"
#include "search/delivery.h"
#include "search/engines.h"
#include "search/index/index.h"
#include "search/reachability.h"

#include <stdlib.h>

enum { WORTH_A_PURSUIT = 1 << 16 }; /* cells; fewer are searched through in a millisecond */

typedef struct {
    mz_query query;
    const mazed_paths_query *options;
} paths_job;

/* Leaves the task with one arrival for each goal that it came to, in the order of the reply. */
static void solve(mz_delivery *delivery) {
    mz_task *task = delivery->task;
    if (task->goals.count > 0 || task->options->max_trace > 0)
        mz_run_engine(task);
    mz_match_arrivals(task);
    mz_drop_dear_arrivals(delivery);
}

/*
 * One goal more than is delivered shows that the list is truncated. The index may know of it, or on
 * a large grid any way to it may be found; otherwise it is searched for like the rest.
 */
static void solve_for_exits(paths_job *job, mz_delivery *delivery, bool door_middles) {
    mz_query *query = &job->query;
    mz_task *task = delivery->task;
    const mz_goals goals = mz_goals_of(query, job->options->within, door_middles);
    const size_t max_paths = query->journey.max_paths;
    const bool has_more = !goals.border && goals.count > max_paths && !query->journey.has_max_cost;
    const bool may_pursue = has_more && !query->in_order &&
                            mazed_grid_size(&query->terrain->grid) >= MZ_THRESHOLD(WORTH_A_PURSUIT);
    query->result->truncated = has_more && mz_knows_reach(query);
    *task = mz_task_of(query, job->options, goals,
                       max_paths + !(query->result->truncated || may_pursue));
    const mz_mark mark = mz_arena_mark(query->arena);
    solve(delivery);
    if (query->result->truncated || !may_pursue || task->arrivals.count != max_paths)
        return;
    const mz_reach reach = mz_reach_another_goal(task);
    query->result->truncated = reach == MZ_REACHABLE;
    if (reach == MZ_UNDECIDED) {
        mz_task_restart(task);
        mz_arena_release(query->arena, mark);
        task->wanted++;
        solve(delivery);
    }
}

/* The trace ends with the last path delivered, if the list goes on past it. */
static void keep_trace(const mz_task *task) {
    const mazed_journey *journey = &task->query->journey;
    const size_t found = task->arrivals.count;
    mazed_trace trace = task->trace;
    const bool cuts_partial =
        task->options->closest && found == journey->max_paths && found < journey->exits.cells.count;
    if (found > journey->max_paths || cuts_partial)
        trace.count = task->arrivals.items[journey->max_paths - 1].visits;
    mz_require(trace.count <= task->options->max_trace, MAZED_TOO_LARGE);
    task->query->result->trace = trace;
}

/* For clicks on walls, an ordinary search to the cells around them mostly does. */
static bool deliver_beside(mz_query *query, const mazed_paths_query *options, mazed_cells missed) {
    if (missed.count > MZ_FEW)
        return false;
    mz_task task = mz_task_of(query, options, mz_goals_beside(query, missed), missed.count);
    mz_delivery delivery = {.task = &task, .partial = true};
    if (task.goals.count < missed.count)
        return false;
    solve(&delivery);
    if (task.arrivals.count < missed.count)
        return false;
    mz_deliver_arrivals(&delivery);
    return true;
}

/* Keeps only as many as can be delivered, and one more, however many exits were missed. */
static void deliver_closest(mz_query *query, const mazed_paths_query *options, mazed_cells missed) {
    const mazed_journey *journey = &query->journey;
    const mz_costs costs =
        MZ_BEST(mz_dijkstra, &(mz_dijkstra_plan){.graph = mz_query_graph(query),
                                                 .sources = {&journey->entry, 1},
                                                 .turn_ticks = options->turn_cost * MZ_STRAIGHT,
                                                 .enough_ticks = mz_most_ticks(journey->max_cost)});
    const mazed_cell *ends = mz_closest_reached(&costs, journey->max_cost, missed);
    const size_t wanted = MZ_MIN(journey->max_paths - query->delivered + 1, missed.count);
    mz_arrival *best = MZ_NEW(query->arena, mz_arrival, 2 * wanted);
    double too_dear = INFINITY;
    for (size_t i = 0, count = 0; i < missed.count; i++) {
        const uint32_t state = mz_best_state(&costs, mz_node_at(costs.tree->graph, ends[i]));
        const double cost = mazed_round_cost(costs.ticks[state] / MZ_STRAIGHT);
        if (cost < too_dear)
            best[count++] =
                (mz_arrival){.end = ends[i], .exit = missed.items[i], .state = state, .cost = cost};
        if (count == 2 * wanted || i + 1 == missed.count) {
            qsort(best, count, sizeof *best, mz_compare_arrivals);
            count = wanted;
            too_dear = best[wanted - 1].cost;
        }
        mz_spend(query->workspace, 8);
    }
    mz_task task = mz_task_of(query, options, (mz_goals){0}, 0);
    task.arrivals = (mz_arrivals){best, wanted, wanted};
    mz_task_use_tree(&task, costs.tree);
    mz_deliver_arrivals(&(mz_delivery){.task = &task, .partial = true});
}

static void account_for_missed_exits(paths_job *job, mz_arrivals arrivals) {
    mz_query *query = &job->query;
    mazed_cell *reached = MZ_NEW(query->arena, mazed_cell, arrivals.count);
    for (size_t i = 0; i < arrivals.count; i++)
        reached[i] = arrivals.items[i].exit;
    const mazed_cells missed = mz_missed_exits(
        query, mz_sorted_cells(query->arena, (mazed_cells){reached, arrivals.count}));
    const mazed_paths_query cheapest = {.turn_cost = job->options->turn_cost,
                                        .smooth = job->options->smooth};
    query->in_order = false;
    if (!job->options->closest)
        mz_report_unreachable(query, missed);
    else if (!deliver_beside(query, &cheapest, missed))
        deliver_closest(query, &cheapest, missed);
}

static bool can_centre(const paths_job *job) {
    const mz_moves *moves = &job->query.terrain->moves;
    return job->options->centred && mz_has(moves, MZ_PLAIN | MZ_UNIFORM) &&
           !mz_has(moves, MZ_CORRIDORS) && job->options->order == MAZED_ANY_ORDER &&
           job->options->turn_cost == 0 && !job->query.journey.has_max_cost;
}

static void validate(const mazed_paths_query *options, const mazed_terrain *terrain) {
    const bool ordered = options->order != MAZED_ANY_ORDER;
    mz_require((unsigned)options->order <= MAZED_DFS_STACK && options->turn_cost >= 0 &&
                   options->turn_cost <= (ordered ? 0 : MAZED_MAX_PRICE) &&
                   (ordered || options->max_trace == 0) && options->within >= 0 &&
                   (!options->smooth || mz_has(&terrain->moves, MZ_SQUARE)),
               MAZED_INVALID);
}

static void find_paths(void *context) {
    paths_job *job = context;
    mz_query *query = &job->query;
    validate(job->options, query->terrain);
    mz_query_begin(query, &job->options->journey);
    query->in_order = job->options->order != MAZED_ANY_ORDER;

    const bool centres = can_centre(job);
    mz_task task;
    mz_delivery delivery = {.task = &task};
    solve_for_exits(job, &delivery, centres);
    /* A door's middle may be out of reach though the door is not. */
    if (centres && query->journey.exits.doors && !query->result->truncated &&
        task.arrivals.count <
            MZ_MIN(task.goals.count + task.goals.left_out, query->journey.max_paths + 1))
        solve_for_exits(job, &delivery, false);
    if (centres)
        mz_centre_arrivals(&delivery);
    if (job->options->max_trace)
        keep_trace(&task);
    mz_deliver_arrivals(&delivery);
    if (!query->result->truncated && task.arrivals.count < query->journey.exits.cells.count)
        account_for_missed_exits(job, task.arrivals);
}

mazed_status mazed_find_paths(mazed_workspace *workspace, const mazed_terrain *terrain,
                              const mazed_paths_query *query, mazed_path_sink sink,
                              mazed_paths_result *result) {
    *result = (mazed_paths_result){0};
    paths_job job = {{.workspace = workspace, .terrain = terrain, .sink = sink, .result = result},
                     query};
    return mz_run(workspace, find_paths, &job);
}

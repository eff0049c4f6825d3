#include "search/engines.h"

#include "search/heap.h"
#include "search/jump_points.h"
#include "search/sidestep.h"

enum {
    EVEN_GROUND = MZ_CHEAPEST | MZ_UNIFORM | MZ_OCTILE,
    JUMPABLE = MZ_CHEAPEST | MZ_JUMPABLE | MZ_FREE_TURNS,
    EQUAL_STEPS = EVEN_GROUND | MZ_STRAIGHT_ONLY | MZ_LOCAL | MZ_THROUGH | MZ_FREE_TURNS,
};

static bool run_maze_bfs(mz_task *task) {
    return MZ_BEST(mz_run_maze_bfs, task);
}

static bool run_straight_runs(mz_task *task) {
    return MZ_BEST(mz_run_straight_runs, task);
}

const mz_engine mz_engines[] = {
    {"even_ground", MZ_CHEAPEST | MZ_MOSTLY_EVEN | MZ_OCTILE | MZ_LOCAL, mz_run_even_ground},
    {"indexed_jumps", JUMPABLE, mz_run_indexed_jumps},
    {"straight_line", EVEN_GROUND | MZ_PLAIN | MZ_FEW_ENDS, mz_run_straight_line},
    {"hex_line", MZ_CHEAPEST | MZ_UNIFORM | MZ_THROUGH | MZ_FREE_TURNS | MZ_ONE_END,
     mz_run_hex_line},
    {"jump_points", JUMPABLE | MZ_FEW_ENDS, mz_run_jump_points},
    {"maze_bfs", EQUAL_STEPS, run_maze_bfs},
    {"tile_bfs", EQUAL_STEPS, mz_run_tile_bfs},
    {"link_hops", MZ_CHEAPEST | MZ_SQUARE | MZ_THROUGH | MZ_FREE_TURNS | MZ_ONE_END,
     mz_run_link_hops},
    {"brief_dijkstra", MZ_CHEAPEST | MZ_COSTLY_TURNS, mz_run_brief_dijkstra},
    {"straight_runs", MZ_CHEAPEST | MZ_COSTLY_TURNS, run_straight_runs},
    {"dijkstra", MZ_CHEAPEST, mz_run_dijkstra},
    {"ordered_walk", MZ_IN_ORDER, mz_run_ordered_walk},
};

const size_t mz_engine_count = MZ_COUNT(mz_engines);
const mz_engine *mz_forced_engine;

uint32_t mz_take_engines_run(mazed_workspace *workspace) {
    const uint32_t run = workspace->engines_run;
    workspace->engines_run = 0;
    return run;
}

static bool try_engine(mz_task *task, const mz_engine *engine) {
    if ((task->traits & engine->needs) != engine->needs)
        return false;
    if (!engine->run(task)) {
        mz_task_restart(task);
        return false;
    }
    task->query->workspace->engines_run |= 1U << (engine - mz_engines);
    return true;
}

bool mz_run_engine_for(mz_task *task, unsigned trait) {
    for (const mz_engine *engine = mz_engines; engine < mz_engines + mz_engine_count; engine++)
        if ((engine->needs & trait) && try_engine(task, engine))
            return true;
    return false;
}

void mz_run_engine(mz_task *task) {
    if (mz_forced_engine && try_engine(task, mz_forced_engine))
        return;
    for (const mz_engine *engine = mz_engines; !try_engine(task, engine); engine++)
        assert(engine + 1 < mz_engines + mz_engine_count);
}

void mz_arrive_by_route(mz_task *task, mazed_cell end, mz_route route) {
    const mz_query *query = task->query;
    const double turns = route.count ? (double)(route.count - 1) : 0;
    const double cost =
        mz_even_ticks(query->terrain, &route) / MZ_STRAIGHT + turns * task->options->turn_cost;
    mz_arrive(task, (mz_arrival){.end = end, .cost = mazed_round_cost(cost), .route = route});
}

/* A route found without the blocked cells is still the best if it keeps clear of them. */
static bool get_clear(const mz_task *task, mz_route *route) {
    const mz_query *query = task->query;
    return mz_keeps_clear(&query->obstacles, query->journey.entry, route) ||
           ((task->traits & MZ_FREE_TURNS) &&
            mz_sidestep(&query->obstacles, query->journey.entry, route));
}

/* Ends are taken nearest first, until the goals wanted are found and no other can be as cheap. */
bool mz_route_one_by_one(mz_task *task,
                         bool (*find)(mz_task *task, mazed_cell end, mz_route *route)) {
    mz_query *query = task->query;
    const mazed_cell entry = query->journey.entry;
    const mazed_cells ends = task->goals.cells;
    mz_heap waiting = {0};
    for (uint32_t i = 0; i < ends.count; i++)
        if (i == 0 || !mz_same_cell(ends.items[i], ends.items[i - 1]))
            mz_heap_push(
                query->arena, &waiting,
                mz_unhindered_ticks(&query->terrain->moves, entry, mz_rect_at(ends.items[i])), i);
    double dearest = 0; /* of the routes that found a goal first */
    while (waiting.count) {
        const mz_keyed next = mz_heap_pop(&waiting);
        const bool done = mz_task_is_done(task);
        if (done && next.key * query->terrain->prices.least > mz_most_ticks(dearest))
            break;
        mz_route route = {0};
        if (!find(task, ends.items[next.item], &route) || !get_clear(task, &route))
            return false;
        mz_arrive_by_route(task, ends.items[next.item], route);
        if (!done)
            dearest = MZ_MAX(dearest, task->arrivals.items[task->arrivals.count - 1].cost);
    }
    return true;
}

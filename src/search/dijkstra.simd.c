/*
 * Dijkstra's algorithm over a bucket queue; A* when there is one goal. States go through in batches
 * (take, relax, queue) so that no step needs a branch that the processor would have to guess.
 */
#include "search/dijkstra.h"

#include "search/bucket_queue.h"

enum {
    BATCH = 64,
    AIMED_AT_LEAST = 1 << 15, /* states taken before A* may be given up */
    AIMED_SHARE = 12,         /* and this fraction of those around its two ends, too */
    AIMED_BUCKETS = 8,        /* to the cheapest step, since A*'s keys rise by less than that */
    EFFORT_PER_STATE = 128,   /* in cells of a bit plane */
};

typedef struct {
    uint32_t state;
    uint32_t came_by;
} improvement;

typedef MZ_LIST(uint32_t) state_list;

typedef struct {
    mazed_workspace *workspace;
    mz_dijkstra_plan plan;
    mz_graph *graph;
    mz_tree *tree;
    double *ticks;
    uint32_t pages, capacity; /* of the graph, that ticks and marks are ready for */
    mz_cell_list goal_cells;

    mazed_rect aim;
    double greed;    /* the price at which the way to the aim is estimated; 0 for no estimate */
    double shortcut; /* no estimate is above this, which is the least that a way by link costs */
    size_t futile_after;
    double enough; /* no key past this matters */
    bool satisfied;

    size_t taken;
    state_list level; /* reached for next to nothing, and taken in that order before the queue's */
    mz_buckets queue;
} search;

static void mark_node(const search *run, uint32_t node, uint8_t mark) {
    const int bits = run->tree->heading_bits;
    for (uint32_t state = node << bits; state < (node + 1) << bits; state++)
        run->tree->marks[state] |= mark;
}

static void catch_up_with_graph(search *run) {
    const mz_graph *graph = run->graph;
    const mz_task *task = run->plan.task;
    const size_t headings = (size_t)1 << run->tree->heading_bits;
    const size_t page_states = MZ_PAGE_NODES * headings;
    if (run->capacity != graph->capacity) {
        mz_require(graph->capacity * page_states < UINT32_MAX, MAZED_NO_MEMORY);
        run->ticks = mz_graph_moved(graph, run->ticks, run->pages, headings * sizeof(double));
        run->tree->marks = mz_graph_moved(graph, run->tree->marks, run->pages, headings);
        run->capacity = graph->capacity;
    }
    for (; run->pages < graph->page_count; run->pages++) {
        double *ticks = run->ticks + run->pages * page_states;
        for (size_t state = 0; state < page_states; state++)
            ticks[state] = INFINITY;
        memset(run->tree->marks + run->pages * page_states, 0, page_states);
        if (task)
            mz_goal_cells_in(task->query, &task->goals, mz_page_rect(graph, run->pages),
                             &run->goal_cells);
        for (size_t i = 0; i < run->goal_cells.count; i++)
            mark_node(run, mz_node_in(run->pages, run->goal_cells.items[i]), MZ_GOAL);
        mz_spend(run->workspace, page_states / 4);
    }
}

static inline double cheapest_step(const search *run) {
    return (run->plan.in_steps ? 1 : run->graph->prices->least_paid) * MZ_STRAIGHT;
}

static inline double estimate(const search *run, uint32_t state) {
    const mazed_cell cell = mz_cell_of(run->graph, state >> run->tree->heading_bits);
    const double rest = run->greed * mz_unhindered_ticks(run->graph->moves, cell, run->aim);
    return run->ticks[state] + MZ_MIN(rest, run->shortcut);
}

static inline void set_way_back(const search *run, uint32_t state, uint32_t came_by) {
    uint8_t *mark = &run->tree->marks[state];
    *mark = (uint8_t)((*mark & ~(unsigned)(MZ_CAME_BY | MZ_CAME_BY_LINK)) | MZ_SEEN | came_by);
}

/* Free ground is crossed breadth first, since the queue's order would wander all over it. */
static inline void enqueue(search *run, uint32_t state) {
    const double key = run->greed > 0 ? estimate(run, state) : run->ticks[state];
    if (run->graph->prices->least == 0 && key < run->queue.floor + run->queue.width)
        MZ_PUSH(run->graph->arena, run->level, state);
    else
        mz_buckets_push(&run->queue, key, state);
}

/* A link has no heading: it is taken from any, and leaves the next turn free. */
static void relax_links(search *run, uint32_t state) {
    const int bits = run->tree->heading_bits;
    uint32_t untried = MZ_LINKED;
    for (;;) {
        const mz_step step = mz_next_link(run->graph, state >> bits, &untried);
        catch_up_with_graph(run);
        if (step.node == MZ_NO_NODE)
            return;
        const double offer =
            run->ticks[state] + (run->plan.in_steps ? MZ_STRAIGHT : mz_ticks_of(run->graph, step));
        for (uint32_t next = step.node << bits; next < (step.node + 1) << bits; next++) {
            if (offer >= run->ticks[next])
                continue;
            run->ticks[next] = offer;
            set_way_back(run, next, MZ_CAME_BY_LINK | (state & ((1U << bits) - 1)));
            mz_note_link(run->tree, next, step.move);
            enqueue(run, next);
        }
        mz_spend(run->workspace, 8);
    }
}

/* Sees to a goal, to links and to offsets not known yet. Returns whether to go on from the state.
 */
static bool attend_to(search *run, uint32_t state) {
    mz_task *task = run->plan.task;
    const uint32_t node = state >> run->tree->heading_bits;
    const uint8_t mark = run->tree->marks[state];
    if ((mark & (MZ_GOAL | MZ_NOTED)) == MZ_GOAL) {
        mark_node(run, node, MZ_NOTED);
        mz_arrive(task, (mz_arrival){.end = mz_cell_of(run->graph, node)});
    }
    if ((mark & MZ_GOAL) && task->goals.border)
        return false;
    if (!mz_is_resolved(run->graph, node)) {
        mz_resolve(run->graph, node);
        catch_up_with_graph(run);
    }
    if (run->graph->ways[node] & MZ_LINKED)
        relax_links(run, state);
    return true;
}

/* The two commonest cases get code of their own. Both are Dijkstra's without turns or free cells.
 */
typedef enum { EQUAL_PRICES, FORWARD_BYTES, ANYTHING } variant;

/* Keeps the states that have improved since they were last taken, and that a walk goes on from. */
MZ_SPECIALIZED size_t sift(search *run, uint32_t *states, size_t count, variant kind) {
    const int bits = kind == ANYTHING ? run->tree->heading_bits : 0;
    const mz_graph *graph = run->graph;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t state = states[kept] = states[i];
        const uint32_t node = state >> bits;
        const unsigned ways = graph->ways[node];
        const unsigned resolved = graph->pages[node / MZ_PAGE_NODES].resolved;
        const uint8_t mark = run->tree->marks[state];
        bool goes_on = mark & MZ_SEEN;
        __builtin_prefetch(run->ticks + state);
        __builtin_prefetch(run->ticks + state - (MZ_PAGE_SIDE << bits));
        __builtin_prefetch(run->ticks + state + (MZ_PAGE_SIDE << bits));
        run->tree->marks[state] = mark & (uint8_t)~MZ_SEEN;
        if (MZ_UNLIKELY((mark & MZ_GOAL) | (ways & MZ_LINKED) |
                        (~resolved >> (ways >> MZ_CLASS_SHIFT) & 1)))
            goes_on = goes_on && attend_to(run, state);
        if (kind == ANYTHING && run->satisfied && run->greed > 0)
            goes_on = goes_on && estimate(run, state) < run->enough;
        kept += goes_on;
    }
    return kept;
}

/* A move that cannot be made leads back to the state itself, which it never improves. */
MZ_SPECIALIZED size_t relax(const search *run, const uint32_t *states, size_t count,
                            improvement *improved, int directions, variant kind) {
    mz_graph graph = *run->graph;
    graph.codes.wide &= kind == ANYTHING;
    const double *prices = graph.prices->by_code;
    const double equal_price = run->plan.in_steps ? 1 : graph.prices->least;
    const bool equal =
        kind == EQUAL_PRICES || (kind == ANYTHING && (run->plan.in_steps || !graph.codes.codes));
    const double diagonal = run->plan.in_steps ? MZ_STRAIGHT : graph.moves->diagonal_ticks;
    const bool backward = kind == ANYTHING && graph.reversed;
    const int bits = kind == ANYTHING ? run->tree->heading_bits : 0;
    double *ticks = run->ticks;
    improvement *out = improved;
    for (size_t i = 0; i < count; i++) {
        const uint32_t node = states[i] >> bits;
        const uint32_t heading = states[i] - (node << bits);
        const uint32_t ways = graph.ways[node];
        const uint32_t *offsets = mz_offsets_of(&graph, node);
        const double so_far = ticks[states[i]];
#pragma GCC unroll 8
        for (int direction = 0; direction < directions; direction++) {
            const uint32_t allowed = -(ways >> direction & 1);
            const uint32_t to = node + (offsets[direction] & allowed);
            const uint32_t facing = bits ? (allowed ? (uint32_t)direction : heading) : 0;
            const uint32_t next = to << bits | facing;
            const double price =
                equal ? equal_price : prices[mazed_grid_code(&graph.codes, backward ? node : to)];
            double offer = so_far + price * (mz_is_diagonal(direction) ? diagonal : MZ_STRAIGHT);
            if (bits)
                offer += run->plan.turn_ticks * (facing != heading);
            const double known = ticks[next];
            ticks[next] = MZ_MIN(offer, known);
            *out = (improvement){next, bits ? heading : (uint32_t)direction};
            out += offer < known;
        }
    }
    return (size_t)(out - improved);
}

/* Takes a batch from the level, of which `*done` are taken, or else from the current bucket. */
static inline size_t take_level_first(search *run, size_t *done, uint32_t states[BATCH]) {
    const size_t count = MZ_MIN(run->level.count - *done, BATCH);
    if (count == 0) {
        run->level.count = *done = 0;
        return mz_buckets_take(&run->queue, states, BATCH);
    }
    memcpy(states, run->level.items + *done, count * sizeof *states);
    *done += count;
    return count;
}

MZ_SPECIALIZED void drain_bucket(search *run, int directions, variant kind) {
    uint32_t states[BATCH];
    improvement improved[8 * BATCH + 1];
    for (size_t count, done = 0;
         (count = kind == ANYTHING ? take_level_first(run, &done, states)
                                   : mz_buckets_take(&run->queue, states, BATCH));) {
        mz_spend(run->workspace, 4 * count);
        run->taken += count;
        count = relax(run, states, sift(run, states, count, kind), improved, directions, kind);
        for (size_t i = 0; i < count; i++) {
            const uint32_t state = improved[i].state;
            set_way_back(run, state, improved[i].came_by);
            if (kind == ANYTHING)
                enqueue(run, state);
            else
                mz_buckets_push(&run->queue, run->ticks[state], state);
        }
    }
}

MZ_SPECIALIZED void drain(search *run, int directions) {
    const mz_graph *graph = run->graph;
    const bool plain = run->tree->heading_bits == 0 && run->greed == 0 && graph->prices->least > 0;
    if (plain && (run->plan.in_steps || !graph->codes.codes))
        drain_bucket(run, directions, EQUAL_PRICES);
    else if (plain && !graph->reversed && !graph->codes.wide)
        drain_bucket(run, directions, FORWARD_BYTES);
    else
        drain_bucket(run, directions, ANYTHING);
}

static double ticks_at(const search *run, mazed_cell cell) {
    return mz_ticks_at(&(mz_costs){.tree = run->tree, .ticks = run->ticks}, cell);
}

/* A lone end needs no taking: it is settled once no other way in can be cheaper. */
static bool awaits_one_end(const search *run) {
    return run->plan.task && (run->plan.task->traits & MZ_ONE_END) &&
           run->graph->moves->board.links.count == 0;
}

static void stop_once_satisfied(search *run) {
    mz_task *task = run->plan.task;
    mz_rule_out_boxed_goals(task, run->taken * EFFORT_PER_STATE);
    if (awaits_one_end(run) && !task->ruled_out) {
        /* Every way in pays the end's own price, which the estimate leaves out. */
        const mazed_cell end = task->goals.cells.items[0];
        const double surcharge = mz_price_at(task->query->terrain, end) - run->greed;
        const double known = ticks_at(run, end);
        run->satisfied = known < INFINITY;
        run->enough = MZ_MIN(known - surcharge * MZ_STRAIGHT, run->plan.enough_ticks);
    } else if (!run->satisfied && mz_task_is_done(task)) {
        double dearest = 0;
        for (size_t i = 0; i < task->arrivals.count; i++)
            dearest = MZ_MAX(dearest, ticks_at(run, task->arrivals.items[i].end));
        run->enough = MZ_MIN(run->enough, dearest * MZ_WRITTEN_APART);
        run->satisfied = true;
    }
}

/* An estimate that guides this badly is dropped: plain waves are kinder to the caches. */
static void stop_aiming_if_futile(search *run) {
    if (run->greed == 0 || run->satisfied || run->taken < run->futile_after)
        return;
    run->greed = 0;
    mz_buckets_start(&run->queue, run->graph->arena, 0, cheapest_step(run));
    for (uint32_t state = 0; state < mz_node_count(run->graph) << run->tree->heading_bits; state++)
        if (run->tree->marks[state] & MZ_SEEN)
            mz_buckets_push(&run->queue, run->ticks[state], state);
}

/*
 * Buckets as wide as the cheapest step are exact for Dijkstra. Over mixed prices, A*'s estimate is
 * held back by the width of one of its narrower buckets, so that each step leaves its bucket too.
 */
static void take_aim(search *run, const mz_task *task) {
    const mz_moves *moves = run->graph->moves;
    const bool even = mz_has(moves, MZ_UNIFORM) && run->plan.turn_ticks == 0;
    run->aim = mz_bounds_of(task->goals.cells);
    run->greed = run->graph->prices->least * (even ? 1 : 1 - 1.0 / AIMED_BUCKETS);
    for (const mz_arc *arc = moves->arcs[0].items;
         arc < moves->arcs[0].items + moves->arcs[0].count; arc++)
        run->shortcut =
            MZ_MIN(run->shortcut,
                   arc->ticks + run->greed * mz_unhindered_ticks(moves, arc->other, run->aim));

    const mazed_cell ends[2] = {run->plan.sources.items[0], task->goals.cells.items[0]};
    const mz_window around =
        mz_window_around(&task->query->terrain->grid, mz_bounds_of((mazed_cells){ends, 2}));
    run->futile_after = MZ_MAX((mz_area(around.rect) << run->tree->heading_bits) / AIMED_SHARE,
                               MZ_THRESHOLD(AIMED_AT_LEAST));
}

static void start(search *run) {
    if (run->plan.task && run->plan.task->goals.count == 1)
        take_aim(run, run->plan.task);
    mz_buckets_start(&run->queue, run->graph->arena, 0,
                     cheapest_step(run) / (run->greed > 0 ? AIMED_BUCKETS : 1));
    const int bits = run->tree->heading_bits;
    catch_up_with_graph(run);
    for (size_t i = 0; i < run->plan.sources.count; i++) {
        const uint32_t node = mz_open_node(run->graph, run->plan.sources.items[i]);
        catch_up_with_graph(run);
        if (node == MZ_NO_NODE || !(run->graph->ways[node] & MZ_OPEN))
            continue;
        mark_node(run, node, MZ_SOURCE | MZ_SEEN);
        for (uint32_t state = node << bits; state < (node + 1) << bits; state++) {
            run->ticks[state] = 0;
            mz_buckets_push(&run->queue, 0, state);
        }
        mz_spend(run->workspace, 4);
    }
}

static void complete_arrivals(const search *run, const mz_costs *costs) {
    mz_task *task = run->plan.task;
    mz_task_use_tree(task, run->tree);
    if (awaits_one_end(run) && run->satisfied && task->arrivals.count == 0 && !task->ruled_out)
        mz_arrive(task, (mz_arrival){.end = task->goals.cells.items[0]});
    for (size_t i = 0; i < task->arrivals.count; i++) {
        mz_arrival *arrival = &task->arrivals.items[i];
        arrival->state = mz_best_state(costs, mz_node_at(run->graph, arrival->end));
        arrival->cost = mazed_round_cost(run->ticks[arrival->state] / MZ_STRAIGHT);
    }
}

mz_costs MZ_KERNEL(mz_dijkstra)(const mz_dijkstra_plan *plan) {
    mz_graph *graph = plan->graph;
    const int directions = mz_direction_count(graph->moves);
    assert(!graph->reversed || plan->turn_ticks == 0);
    search run = {
        .workspace = graph->obstacles->workspace,
        .plan = *plan,
        .graph = graph,
        .tree = mz_tree_new(graph, plan->turn_ticks > 0 ? mz_lowest_bit((unsigned)directions) : 0),
        .shortcut = INFINITY,
        .enough = plan->enough_ticks,
    };
    start(&run);
    double cut_from = INFINITY;
    while (mz_buckets_advance(&run.queue) && run.queue.floor <= run.enough) {
        if (plan->most_taken && run.taken >= plan->most_taken) {
            cut_from = run.queue.floor;
            break;
        }
        if (directions == 8)
            drain(&run, 8);
        else
            drain(&run, 4);
        if (plan->task)
            stop_once_satisfied(&run);
        stop_aiming_if_futile(&run);
    }
    const mz_costs costs = {run.tree, run.ticks, cut_from};
    if (plan->task)
        complete_arrivals(&run, &costs);
    return costs;
}

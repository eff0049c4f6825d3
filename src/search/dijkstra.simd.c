/*
 * Dijkstra's algorithm over a bucket queue; A* when there is one goal. States go through in batches
 * (take, relax, queue) so that no step needs a branch that the processor would have to guess.
 */
#include "search/dijkstra.h"

#include "search/aim.h"
#include "search/bucket_queue.h"
#include "search/index/landmark_bound.h"

enum {
    BATCH = 64,
    EFFORT_PER_STATE = 128, /* in cells of a bit plane */
};

/* The states that a batch has improved, and the marks of how. */
typedef struct {
    uint32_t states[8 * BATCH + 1];
    uint32_t came_by[8 * BATCH + 1];
} improvements;

typedef MZ_LIST(uint32_t) state_list;

typedef struct {
    mazed_workspace *workspace;
    mz_dijkstra_plan plan;
    mz_graph *graph;
    mz_tree *tree;
    double *ticks;

    bool aims;
    mz_aim aim;
    double known;  /* the cheapest way to the goal aimed at, so far */
    double enough; /* no key past this matters */
    bool satisfied;
    size_t arrivals_seen;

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
    const size_t headings = (size_t)1 << run->tree->heading_bits;
    const uint32_t ready = run->tree->pages;
    const bool has_grown = run->tree->capacity != graph->capacity;
    mz_tree_catch_up(run->tree);
    if (has_grown || !run->ticks)
        run->ticks = mz_graph_moved(graph, run->ticks, ready, headings * sizeof(double));
    const size_t first = ready * headings * MZ_PAGE_NODES;
    const size_t end = mz_node_count(graph) * headings;
    for (size_t state = first; state < end; state++)
        run->ticks[state] = INFINITY;
    mz_spend(run->workspace, (end - first) / 4);
}

static inline double cheapest_step(const search *run) {
    return (run->plan.in_steps ? 1 : run->graph->prices->least_paid) * MZ_STRAIGHT;
}

static inline const uint16_t *lanes_of(const mz_landmarks *landmarks, const mz_graph *graph,
                                       uint32_t node) {
    const size_t place = graph->pages[node / MZ_PAGE_NODES].place;
    return landmarks->table +
           (place * MZ_PAGE_NODES + node % MZ_PAGE_NODES) * (size_t)landmarks->lanes;
}

static inline double landmark_bound(const search *run, uint32_t node) {
    return mz_landmark_bound(run->aim.landmarks, lanes_of(run->aim.landmarks, run->graph, node),
                             mz_node_price(run->graph, node), &run->aim.bearing);
}

static inline double key_of(const search *run, uint32_t state) {
    const uint32_t node = state >> run->tree->heading_bits;
    const mz_aim *aim = &run->aim;
    if (!run->aims || aim->landmarks)
        return run->ticks[state] + (run->aims ? landmark_bound(run, node) : 0);
    const double rest = aim->greed * mz_unhindered_ticks(run->graph->moves,
                                                         mz_cell_of(run->graph, node), aim->rect);
    return run->ticks[state] + MZ_MIN(rest, aim->shortcut);
}

static inline void set_way_back(uint8_t *mark, uint32_t came_by) {
    *mark = (uint8_t)((*mark & ~(unsigned)(MZ_CAME_BY | MZ_CAME_BY_LINK)) | MZ_SEEN | came_by);
}

/* Free ground is crossed breadth first, since the queue's order would wander all over it. */
static inline void enqueue(search *run, uint32_t state) {
    const double key = key_of(run, state);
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
            set_way_back(run->tree->marks + next, MZ_CAME_BY_LINK | (state & ((1U << bits) - 1)));
            mz_note_link(run->tree, next, step.move);
            enqueue(run, next);
        }
        mz_spend(run->workspace, 8);
    }
}

static void note_arrival(const search *run, uint32_t node) {
    if (!(run->tree->marks[node << run->tree->heading_bits] & MZ_NOTED))
        mz_arrive(run->plan.task, (mz_arrival){.end = mz_cell_of(run->graph, node)});
    mark_node(run, node, MZ_NOTED);
}

/* Sees to a goal, to links and to offsets not known yet. Returns whether to go on from the state.
 */
static bool attend_to(search *run, uint32_t state) {
    const mz_task *task = run->plan.task;
    const uint32_t node = state >> run->tree->heading_bits;
    const uint8_t mark = run->tree->marks[state];
    if (mark & MZ_GOAL)
        note_arrival(run, node);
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

/* The commonest cases get code of their own. None of them has turns or free cells. */
typedef enum { EQUAL_PRICES, FORWARD_BYTES, GUIDED_BYTES, ANYTHING } variant;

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
        /* One that is of no use now stays marked for the next goal. */
        if (kind >= GUIDED_BYTES && run->satisfied && run->aims && goes_on &&
            key_of(run, state) >= run->enough) {
            run->tree->marks[state] |= MZ_SEEN;
            continue;
        }
        kept += goes_on;
    }
    return kept;
}

/* A move that cannot be made leads back to the state itself, which it never improves. */
MZ_SPECIALIZED size_t relax(const search *run, const uint32_t *states, size_t count,
                            improvements *improved, int directions, variant kind) {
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
    size_t out = 0;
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
            improved->states[out] = next;
            improved->came_by[out] = bits ? heading : (uint32_t)direction;
            out += offer < known;
        }
    }
    return out;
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

MZ_SPECIALIZED void add_bounds(const search *run, const uint32_t *nodes, size_t count,
                               double *keys) {
    const mz_landmarks landmarks = *run->aim.landmarks;
    const mz_bearing bearing = run->aim.bearing;
    const uint8_t *codes = run->graph->codes.codes;
    const double *prices = run->graph->prices->by_code;
    for (size_t i = 0; i < count; i++)
        keys[i] += mz_landmark_bound(&landmarks, lanes_of(&landmarks, run->graph, nodes[i]),
                                     prices[codes[nodes[i]]], &bearing);
}

MZ_SPECIALIZED void enqueue_all(search *run, const improvements *improved, size_t count,
                                variant kind) {
    double keys[8 * BATCH];
    uint8_t *marks = run->tree->marks;
    const double *ticks = run->ticks;
    for (size_t i = 0; kind == GUIDED_BYTES && i < count; i++)
        __builtin_prefetch(lanes_of(run->aim.landmarks, run->graph, improved->states[i]));
    for (size_t i = 0; i < count; i++) {
        set_way_back(marks + improved->states[i], improved->came_by[i]);
        keys[i] = kind == ANYTHING ? key_of(run, improved->states[i]) : ticks[improved->states[i]];
    }
    if (kind == GUIDED_BYTES)
        add_bounds(run, improved->states, count, keys);
    if (kind == ANYTHING && run->graph->prices->least == 0)
        for (size_t i = 0; i < count; i++)
            enqueue(run, improved->states[i]);
    else
        mz_buckets_push_all(&run->queue, keys, improved->states, count);
}

static double ticks_at(const search *run, mazed_cell cell) {
    return mz_ticks_at(&(mz_costs){.tree = run->tree, .ticks = run->ticks}, cell);
}

static bool is_cut_short(const search *run) {
    return run->plan.most_taken && run->taken >= run->plan.most_taken;
}

/* Free ground may be vast, and is left when every goal's one cell costs no more than it does. */
static bool has_all_goals(const search *run) {
    const mz_task *task = run->plan.task;
    bool has_all = task && !run->aims && (task->traits & MZ_FEW_ENDS) &&
                   task->found == task->goals.cells.count;
    for (size_t i = 0; has_all && i < task->arrivals.count; i++)
        has_all = ticks_at(run, task->arrivals.items[i].end) <= run->queue.floor;
    return has_all;
}

/* It leaves states in the level only if the search is over. */
MZ_SPECIALIZED void drain_bucket(search *run, int directions, variant kind) {
    uint32_t states[BATCH];
    improvements improved;
    for (size_t count, done = 0;
         (count = kind == ANYTHING ? take_level_first(run, &done, states)
                                   : mz_buckets_take(&run->queue, states, BATCH));) {
        mz_spend(run->workspace, 4 * count);
        run->taken += count;
        count = relax(run, states, sift(run, states, count, kind), &improved, directions, kind);
        enqueue_all(run, &improved, count, kind);
        if (kind == ANYTHING && run->level.count && (is_cut_short(run) || has_all_goals(run)))
            return;
    }
}

MZ_SPECIALIZED void drain(search *run, int directions) {
    const mz_graph *graph = run->graph;
    const bool plain = run->tree->heading_bits == 0 && graph->prices->least > 0;
    const bool equal = run->plan.in_steps || !graph->codes.codes;
    const bool forward_bytes = plain && !equal && !graph->reversed && !graph->codes.wide;
    if (plain && equal && !run->aims)
        drain_bucket(run, directions, EQUAL_PRICES);
    else if (forward_bytes && !run->aims)
        drain_bucket(run, directions, FORWARD_BYTES);
    else if (forward_bytes && run->aim.landmarks)
        drain_bucket(run, directions, GUIDED_BYTES);
    else
        drain_bucket(run, directions, ANYTHING);
}

/* Queues what is yet to be gone on from, under the keys of a new aim or of none. */
static void requeue(search *run) {
    mz_buckets_start(&run->queue, run->graph->arena, 0,
                     run->aims ? run->aim.bucket_width : cheapest_step(run));
    run->known = INFINITY;
    run->enough = run->plan.enough_ticks;
    run->satisfied = false;
    run->arrivals_seen = SIZE_MAX;
    const size_t states = mz_node_count(run->graph) << run->tree->heading_bits;
    for (uint32_t first = 0; first < states; first += 8) {
        uint64_t marks;
        memcpy(&marks, run->tree->marks + first, sizeof marks);
        for (marks &= UINT64_C(0x0101010101010101) * MZ_SEEN; marks; marks &= marks - 1) {
            const uint32_t state = first + (uint32_t)mz_lowest_bit(marks) / 8;
            mz_buckets_push(&run->queue, key_of(run, state), state);
        }
    }
    mz_spend(run->workspace, states / 16);
}

/* A lone end needs no taking: it is settled once no other way in can be cheaper. */
static void watch_goal(search *run) {
    const mz_aim *aim = &run->aim;
    if (mz_is_ruled_out(aim->task, aim->goal)) {
        run->enough = -INFINITY;
        return;
    }
    if (aim->cells.count > 1 && run->arrivals_seen == aim->task->arrivals.count)
        return;
    run->arrivals_seen = aim->task->arrivals.count;
    for (size_t i = 0; i < aim->cells.count; i++)
        run->known = MZ_MIN(run->known, ticks_at(run, aim->cells.items[i]));
    run->satisfied = run->known < INFINITY;
    const double settled_from =
        aim->cells.count > 1 ? run->known * MZ_WRITTEN_APART + 1 : run->known - aim->surcharge;
    run->enough = MZ_MIN(settled_from, run->plan.enough_ticks);
}

static void stop_once_satisfied(search *run) {
    mz_task *task = run->plan.task;
    mz_rule_out_boxed_goals(task, run->taken * EFFORT_PER_STATE);
    if (run->aims && !run->satisfied && run->taken >= run->aim.futile_after) {
        run->aims = false; /* plain waves are kinder to the caches */
        requeue(run);
    }
    if (run->aims) {
        watch_goal(run);
    } else if (!run->satisfied && mz_task_is_done(task)) {
        double dearest = 0;
        for (size_t i = 0; i < task->arrivals.count; i++)
            dearest = MZ_MAX(dearest, ticks_at(run, task->arrivals.items[i].end));
        run->enough = MZ_MIN(run->enough, dearest * MZ_WRITTEN_APART);
        run->satisfied = true;
    } else if (!run->satisfied && (task->traits & MZ_ONE_END) &&
               !run->graph->moves->arcs[0].count) {
        /* Every way in pays the end's own price, however high. */
        const mazed_cell end = task->goals.cells.items[0];
        if (run->queue.floor >
            ticks_at(run, end) - mz_price_at(task->query->terrain, end) * MZ_STRAIGHT) {
            note_arrival(run, mz_node_at(run->graph, end));
            run->enough = -INFINITY;
        }
    }
}

static void start(search *run) {
    const int bits = run->tree->heading_bits;
    if (run->plan.task)
        mz_tree_mark_goals(run->tree, run->plan.task->query, &run->plan.task->goals);
    run->aims = run->plan.task && MZ_BEST(mz_take_aim, &run->aim, run->plan.task);
    catch_up_with_graph(run);
    for (size_t i = 0; i < run->plan.sources.count; i++) {
        const uint32_t node = mz_open_node(run->graph, run->plan.sources.items[i]);
        catch_up_with_graph(run);
        if (node == MZ_NO_NODE || !(run->graph->ways[node] & MZ_OPEN))
            continue;
        mark_node(run, node, MZ_SOURCE | MZ_SEEN);
        for (uint32_t state = node << bits; state < (node + 1) << bits; state++)
            run->ticks[state] = 0;
        mz_spend(run->workspace, 4);
    }
}

/* Returns the ticks from which `most_taken` has left costs open, or INFINITY. */
static double spread(search *run) {
    requeue(run);
    if (run->aims)
        watch_goal(run);
    while (mz_buckets_advance(&run->queue) && run->queue.floor <= run->enough) {
        if (is_cut_short(run))
            return run->queue.floor;
        mz_spend(run->workspace, 1);
        if (mz_direction_count(run->graph->moves) == 8)
            drain(run, 8);
        else
            drain(run, 4);
        if (run->level.count)
            return is_cut_short(run) ? run->queue.floor : INFINITY;
        if (run->plan.task)
            stop_once_satisfied(run);
    }
    const bool reached = run->aims && run->satisfied && run->known <= run->plan.enough_ticks;
    if (reached && run->aim.cells.count == 1)
        note_arrival(run, mz_node_at(run->graph, run->aim.cells.items[0]));
    run->known = reached ? run->known : INFINITY;
    return INFINITY;
}

static void complete_arrivals(const search *run, const mz_costs *costs) {
    mz_task *task = run->plan.task;
    mz_task_use_tree(task, run->tree);
    for (size_t i = 0; i < task->arrivals.count; i++) {
        mz_arrival *arrival = &task->arrivals.items[i];
        arrival->state = mz_best_state(costs, mz_node_at(run->graph, arrival->end));
        arrival->cost = mazed_round_cost(run->ticks[arrival->state] / MZ_STRAIGHT);
    }
}

mz_costs MZ_KERNEL(mz_dijkstra)(const mz_dijkstra_plan *plan) {
    mz_graph *graph = plan->graph;
    const unsigned headings = plan->turn_ticks > 0 ? (unsigned)mz_direction_count(graph->moves) : 1;
    assert(!graph->reversed || headings == 1);
    search run = {.workspace = graph->obstacles->workspace,
                  .plan = *plan,
                  .graph = graph,
                  .tree = mz_tree_new(graph, mz_lowest_bit(headings))};
    start(&run);
    double cut_from = spread(&run);
    while (cut_from == INFINITY && run.aims && MZ_BEST(mz_aim_further, &run.aim, run.known))
        cut_from = spread(&run);
    const mz_costs costs = {run.tree, run.ticks, cut_from};
    if (plan->task)
        complete_arrivals(&run, &costs);
    return costs;
}

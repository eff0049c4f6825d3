/*
 * The k cheapest paths, by Yen's deviations, worked out lazily.
 *
 * Every path not listed yet leaves a listed one at some step by some move. Such a deviation waits
 * in a heap under a lower bound: the shared start, the move, and the cheapest way on if nothing
 * were in the way. Only when it comes to the top is it searched for, by A* guided by that same
 * exact distance, which mostly runs straight to an exit. Each listed path has just its best
 * untried deviation in the heap.
 */
#include "search/simple_paths.h"

#include "search/heap.h"

#include <math.h>

#define ROUNDING (1 + 1e-14)

typedef struct {
    const uint16_t *moves;
    uint32_t steps;
    uint32_t own_from; /* deviations before this step belong to the path that it left */
} listed_path;

typedef enum { UNTRIED, POSTPONED, SOLVED } progress;

typedef struct {
    listed_path path; /* the one it leaves; once SOLVED, its own */
    uint32_t step;
    uint16_t move;
    uint8_t progress;
    uint32_t exit; /* once SOLVED */
    double ticks;
} deviation;

typedef struct {
    double ticks;
    uint32_t stamp;
    uint16_t came_by;
    bool closed; /* final, as the estimate is exact. Gains within rounding could go on for ever. */
} label;

typedef struct {
    mz_path_space *space;
    mz_graph *graph;
    mz_arena *arena;
    mazed_workspace *workspace;
    const double *to_exit;
    label *labels;
    uint32_t stamp;
    MZ_LIST(deviation) deviations;
    mz_heap waiting;
    mz_heap frontier;
    MZ_LIST(uint32_t) level; /* of the frontier: as cheap as the last one taken */
    MZ_LIST(uint16_t) moves;
    mz_route route;
} ranking;

static inline mz_step take(const mz_graph *graph, uint32_t node, int move) {
    if (MZ_UNLIKELY(mz_is_link(move)))
        return (mz_step){mz_node_at(graph, mz_follow(graph->moves, (mazed_cell){0}, move)), move};
    return (mz_step){node + mz_likely_offsets(graph, node)[move], move};
}

static inline uint64_t place_of(uint32_t step, int move) {
    return (uint64_t)step << 16 | (unsigned)move;
}

/* The search for a path's best deviation among those that come after `last`. */
typedef struct {
    uint64_t last_place;
    double last_key;
    uint64_t best_place;
    double best_key;
} choice;

static inline void consider(const ranking *rank, choice *pick, uint32_t step, double ticks,
                            mz_step next) {
    const double key = ticks + mz_ticks_of(rank->graph, next) + rank->to_exit[next.node];
    const uint64_t place = place_of(step, next.move);
    const bool is_new = key > pick->last_key || (key == pick->last_key && place < pick->last_place);
    if (key <= pick->best_key && is_new && rank->labels[next.node].stamp != rank->stamp) {
        pick->best_key = key;
        pick->best_place = place;
    }
}

/* Queues the best deviation of a path that comes after `last`, whose bound was `last_key`. */
static void queue_next_deviation(ranking *rank, deviation last, double last_key) {
    mz_graph *graph = rank->graph;
    const listed_path path = last.path;
    choice pick = {place_of(last.step, last.move), last_key, 0, INFINITY};
    const uint32_t end = path.steps + !rank->space->exits_end;
    mz_step at = {.node = rank->space->entry};
    double ticks = 0;
    rank->stamp++;
    for (uint32_t step = 0; step < end; step++) {
        if (step > 0) {
            at = take(graph, at.node, path.moves[step - 1]);
            ticks += mz_ticks_of(graph, at);
        }
        rank->labels[at.node].stamp = rank->stamp;
        if (step < path.own_from)
            continue;
        const int taken = step < path.steps ? path.moves[step] : UINT16_MAX;
        const uint32_t *offsets = mz_offsets_of(graph, at.node);
        const unsigned ways = graph->ways[at.node];
        for (unsigned left = ways & MZ_DIRECTIONS & ~(1U << MZ_MIN(taken, MAZED_BY_LINK)); left;
             left &= left - 1) {
            const int direction = mz_lowest_bit(left) % MAZED_BY_LINK;
            consider(rank, &pick, step, ticks, (mz_step){at.node + offsets[direction], direction});
        }
        for (uint32_t untried = ways & MZ_LINKED; MZ_UNLIKELY(untried);) {
            const mz_step next = mz_next_link(graph, at.node, &untried);
            if (next.node != MZ_NO_NODE && next.move != taken)
                consider(rank, &pick, step, ticks, next);
        }
    }
    mz_spend(rank->workspace, 4 * (size_t)path.steps);
    if (pick.best_key == INFINITY)
        return;
    mz_heap_push(rank->arena, &rank->waiting, pick.best_key, (uint32_t)rank->deviations.count);
    MZ_PUSH(rank->arena, rank->deviations,
            (deviation){path, (uint32_t)(pick.best_place >> 16), (uint16_t)pick.best_place, UNTRIED,
                        0, 0});
}

static void expand(ranking *rank, uint32_t node, double key) {
    uint32_t untried = mz_moves_from(rank->graph, node);
    rank->labels[node].closed = true;
    for (mz_step next; (next = mz_next_step(rank->graph, node, &untried)).node != MZ_NO_NODE;) {
        label *known = &rank->labels[next.node];
        const double ticks = rank->labels[node].ticks + mz_ticks_of(rank->graph, next);
        const double estimate = ticks + rank->to_exit[next.node];
        if ((known->stamp == rank->stamp && (known->closed || known->ticks <= ticks)) ||
            estimate == INFINITY)
            continue;
        *known = (label){ticks, rank->stamp, (uint16_t)next.move, false};
        if (estimate <= key * ROUNDING)
            MZ_PUSH(rank->arena, rank->level, next.node);
        else
            mz_heap_push(rank->arena, &rank->frontier, estimate, next.node);
    }
    mz_spend(rank->workspace, 8);
}

/*
 * Searches on from a labelled node. Returns the cost at which it sets `*exit`; otherwise a new
 * lower bound above `limit`, which is INFINITY when there is no way.
 */
static double search_exit(ranking *rank, uint32_t start, double limit, uint32_t *exit) {
    rank->frontier.count = rank->level.count = 0;
    mz_heap_push(rank->arena, &rank->frontier, rank->labels[start].ticks + rank->to_exit[start],
                 start);
    while (rank->frontier.count) {
        const mz_keyed next = mz_heap_pop(&rank->frontier);
        if (next.key > limit)
            return next.key;
        MZ_PUSH(rank->arena, rank->level, next.item);
        while (rank->level.count) {
            const uint32_t node = rank->level.items[--rank->level.count];
            if (rank->space->kinds[node] & MZ_IS_EXIT) {
                *exit = node;
                return rank->labels[node].ticks;
            }
            if (!rank->labels[node].closed)
                expand(rank, node, next.key);
        }
    }
    return INFINITY;
}

static listed_path path_to(ranking *rank, uint32_t exit, uint32_t own_from) {
    rank->moves.count = 0;
    for (uint32_t node = exit; node != rank->space->entry;) {
        const uint16_t move = rank->labels[node].came_by;
        MZ_PUSH(rank->arena, rank->moves, move);
        node = take(rank->graph, node, mz_undoing(move)).node;
    }
    const uint32_t steps = (uint32_t)rank->moves.count;
    uint16_t *moves = MZ_NEW(rank->arena, uint16_t, steps);
    for (uint32_t step = 0; step < steps; step++)
        moves[step] = rank->moves.items[steps - 1 - step];
    return (listed_path){moves, steps, own_from};
}

/* Labels the first `shared` moves of a deviation, all but the last node as closed; returns that. */
static uint32_t lay_start(ranking *rank, const deviation *from, uint32_t shared) {
    mz_step at = {.node = rank->space->entry};
    double ticks = 0;
    rank->labels[at.node] = (label){.stamp = ++rank->stamp, .closed = true};
    for (uint32_t step = 0; step < shared; step++) {
        at = take(rank->graph, at.node, step == from->step ? from->move : from->path.moves[step]);
        ticks += mz_ticks_of(rank->graph, at);
        rank->labels[at.node] = (label){ticks, rank->stamp, (uint16_t)at.move, true};
    }
    rank->labels[at.node].closed = false;
    mz_spend(rank->workspace, shared);
    return at.node;
}

/* A search that strays far is put off, each time for longer: it may never be needed. */
static void work_on(ranking *rank, mz_keyed entry, uint32_t shared) {
    deviation *subject = &rank->deviations.items[entry.item];
    const double slack = entry.key - rank->to_exit[rank->space->entry];
    const double limit =
        entry.key * ROUNDING + 2 * MZ_MAX(slack, 2 * rank->graph->prices->least_paid * MZ_STRAIGHT);
    uint32_t exit = MZ_NO_NODE;
    const double key = search_exit(rank, lay_start(rank, subject, shared), limit, &exit);
    subject->progress = exit == MZ_NO_NODE ? POSTPONED : SOLVED;
    if (subject->progress == SOLVED) {
        subject->path = path_to(rank, exit, shared);
        subject->exit = exit;
        subject->ticks = key;
    }
    /* One that met its bound goes ahead of the others with that bound. */
    const bool met = subject->progress == SOLVED && key <= entry.key * ROUNDING;
    if (key < INFINITY)
        mz_heap_push(rank->arena, &rank->waiting, met ? 0 : key, entry.item);
}

static bool deliver(ranking *rank, const deviation *solved) {
    mz_path_space *space = rank->space;
    if (solved->ticks < space->from_ticks)
        return true;
    rank->route.count = 0;
    for (uint32_t step = 0; step < solved->path.steps; step++)
        mz_route_add(rank->arena, &rank->route, solved->path.moves[step], 1);
    /* Sums that are equal but for rounding must not be written out of order. */
    space->last_ticks = MZ_MAX(space->last_ticks, solved->ticks);
    return mz_deliver_simple_path(space, rank->route, solved->path.steps, solved->exit,
                                  space->last_ticks);
}

void MZ_KERNEL(mz_list_cheapest)(mz_path_space *space) {
    ranking rank = {.space = space,
                    .graph = space->graph,
                    .arena = space->query->arena,
                    .workspace = space->query->workspace,
                    .to_exit = mz_ticks_to_exits(space)};
    const double most_ticks = mz_most_ticks(space->query->journey.max_cost);
    if (rank.to_exit[space->entry] >= space->until_ticks)
        return;
    rank.labels = MZ_ZEROED(rank.arena, label, mz_node_count(space->graph));
    MZ_PUSH(rank.arena, rank.deviations, (deviation){0});
    work_on(&rank, (mz_keyed){rank.to_exit[space->entry], 0}, 0);
    while (rank.waiting.count) {
        const mz_keyed next = mz_heap_pop(&rank.waiting);
        const deviation subject = rank.deviations.items[next.item];
        const double least = subject.progress == SOLVED ? subject.ticks : next.key;
        if (least >= space->until_ticks || least > most_ticks)
            return;
        if (subject.progress == SOLVED) {
            if (!deliver(&rank, &subject))
                return;
            queue_next_deviation(&rank, subject, -1);
            continue;
        }
        if (subject.progress == UNTRIED)
            queue_next_deviation(&rank, subject, next.key);
        work_on(&rank, next, next.item == 0 ? 0 : subject.step + 1);
    }
}

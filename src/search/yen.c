/*
 * The k cheapest paths, by Yen's deviations, worked out lazily.
 *
 * Every path not listed yet leaves a listed one at some step by some move. Such a deviation waits
 * in a heap under a lower bound: the shared start, the move, and the cheapest way on if nothing
 * were in the way. Only when it comes to the top is it searched for, by A* guided by that same
 * exact distance, which mostly runs straight to an exit. Each listed path has just its best
 * untried deviation in the heap.
 */
#include "search/network.h"

#include "grid/cost.h"
#include "search/dijkstra.h"
#include "search/heap.h"

#include <math.h>

#define ROUNDING (1 + 1e-14)

typedef struct {
    const uint8_t *directions;
    uint32_t steps;
    uint32_t own_from; /* deviations before this step belong to the path that it left */
} listed_path;

typedef enum { UNTRIED, POSTPONED, SOLVED } progress;

typedef struct {
    listed_path path; /* the one it leaves; once SOLVED, its own */
    uint32_t step;
    uint8_t direction;
    uint8_t progress;
    uint32_t exit; /* once SOLVED */
    double ticks;
} deviation;

typedef struct {
    double ticks; /* -1 on the shared start */
    uint32_t stamp;
    uint8_t came_by;
} label;

typedef struct {
    const mz_network *network;
    mz_arena *arena;
    const double *to_exit;
    label *labels;
    uint32_t stamp;
    MZ_LIST(deviation) deviations;
    mz_heap waiting;
    mz_heap frontier;
    MZ_LIST(uint32_t) level; /* of the frontier: as cheap as the last one taken */
    MZ_LIST(uint8_t) directions;
    mz_route route;
    double last_ticks;
} ranking;

static double step_ticks(const mz_network *network, uint32_t to, int direction) {
    return mz_network_price(network, to) * mz_step_ticks(direction);
}

/* Queues the best deviation of a path that comes after `last`, whose bound was `last_key`. */
static void queue_next_deviation(ranking *rank, deviation last, double last_key) {
    const mz_network *network = rank->network;
    const listed_path path = last.path;
    const uint64_t last_place = (uint64_t)last.step * 8 + last.direction;
    deviation best = {.path = path};
    double best_key = INFINITY;
    uint32_t cell = network->entry;
    double ticks = 0;
    rank->stamp++;
    for (uint32_t step = 0;; step++) {
        rank->labels[cell].stamp = rank->stamp;
        unsigned moves = step >= path.own_from ? mz_network_onward(network, cell) : 0;
        if (step < path.steps)
            moves &= ~(1U << path.directions[step]);
        for (; moves; moves &= moves - 1) {
            const int direction = mz_lowest_bit(moves);
            const uint32_t next = mz_network_step(network, cell, direction);
            const double key = ticks + step_ticks(network, next, direction) + rank->to_exit[next];
            const bool untried =
                key > last_key ||
                (key == last_key && (uint64_t)step * 8 + (unsigned)direction < last_place);
            if (key <= best_key && untried && rank->labels[next].stamp != rank->stamp) {
                best_key = key;
                best.step = step;
                best.direction = (uint8_t)direction;
            }
        }
        if (step == path.steps)
            break;
        cell = mz_network_step(network, cell, path.directions[step]);
        ticks += step_ticks(network, cell, path.directions[step]);
    }
    mz_spend(network->board->workspace, 4 * (size_t)path.steps);
    if (best_key == INFINITY)
        return;
    mz_heap_push(rank->arena, &rank->waiting, best_key, (uint32_t)rank->deviations.count);
    MZ_PUSH(rank->arena, rank->deviations, best);
}

static void expand(ranking *rank, uint32_t cell, double key) {
    const mz_network *network = rank->network;
    for (unsigned moves = network->moves[cell]; moves; moves &= moves - 1) {
        const int direction = mz_lowest_bit(moves);
        const uint32_t next = mz_network_step(network, cell, direction);
        const double ticks = rank->labels[cell].ticks + step_ticks(network, next, direction);
        if (rank->labels[next].stamp == rank->stamp && rank->labels[next].ticks <= ticks)
            continue;
        rank->labels[next] = (label){ticks, rank->stamp, (uint8_t)direction};
        if (ticks + rank->to_exit[next] <= key * ROUNDING)
            MZ_PUSH(rank->arena, rank->level, next);
        else
            mz_heap_push(rank->arena, &rank->frontier, ticks + rank->to_exit[next], next);
    }
    mz_spend(network->board->workspace, 8);
}

/*
 * Searches on from a labelled cell. Returns the cost at which it sets `*exit`; otherwise a new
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
        if (rank->labels[next.item].ticks + rank->to_exit[next.item] < next.key)
            continue;
        MZ_PUSH(rank->arena, rank->level, next.item);
        while (rank->level.count) {
            const uint32_t cell = rank->level.items[--rank->level.count];
            if (rank->network->kinds[cell] & MZ_IS_EXIT) {
                *exit = cell;
                return rank->labels[cell].ticks;
            }
            expand(rank, cell, next.key);
        }
    }
    return INFINITY;
}

static listed_path path_to(ranking *rank, uint32_t exit, uint32_t own_from) {
    const mz_network *network = rank->network;
    rank->directions.count = 0;
    for (uint32_t cell = exit; cell != network->entry;) {
        const uint8_t direction = rank->labels[cell].came_by;
        MZ_PUSH(rank->arena, rank->directions, direction);
        cell = mz_network_step(network, cell, mz_opposite(direction));
    }
    const uint32_t steps = (uint32_t)rank->directions.count;
    uint8_t *directions = MZ_NEW(rank->arena, uint8_t, steps);
    for (uint32_t step = 0; step < steps; step++)
        directions[step] = rank->directions.items[steps - 1 - step];
    return (listed_path){directions, steps, own_from};
}

/* Labels the first `shared` moves of a deviation, all but the last cell as closed; returns that. */
static uint32_t lay_start(ranking *rank, const deviation *from, uint32_t shared) {
    const mz_network *network = rank->network;
    uint32_t cell = network->entry;
    double ticks = 0;
    rank->labels[cell] = (label){.ticks = -1, .stamp = ++rank->stamp};
    for (uint32_t step = 0; step < shared; step++) {
        const uint8_t direction =
            step == from->step ? from->direction : from->path.directions[step];
        cell = mz_network_step(network, cell, direction);
        ticks += step_ticks(network, cell, direction);
        rank->labels[cell] = (label){-1, rank->stamp, direction};
    }
    rank->labels[cell].ticks = ticks;
    mz_spend(network->board->workspace, shared);
    return cell;
}

/* A search that strays far is put off, each time for longer: it may never be needed. */
static void work_on(ranking *rank, mz_keyed entry, uint32_t shared) {
    const mz_network *network = rank->network;
    deviation *subject = &rank->deviations.items[entry.item];
    const double slack = entry.key - rank->to_exit[network->entry];
    const double limit = entry.key * ROUNDING +
                         2 * MZ_MAX(slack, 2 * network->trip->terrain->min_price * MZ_STRAIGHT);
    uint32_t exit = UINT32_MAX;
    const double key = search_exit(rank, lay_start(rank, subject, shared), limit, &exit);
    subject->progress = exit == UINT32_MAX ? POSTPONED : SOLVED;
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
    rank->route.count = 0;
    for (uint32_t step = 0; step < solved->path.steps; step++)
        mz_route_add(rank->arena, &rank->route, solved->path.directions[step], 1);
    /* Sums that are equal but for rounding must not be written out of order. */
    rank->last_ticks = MZ_MAX(rank->last_ticks, solved->ticks);
    return mz_network_deliver(rank->network, rank->route, solved->path.steps, solved->exit,
                              rank->last_ticks);
}

void mz_list_cheapest(const mz_network *network) {
    const mz_board *board = network->board;
    mz_board rimless = *board;
    rimless.rim = (mazed_cells){0};
    const mz_field_plan plan = {
        .sources = network->exits, .backward = true, .enough_ticks = INFINITY};
    ranking rank = {.network = network,
                    .arena = board->arena,
                    .to_exit = MZ_BEST(mz_search_field, &rimless, &plan, NULL)->ticks,
                    .labels = MZ_ZEROED(board->arena, label, mz_area(board->rect))};
    if (rank.to_exit[network->entry] == INFINITY)
        return;

    MZ_PUSH(rank.arena, rank.deviations, (deviation){0});
    work_on(&rank, (mz_keyed){rank.to_exit[network->entry], 0}, 0);
    while (rank.waiting.count) {
        const mz_keyed next = mz_heap_pop(&rank.waiting);
        const deviation subject = rank.deviations.items[next.item];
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

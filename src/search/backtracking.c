/*
 * Backtracking that never tries the same dead end twice (Johnson's blocking, with distances).
 *
 * Each cell off the path has a lower bound on its steps to an exit. A cell that leaves the path
 * takes its bound from its neighbours, so a failure raises it and bars the cell; a success lowers
 * it, and that spreads to the cells behind. Only hopeless steps are skipped, so paths come in the
 * order of plain backtracking, and the wait for each is polynomial. Without a limit on steps a
 * step weighs nothing, and a bound is just "maybe" or "no".
 */
#include "search/network.h"

#include "grid/cost.h"

#define NEVER (UINT32_MAX - 1)
#define ON_PATH UINT32_MAX

typedef struct {
    uint32_t cell;
    uint32_t untried; /* bit i: the i-th direction of the query's order */
    double ticks;
    uint32_t leg_count; /* of the path to here */
    mazed_leg last_leg;
} frame;

typedef struct {
    const mz_network *network;
    mz_arena *arena;
    uint32_t *bounds;
    uint32_t weight, max_steps;
    size_t patience;  /* steps back until the bounds are measured again */
    uint8_t ranks[8]; /* of each direction in that order */
    MZ_LIST(frame) path;

    MZ_LIST(uint32_t) lowered;
    mz_route legs; /* of the path, after one that is not part of it */
} backtracker;

static void spread_lowered(backtracker *search) {
    const mz_network *network = search->network;
    uint32_t *bounds = search->bounds;
    for (size_t i = 0; i < search->lowered.count; i++) {
        const uint32_t cell = search->lowered.items[i];
        const uint32_t offer = bounds[cell] + search->weight;
        MZ_RESERVE(search->arena, search->lowered, 8);
        for (unsigned moves = network->moves[cell]; moves; moves &= moves - 1) {
            const uint32_t next = mz_network_step(network, cell, mz_lowest_bit(moves));
            if (bounds[next] > offer && bounds[next] != ON_PATH) {
                bounds[next] = offer;
                search->lowered.items[search->lowered.count++] = next;
            }
        }
        mz_spend(network->board->workspace, 4);
    }
    search->lowered.count = 0;
}

/* Makes every bound exact. Failures alone would raise those of a sealed room a step at a time. */
static void measure_bounds(backtracker *search) {
    const mz_network *network = search->network;
    const mazed_rect rect = network->board->rect;
    for (size_t cell = 0; cell < mz_area(rect); cell++)
        search->bounds[cell] = MZ_MAX(search->bounds[cell], NEVER);
    for (size_t i = 0; i < network->exits.count; i++) {
        const uint32_t exit = mz_index_in(rect, network->exits.items[i]);
        if (search->bounds[exit] != ON_PATH) {
            search->bounds[exit] = 0;
            MZ_PUSH(search->arena, search->lowered, exit);
        }
    }
    spread_lowered(search);
    search->patience = mz_area(rect) + 1000;
}

/* The bound of a neighbour; of the cell itself where there is no move. */
static inline uint32_t bound_toward(const backtracker *search, uint32_t cell, unsigned moves,
                                    int direction) {
    return search->bounds[cell + ((uint32_t)search->network->offsets[direction] &
                                  -(moves >> direction & 1))];
}

/* Returns false once a path is found that is one too many. */
MZ_SPECIALIZED bool enter(backtracker *search, frame next, int neighbors) {
    const mz_network *network = search->network;
    if (network->kinds[next.cell] & MZ_IS_EXIT) {
        const mz_route route = {search->legs.items + 1, next.leg_count, 0};
        const bool wanted =
            mz_network_deliver(network, route, (uint32_t)search->path.count, next.cell, next.ticks);
        if (!wanted || network->exits_end)
            return wanted;
    }
    search->bounds[next.cell] = ON_PATH;
#pragma GCC unroll 8
    for (int direction = 0; direction < neighbors; direction++)
        next.untried |= (unsigned)(bound_toward(search, next.cell, network->moves[next.cell],
                                                direction) != ON_PATH)
                        << search->ranks[direction];
    MZ_PUSH(search->arena, search->path, next);
    return true;
}

/* Extends the legs, which a deeper path may have overwritten, by a step from a frame. */
static inline frame step_from(backtracker *search, const frame *from, uint32_t cell,
                              uint8_t direction) {
    const bool straight_on = from->last_leg.direction == direction;
    const frame next = {
        .cell = cell,
        .ticks = from->ticks + mz_network_price(search->network, cell) * mz_step_ticks(direction),
        .leg_count = from->leg_count + !straight_on,
        .last_leg = {(uint16_t)(straight_on * from->last_leg.steps + 1), direction},
    };
    search->legs.count = from->leg_count;
    MZ_RESERVE(search->arena, search->legs, 2);
    search->legs.items[from->leg_count] = from->last_leg;
    search->legs.items[next.leg_count] = next.last_leg;
    return next;
}

MZ_SPECIALIZED void leave(backtracker *search, int neighbors) {
    const mz_network *network = search->network;
    const uint32_t cell = search->path.items[--search->path.count].cell;
    uint32_t least = NEVER;
    uint32_t most = 0; /* plus one, which turns ON_PATH into 0 */
#pragma GCC unroll 8
    for (int direction = 0; direction < neighbors; direction++) {
        const uint32_t bound = bound_toward(search, cell, network->moves[cell], direction);
        least = MZ_MIN(least, bound);
        most = MZ_MAX(most, bound + 1);
    }
    uint32_t bound = least + (least == NEVER ? 0 : search->weight);
    bound = network->kinds[cell] & MZ_IS_EXIT ? 0 : bound;
    search->bounds[cell] = bound;
    if ((uint64_t)bound + search->weight + 1 < most) {
        MZ_PUSH(search->arena, search->lowered, cell);
        spread_lowered(search);
    }
}

MZ_SPECIALIZED void explore(backtracker *search, int neighbors) {
    const mz_network *network = search->network;
    MZ_RESERVE(search->arena, search->legs, 2);
    bool wanted =
        enter(search, (frame){.cell = network->entry, .last_leg.direction = UINT16_MAX}, neighbors);
    while (wanted && search->path.count) {
        frame *top = &search->path.items[search->path.count - 1];
        const uint32_t steps = (uint32_t)search->path.count - 1;
        mz_spend(network->board->workspace, 2);
        if (!top->untried) {
            leave(search, neighbors);
            if (search->weight && --search->patience == 0)
                measure_bounds(search);
            continue;
        }
        const uint8_t direction =
            network->trip->asked.directions.order[mz_lowest_bit(top->untried)];
        const uint32_t next = mz_network_step(network, top->cell, direction);
        top->untried &= top->untried - 1;
        if (search->bounds[next] < search->max_steps - steps * search->weight)
            wanted = enter(search, step_from(search, top, next, direction), neighbors);
    }
}

void mz_backtrack_all(const mz_network *network, uint32_t max_steps) {
    const bool limited = max_steps < mz_area(network->board->rect);
    backtracker search = {.network = network,
                          .arena = network->board->arena,
                          .weight = limited,
                          .max_steps = limited ? max_steps : 1};
    for (uint8_t rank = 0; rank < 8; rank++)
        search.ranks[network->trip->asked.directions.order[rank]] = rank;
    search.bounds = MZ_ZEROED(search.arena, uint32_t, mz_area(network->board->rect));
    if (limited)
        measure_bounds(&search);
    if (mz_has_diagonals(network->trip->terrain))
        explore(&search, 8);
    else
        explore(&search, 4);
}

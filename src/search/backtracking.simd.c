/*
 * Backtracking that never tries the same dead end twice (Johnson's blocking, with distances).
 *
 * Each node off the path has a lower bound on its steps to an exit. A node that leaves the path
 * takes its bound from its neighbours, so a failure raises it and bars the node; a success lowers
 * it, and that spreads to the nodes behind. Only hopeless steps are skipped, so paths come in the
 * order of plain backtracking, and the wait for each is polynomial. Without a limit on steps a
 * step weighs nothing, and a bound is just "maybe" or "no".
 *
 * Costs have no such bounds. Under `max_cost`, a search that has long found nothing measures the
 * way on with the path in the way, and backs up to where that is cheap enough.
 */
#include "search/simple_paths.h"

#include "search/heap.h"

#include <math.h>

#define NEVER (UINT32_MAX - 1)
#define ON_PATH UINT32_MAX

typedef struct {
    uint32_t node;
    uint32_t untried; /* as from mz_moves_from, but with directions in the query's order */
    const uint32_t *offsets;
    double ticks;
    uint32_t leg_count; /* of the path to here */
    mazed_leg last_leg;
} frame;

typedef struct {
    const mz_path_space *space;
    mz_graph graph;
    mazed_workspace *workspace;
    uint32_t *bounds;
    uint32_t weight, max_steps;
    const double *to_exit; /* when there is a `max_cost` */
    double most_ticks;
    size_t patience;  /* steps back without a path found, until the way on is measured again */
    uint8_t ranks[8]; /* of each direction in the query's order */
    MZ_LIST(frame) path;

    MZ_LIST(uint32_t) lowered;
    double *way_on; /* by node: the ticks to an exit, around the path */
    mz_heap cheapened;
    mz_route legs; /* of the path, after one that is not part of it */
} backtracker;

static void spread_lowered(backtracker *search) {
    mz_graph *reversed = search->space->reversed;
    uint32_t *bounds = search->bounds;
    for (size_t i = 0; i < search->lowered.count; i++) {
        const uint32_t node = search->lowered.items[i];
        const uint32_t offer = bounds[node] + search->weight;
        uint32_t untried = mz_moves_from(reversed, node);
        for (uint32_t next; (next = mz_next_step(reversed, node, &untried).node) != MZ_NO_NODE;) {
            if (bounds[next] > offer && bounds[next] != ON_PATH) {
                bounds[next] = offer;
                MZ_PUSH(reversed->arena, search->lowered, next);
            }
        }
        mz_spend(search->workspace, 4);
    }
    search->lowered.count = 0;
}

/* Makes every bound exact. Failures alone would raise those of a sealed room a step at a time. */
static void measure_bounds(backtracker *search) {
    const mazed_cells exits = search->space->exits;
    const size_t count = mz_node_count(&search->graph);
    for (size_t node = 0; node < count; node++)
        search->bounds[node] = MZ_MAX(search->bounds[node], NEVER);
    for (size_t i = 0; i < exits.count; i++) {
        const uint32_t exit = mz_node_at(&search->graph, exits.items[i]);
        if (search->bounds[exit] != ON_PATH) {
            search->bounds[exit] = 0;
            MZ_PUSH(search->graph.arena, search->lowered, exit);
        }
    }
    spread_lowered(search);
}

/* As many steps as measuring takes, which thus never costs much more than the search itself. */
static inline void renew_patience(backtracker *search) {
    search->patience = MZ_MAX(MZ_THRESHOLD(mz_node_count(&search->graph)), 1);
}

/* The bound of a neighbour; of the node itself where there is no move. */
static inline uint32_t bound_toward(const backtracker *search, const frame *at, unsigned ways,
                                    int direction) {
    return search->bounds[at->node + (at->offsets[direction] & -(ways >> direction & 1))];
}

/* Returns false once a path is found that is one too many. */
MZ_SPECIALIZED bool enter(backtracker *search, frame next, int directions) {
    const mz_path_space *space = search->space;
    if (space->kinds[next.node] & MZ_IS_EXIT) {
        const mz_route route = {search->legs.items + 1, next.leg_count, 0};
        const bool wanted = mz_deliver_simple_path(space, route, (uint32_t)search->path.count,
                                                   next.node, next.ticks);
        renew_patience(search);
        if (!wanted || space->exits_end)
            return wanted;
    }
    const unsigned ways = search->graph.ways[next.node];
    search->bounds[next.node] = ON_PATH;
    next.offsets = mz_offsets_of(&search->graph, next.node);
    next.untried = ways & MZ_LINKED;
#pragma GCC unroll 8
    for (int direction = 0; direction < directions; direction++)
        next.untried |= (unsigned)(bound_toward(search, &next, ways, direction) != ON_PATH)
                        << search->ranks[direction];
    MZ_PUSH(search->graph.arena, search->path, next);
    return true;
}

/* Extends the legs, which a deeper path may have overwritten, by a step from a frame. */
static inline frame step_from(backtracker *search, const frame *from, mz_step step, double ticks) {
    const bool straight_on =
        (from->last_leg.direction == step.move) & (from->last_leg.steps < UINT16_MAX);
    const frame next = {
        .node = step.node,
        .ticks = ticks,
        .leg_count = from->leg_count + !straight_on,
        .last_leg = {(uint16_t)(straight_on * from->last_leg.steps + 1), (uint16_t)step.move},
    };
    search->legs.count = from->leg_count;
    MZ_RESERVE(search->graph.arena, search->legs, 2);
    search->legs.items[from->leg_count] = from->last_leg;
    search->legs.items[next.leg_count] = next.last_leg;
    return next;
}

static uint32_t least_bound_by_link(backtracker *search, uint32_t node) {
    uint32_t least = NEVER;
    uint32_t untried = MZ_LINKED;
    for (mz_step step; (step = mz_next_link(&search->graph, node, &untried)).node != MZ_NO_NODE;)
        least = MZ_MIN(least, search->bounds[step.node]);
    return least;
}

MZ_SPECIALIZED void leave(backtracker *search, int directions) {
    const frame *top = &search->path.items[--search->path.count];
    const unsigned ways = search->graph.ways[top->node];
    uint32_t least = NEVER;
    uint32_t most = 0; /* plus one, which turns ON_PATH into 0 */
#pragma GCC unroll 8
    for (int direction = 0; direction < directions; direction++) {
        const uint32_t bound = bound_toward(search, top, ways, direction);
        least = MZ_MIN(least, bound);
        most = MZ_MAX(most, bound + 1);
    }
    /* Here the nodes behind are not just those neighbours, so any of them may need lowering. */
    if (MZ_UNLIKELY((ways & MZ_LINKED) || !mz_has(search->graph.moves, MZ_SYMMETRIC))) {
        least = ways & MZ_LINKED ? MZ_MIN(least, least_bound_by_link(search, top->node)) : least;
        most = NEVER + 1;
    }
    uint32_t bound = least + (least == NEVER ? 0 : search->weight);
    bound = search->space->kinds[top->node] & MZ_IS_EXIT ? 0 : bound;
    search->bounds[top->node] = bound;
    if ((uint64_t)bound + search->weight + 1 < most) {
        MZ_PUSH(search->graph.arena, search->lowered, top->node);
        spread_lowered(search);
    }
}

/* Lets the way on lead through a node that is off the path. */
static void open_way_on(backtracker *search, uint32_t node) {
    if (search->space->kinds[node] & MZ_IS_EXIT)
        search->way_on[node] = 0;
    mz_heap_push(search->graph.arena, &search->cheapened, search->way_on[node], node);
}

/* Dijkstra's search, backward. The path's own nodes get a cost, but pass none on. */
static void spread_way_on(backtracker *search) {
    mz_graph *reversed = search->space->reversed;
    while (search->cheapened.count) {
        const mz_keyed from = mz_heap_pop(&search->cheapened);
        uint32_t untried =
            from.key == search->way_on[from.item] ? mz_moves_from(reversed, from.item) : 0;
        for (mz_step step;
             (step = mz_next_step(reversed, from.item, &untried)).node != MZ_NO_NODE;) {
            const double offer =
                from.key + mz_ticks_of(&search->graph, (mz_step){from.item, step.move});
            if (offer >= search->way_on[step.node] || offer > search->most_ticks)
                continue;
            search->way_on[step.node] = offer;
            if (search->bounds[step.node] != ON_PATH)
                open_way_on(search, step.node);
        }
        mz_spend(search->workspace, 16);
    }
}

static void back_up_until_affordable(backtracker *search) {
    const mazed_cells exits = search->space->exits;
    const size_t count = mz_node_count(&search->graph);
    if (!search->way_on)
        search->way_on = MZ_NEW(search->graph.arena, double, count);
    for (size_t node = 0; node < count; node++)
        search->way_on[node] = INFINITY;
    for (size_t i = 0; i < exits.count; i++) {
        const uint32_t exit = mz_node_at(&search->graph, exits.items[i]);
        if (search->bounds[exit] != ON_PATH)
            open_way_on(search, exit);
    }
    for (spread_way_on(search); search->path.count; spread_way_on(search)) {
        const frame top = search->path.items[search->path.count - 1];
        if (top.ticks + search->way_on[top.node] <= search->most_ticks)
            return;
        leave(search, mz_direction_count(search->graph.moves));
        open_way_on(search, top.node);
    }
}

static void measure_again(backtracker *search) {
    if (search->to_exit)
        back_up_until_affordable(search);
    if (search->weight)
        measure_bounds(search);
    renew_patience(search);
}

static inline mz_step next_step(backtracker *search, frame *top) {
    if (MZ_UNLIKELY(!(top->untried & MZ_DIRECTIONS)))
        return mz_next_link(&search->graph, top->node, &top->untried);
    const int direction =
        search->space->query->journey.directions.order[mz_lowest_bit(top->untried)];
    top->untried &= top->untried - 1;
    return (mz_step){top->node + top->offsets[direction], direction};
}

MZ_SPECIALIZED void explore(backtracker *search, int directions) {
    MZ_RESERVE(search->graph.arena, search->legs, 2);
    const frame start = {.node = search->space->entry, .last_leg.direction = UINT16_MAX};
    for (bool wanted = enter(search, start, directions); wanted && search->path.count;) {
        frame *top = &search->path.items[search->path.count - 1];
        const uint32_t steps = (uint32_t)search->path.count - 1;
        mz_spend(search->workspace, 2);
        if (!top->untried) {
            leave(search, directions);
            if (MZ_UNLIKELY(--search->patience == 0))
                measure_again(search);
            continue;
        }
        const mz_step step = next_step(search, top);
        if (step.node == MZ_NO_NODE ||
            search->bounds[step.node] >= search->max_steps - steps * search->weight)
            continue;
        const double ticks = top->ticks + mz_ticks_of(&search->graph, step);
        if (!search->to_exit || ticks + search->to_exit[step.node] <= search->most_ticks)
            wanted = enter(search, step_from(search, top, step, ticks), directions);
    }
}

void MZ_KERNEL(mz_backtrack_all)(const mz_path_space *space, uint32_t max_steps) {
    const mazed_journey *journey = &space->query->journey;
    const bool limited = max_steps < mazed_grid_size(&space->query->terrain->grid);
    backtracker search = {.space = space,
                          .graph = *space->graph,
                          .workspace = space->query->workspace,
                          .weight = limited,
                          .max_steps = limited ? max_steps : 1,
                          .to_exit = journey->has_max_cost ? mz_ticks_to_exits(space) : NULL,
                          .most_ticks = mz_most_ticks(journey->max_cost)};
    for (uint8_t rank = 0; rank < 8; rank++)
        search.ranks[journey->directions.order[rank]] = rank;
    search.bounds = MZ_ZEROED(search.graph.arena, uint32_t, mz_node_count(space->graph));
    if (limited)
        measure_bounds(&search);
    renew_patience(&search);
    if (mz_direction_count(space->graph->moves) == 8)
        explore(&search, 8);
    else
        explore(&search, 4);
}

/* A* over jump points. The goal is not among them: each is asked whether it has a way straight to
 * it. */
#include "search/jump_points.h"

#include "grid/cost.h"
#include "search/bucket_queue.h"
#include "search/index/landmark_bound.h"

#define NO_WAY INT64_MAX

/* Wider buckets take too many jump points out of order, and narrower ones are mostly empty. */
enum { BUCKETS_PER_STEP = 4 };

typedef struct {
    int64_t ticks;
    int64_t estimate; /* of the whole way */
    mz_jump jump;
    uint32_t parent;
    uint32_t place; /* of what follows it in the graph's memory, or 0 */
} visit;

typedef struct {
    mazed_workspace *workspace;
    const mz_jump_graph *graph;
    const mz_jump_guide *guide;
    mazed_cell goal;
    int runway[4]; /* by direction: the open cells from which one can go that way to the goal */

    int64_t *scores; /* by corner: NO_WAY less the fewest ticks so far, which makes 0 "unseen" */
    MZ_LIST(visit) visits; /* the first is the start */
    mz_jump_list scanned;
    mz_buckets *queue;
    int64_t best;
    uint32_t last; /* the visit from which the best way goes straight to the goal */
} query;

static inline const uint16_t *lanes_of(const mz_jump_guide *guide, mz_jump jump) {
    if (guide->corner_lanes)
        return guide->corner_lanes + (size_t)(jump.arrival >> 2) * MZ_LANES;
    return mz_lanes_at(guide->landmarks, mz_cell(jump.cell.row + guide->corner.row,
                                                 jump.cell.col + guide->corner.col));
}

/* A length is a whole number of ticks, so the bound may be rounded to one. */
static inline int64_t landmark_bound(const query *search, mz_jump jump) {
    const int units =
        mz_units_apart(lanes_of(search->guide, jump), MZ_LANES, &search->guide->bearing);
    return (int64_t)(units * search->guide->ticks_per_unit + 0.5);
}

/* Looked up ahead of need, because waiting for memory is most of a long search. */
static inline uint32_t place_of(const mz_jump_graph *graph, mz_jump jump) {
    if (!graph->memory)
        return 0;
    const uint32_t place =
        atomic_load_explicit(&graph->memory->places[jump.arrival], memory_order_acquire);
    __builtin_prefetch(graph->memory->jumps + place);
    return place;
}

MZ_SPECIALIZED void relax(query *search, uint32_t parent, const mz_jump *jump, size_t count,
                          int neighbors, bool guided) {
    MZ_RESERVE(&search->workspace->arena, search->visits, count);
    const visit from = search->visits.items[parent];
    for (const mz_jump *end = jump + count; jump < end; jump++) {
        const int64_t ticks = from.ticks + mz_open_ticks(from.jump.cell, jump->cell, neighbors);
        int64_t *score = &search->scores[jump->arrival >> 2];
        if (NO_WAY - ticks <= *score)
            continue;
        *score = NO_WAY - ticks;
        const int64_t straight = mz_open_ticks(jump->cell, search->goal, neighbors);
        const int64_t bound = guided ? landmark_bound(search, *jump) : 0;
        const int64_t estimate = ticks + MZ_MAX(straight, bound);
        const uint32_t place = place_of(search->graph, *jump);
        search->visits.items[search->visits.count] = (visit){ticks, estimate, *jump, parent, place};
        mz_buckets_push(search->queue, (double)estimate, (uint32_t)search->visits.count++);
    }
}

MZ_SPECIALIZED bool sees_goal(const query *search, mazed_cell from, int neighbors) {
    mazed_leg legs[2];
    mz_legs_between(from, search->goal, neighbors, legs);
    if (legs[1].steps > search->runway[legs[1].direction])
        return false;
    return mz_can_walk(&search->graph->open, MAZED_CORNERS_AVOID, from, legs[0]);
}

MZ_SPECIALIZED void expand(query *search, uint32_t at, int neighbors, bool guided) {
    const visit here = search->visits.items[at];
    const mz_jump_graph *graph = search->graph;
    if (search->scores[here.jump.arrival >> 2] != NO_WAY - here.ticks ||
        here.estimate >= search->best)
        return;
    const bool may_see =
        !guided ||
        here.estimate == here.ticks + mz_open_ticks(here.jump.cell, search->goal, neighbors);
    if (may_see && sees_goal(search, here.jump.cell, neighbors)) {
        search->best = here.estimate;
        search->last = at;
        return;
    }
    if (here.place) {
        const mz_jump *known = graph->memory->jumps + here.place;
        relax(search, at, known + 1, known->arrival, neighbors, guided);
    } else {
        MZ_BEST(mz_jumps_after, &search->workspace->arena, graph, here.jump, &search->scanned);
        relax(search, at, search->scanned.items, search->scanned.count, neighbors, guided);
    }
    mz_spend(search->workspace, here.place ? 4 : 64);
}

MZ_SPECIALIZED void search_on(query *search, int neighbors, bool guided) {
    const mazed_cell start = search->visits.items[0].jump.cell;
    if (sees_goal(search, start, neighbors)) {
        search->best = 0;
        return;
    }
    MZ_BEST(mz_jumps_from_start, &search->workspace->arena, search->graph, start, &search->scanned);
    relax(search, 0, search->scanned.items, search->scanned.count, neighbors, guided);
    while (mz_buckets_advance(search->queue) && search->queue->floor < (double)search->best)
        for (uint32_t at; mz_buckets_take(search->queue, &at, 1);)
            expand(search, at, neighbors, guided);
}

static void retrace(const query *search, mz_route *route) {
    mazed_cell end = search->goal;
    for (uint32_t at = search->last;; at = search->visits.items[at].parent) {
        const mazed_cell start = search->visits.items[at].jump.cell;
        mazed_leg legs[2];
        mz_legs_between(start, end, search->graph->neighbors, legs);
        mz_route_add(&search->workspace->arena, route, legs[1].direction, legs[1].steps);
        mz_route_add(&search->workspace->arena, route, legs[0].direction, legs[0].steps);
        if (at == 0)
            break;
        end = start;
    }
    mz_route_reverse(route);
}

static void aim(query *search, mazed_cell goal) {
    const uint64_t *row = mz_plane_row(&search->graph->open, goal.row);
    const uint64_t *column = mz_plane_row(&search->graph->open_turned, goal.col);
    search->goal = goal;
    search->runway[MAZED_UP] = mz_run_length(column, goal.row, 1);
    search->runway[MAZED_DOWN] = mz_run_length(column, goal.row, -1);
    search->runway[MAZED_LEFT] = mz_run_length(row, goal.col, 1);
    search->runway[MAZED_RIGHT] = mz_run_length(row, goal.col, -1);
}

bool MZ_KERNEL(mz_route_by_jumps)(mazed_workspace *workspace, const mz_jump_graph *graph,
                                  const mz_jump_guide *guide, mazed_cell from, mazed_cell to,
                                  mz_route *route) {
    mz_buckets queue;
    query search = {
        .workspace = workspace, .graph = graph, .guide = guide, .queue = &queue, .best = NO_WAY};
    search.scores = mz_borrow_zeros(workspace, graph->corners.count * sizeof *search.scores);
    aim(&search, to);
    MZ_RESERVE(&workspace->arena, search.visits, 1024);
    MZ_RESERVE(&workspace->arena, *route, 256);
    search.visits.items[search.visits.count++] = (visit){.jump.cell = from};
    mz_buckets_start(&queue, &workspace->arena, (double)mz_open_ticks(from, to, graph->neighbors),
                     MZ_STRAIGHT / BUCKETS_PER_STEP);
    if (graph->neighbors == 8)
        guide ? search_on(&search, 8, true) : search_on(&search, 8, false);
    else
        guide ? search_on(&search, 4, true) : search_on(&search, 4, false);
    for (size_t i = 1; i < search.visits.count; i++)
        search.scores[search.visits.items[i].jump.arrival >> 2] = 0;
    mz_return_zeros(workspace);
    if (search.best != NO_WAY)
        retrace(&search, route);
    return search.best != NO_WAY;
}

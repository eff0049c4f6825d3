/* The search of a hierarchy. Corners are taken by rank, so each is final when its turn comes. */
#include "search/index/hierarchy.h"

#include "base/workspace.h"
#include "grid/cost.h"
#include "search/heap.h"

#define NO_WAY (INT64_MAX / 4) /* which can be added up */

enum { START, GOAL };

/* How a corner is climbed to from one end. */
typedef struct {
    int64_t ticks;
    uint32_t below; /* a visit's number, or 0 if the end sees the corner */
    uint32_t arc;
} ascent;

typedef struct {
    uint32_t corner;
    ascent from[2];
} visit;

typedef struct {
    mz_arena *arena;
    const mz_hierarchy *hierarchy;
    uint32_t *visit_at;    /* by corner */
    MZ_LIST(visit) visits; /* the first stands for none */
    mz_heap waiting;
    MZ_LIST(mz_arc_walk) walks; /* yet to be written, the next on top */
} climb;

static inline visit *visit_corner(climb *search, uint32_t corner) {
    uint32_t *number = &search->visit_at[corner];
    if (!*number) {
        *number = (uint32_t)search->visits.count;
        MZ_PUSH(search->arena, search->visits,
                (visit){corner, {{.ticks = NO_WAY}, {.ticks = NO_WAY}}});
        mz_heap_push(search->arena, &search->waiting, search->hierarchy->corners[corner].rank,
                     *number);
    }
    return &search->visits.items[*number];
}

static void set_out(climb *search, const mazed_cell ends[2]) {
    const mz_jump_graph *sight = &search->hierarchy->sight;
    mz_jump_list seen = {0};
    for (int end = START; end <= GOAL; end++) {
        MZ_BEST(mz_jumps_from_start, search->arena, sight, ends[end], &seen);
        for (const mz_jump *jump = seen.items; jump != MZ_END(seen); jump++)
            visit_corner(search, jump->arrival >> 2)->from[end].ticks =
                mz_open_ticks(ends[end], jump->cell, sight->neighbors);
    }
}

/* Returns the visit at the top of the best route, or 0. */
static uint32_t find_summit(climb *search) {
    const mz_hierarchy *hierarchy = search->hierarchy;
    int64_t best = NO_WAY;
    uint32_t summit = 0;
    while (search->waiting.count) {
        const uint32_t number = mz_heap_pop(&search->waiting).item;
        const visit here = search->visits.items[number];
        if (here.from[START].ticks + here.from[GOAL].ticks < best) {
            best = here.from[START].ticks + here.from[GOAL].ticks;
            summit = number;
        }
        if (MZ_MIN(here.from[START].ticks, here.from[GOAL].ticks) >= best)
            continue;
        const mz_ranked_corner corner = hierarchy->corners[here.corner];
        for (uint32_t arc = corner.first_arc; arc < corner.end_arc; arc++) {
            visit *upper = visit_corner(search, hierarchy->arcs[arc].upper);
            for (int end = START; end <= GOAL; end++) {
                const int64_t ticks = here.from[end].ticks + hierarchy->arcs[arc].ticks;
                if (ticks < upper->from[end].ticks)
                    upper->from[end] = (ascent){ticks, number, arc};
            }
        }
    }
    return summit;
}

static void write_walks(climb *search, mz_route *route) {
    const mz_hierarchy *hierarchy = search->hierarchy;
    while (search->walks.count) {
        const mz_arc_walk walk = search->walks.items[--search->walks.count];
        const mz_arc_course course = hierarchy->arcs[walk / 2].course;
        const bool back = walk % 2;
        if (course.leg_count) {
            MZ_RESERVE(search->arena, *route, course.leg_count + 2);
            mz_append_legs(route, hierarchy->legs + course.first_leg, course.leg_count, back);
        } else {
            __builtin_prefetch(&hierarchy->arcs[course.halves[!back] / 2]);
            MZ_PUSH(search->arena, search->walks, course.halves[!back] ^ back);
            MZ_PUSH(search->arena, search->walks, course.halves[back] ^ back);
        }
    }
}

static void retrace(climb *search, const mazed_cell ends[2], uint32_t summit, mz_route *route) {
    const mz_ranked_corner *corners = search->hierarchy->corners;
    const int neighbors = search->hierarchy->sight.neighbors;
    const visit *visits = search->visits.items;
    const visit *at = &visits[summit];
    for (; at->from[START].below; at = &visits[at->from[START].below])
        MZ_PUSH(search->arena, search->walks, 2 * at->from[START].arc);
    mz_append_straight_way(route, ends[START], corners[at->corner].cell, neighbors, false);
    write_walks(search, route);
    for (at = &visits[summit]; at->from[GOAL].below; at = &visits[at->from[GOAL].below]) {
        MZ_PUSH(search->arena, search->walks, 2 * at->from[GOAL].arc + 1);
        write_walks(search, route);
    }
    MZ_RESERVE(search->arena, *route, 2);
    mz_append_straight_way(route, ends[GOAL], corners[at->corner].cell, neighbors, true);
}

static bool is_in_sight(const mz_jump_graph *sight, mazed_cell from, mazed_cell to) {
    mazed_leg legs[2];
    mz_legs_between(from, to, sight->neighbors, legs);
    const mazed_cell bend = mazed_advance(from, legs[0].direction, legs[0].steps);
    return mz_can_walk(&sight->open, MAZED_CORNERS_AVOID, from, legs[0]) &&
           mz_can_walk(&sight->open, MAZED_CORNERS_AVOID, bend, legs[1]);
}

bool mz_route_by_hierarchy(mazed_workspace *workspace, const mz_hierarchy *hierarchy,
                           mazed_cell from, mazed_cell to, mz_route *route) {
    MZ_RESERVE(&workspace->arena, *route, 1024);
    if (is_in_sight(&hierarchy->sight, from, to)) {
        mz_append_straight_way(route, from, to, hierarchy->sight.neighbors, false);
        return true;
    }
    const mazed_cell ends[2] = {[START] = from, [GOAL] = to};
    climb search = {.arena = &workspace->arena, .hierarchy = hierarchy};
    search.visit_at =
        mz_borrow_zeros(workspace, hierarchy->sight.corners.count * sizeof *search.visit_at);
    MZ_RESERVE(search.arena, search.visits, 128);
    search.visits.count = 1;
    set_out(&search, ends);
    const uint32_t summit = find_summit(&search);
    for (size_t i = 1; i < search.visits.count; i++)
        search.visit_at[search.visits.items[i].corner] = 0;
    mz_return_zeros(workspace);
    if (summit)
        retrace(&search, ends, summit, route);
    mz_spend(workspace, 16 * search.visits.count + route->count);
    return summit;
}

/*
 * A contraction hierarchy (Geisberger and others) over the corners of a maze, however wide its
 * corridors are. Corners that see each other are joined by arcs, as in a subgoal graph (Uras and
 * Koenig). Then they are taken out one by one, and the neighbours of each are joined by shortcuts.
 * So some shortest route climbs from both ends to corners that were taken out ever later.
 *
 * Where walls have few islands, few corners cut the map in two and few shortcuts are needed. So
 * none is tested for being useless, which is what makes such hierarchies slow to build elsewhere.
 */
#ifndef MAZED_SEARCH_INDEX_HIERARCHY_H
#define MAZED_SEARCH_INDEX_HIERARCHY_H

#include "search/jump_points.h"

/* An arc's number times two, plus one if it is walked downward. */
typedef uint32_t mz_arc_walk;

/* How an arc is walked upward: by its legs if it is short, or else by two lower arcs. */
typedef struct {
    uint32_t leg_count;
    union {
        uint32_t first_leg;
        mz_arc_walk halves[2];
    };
} mz_arc_course;

typedef struct {
    int64_t ticks;
    uint32_t upper; /* a corner's number */
    mz_arc_course course;
} mz_rising_arc;

typedef struct {
    mazed_cell cell;
    uint32_t rank;
    uint32_t first_arc, end_arc;
} mz_ranked_corner;

typedef struct {
    mz_jump_graph sight; /* whose rays end on every corner */
    const mz_ranked_corner *corners;
    const mz_rising_arc *arcs;
    const mazed_leg *legs;
} mz_hierarchy;

/* NULL if it needs too many shortcuts; what it took from the arena is then of no use. */
const mz_hierarchy *mz_contract(mazed_workspace *workspace, mz_arena *arena,
                                const mz_jump_graph *graph);

/* Fills an empty route, if there is one. */
bool mz_route_by_hierarchy(mazed_workspace *workspace, const mz_hierarchy *hierarchy,
                           mazed_cell from, mazed_cell to, mz_route *route);

/* Writes at least one leg, or the same way taken back. The first may lengthen the route's last. */
static inline void mz_append_legs(mz_route *route, const mazed_leg *legs, size_t count, bool back) {
    assert(count > 0 && route->count + count <= route->capacity);
    const ptrdiff_t step = back ? -1 : 1;
    const mazed_leg *leg = back ? legs + count - 1 : legs;
    mazed_leg *out = route->items + route->count;
    uint16_t carried = 0;
    if (route->count && out[-1].direction == (back ? mz_opposite(leg->direction) : leg->direction))
        carried = (--out)->steps;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i++) {
        const mazed_leg next = leg[i * step];
        out[i] =
            (mazed_leg){next.steps, back ? (uint16_t)mz_opposite(next.direction) : next.direction};
    }
    out->steps += carried;
    route->count = (size_t)(out - route->items) + count;
}

/* The same for the way of mz_legs_between. */
static inline void mz_append_straight_way(mz_route *route, mazed_cell from, mazed_cell to,
                                          int neighbors, bool back) {
    mazed_leg legs[2];
    mz_legs_between(from, to, neighbors, legs);
    const size_t count = (size_t)(legs[0].steps > 0) + (legs[1].steps > 0);
    if (count)
        mz_append_legs(route, legs + !legs[0].steps, count, back);
}

#endif

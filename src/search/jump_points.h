/*
 * Jump point search (Harabor and Grastien), for equal prices where corners may not be cut.
 *
 * Of all equally short paths it follows only those that go diagonally first (with 4 neighbours:
 * vertically first). Such a path turns only at a jump point, a cell where a wall beside it has just
 * ended. Rays over bit rows find those, 64 cells at a time. A graph that serves many routes
 * remembers where each jump point leads.
 */
#ifndef MAZED_SEARCH_JUMP_POINTS_H
#define MAZED_SEARCH_JUMP_POINTS_H

#include "grid/runs.h"
#include "search/index/landmarks.h"
#include "search/route.h"

/* A jump point as it is come to: a corner's number times four, plus the straight direction. */
typedef struct {
    mazed_cell cell;
    uint32_t arrival;
} mz_jump;

typedef struct {
    mz_jump *items; /* NULL until first used */
    size_t count;
} mz_jump_list;

/* Shared by all searches. What does not fit is found anew each time. */
typedef struct {
    _Atomic uint32_t *places; /* by arrival; 0 until it is known */
    mz_jump *jumps;           /* at each place a count, in `arrival`, then that many */
    size_t capacity;
    atomic_size_t used;
} mz_jump_memory;

typedef struct {
    int neighbors;
    mz_plane open, open_turned; /* the second is transposed, as are the vertical ones below */
    mz_plane passable[4];       /* by direction: open, and no jump point for a ray that way */
    mz_numbered corners;        /* the cells that are a jump point for any direction */
    mz_jump_memory *memory;     /* may be NULL */
    bool stops_at_corners;      /* rays and sweeps end on any corner, however they come to it */
} mz_jump_graph;

enum { MZ_JUMPABLE = MZ_PLAIN | MZ_UNIFORM | MZ_OCTILE | MZ_NO_CUTTING };

/* With a corner in every fourth cell, jumps are hardly longer than steps. */
static inline bool mz_is_cluttered(const mz_jump_graph *graph) {
    return (size_t)graph->corners.count * 4 > (size_t)graph->open.rows * (size_t)graph->open.cols;
}

/* How many set cells follow the one at `at` in a row, in the direction of `step` (1 or -1). */
MZ_SPECIALIZED int mz_run_length(const uint64_t *row, int at, int step) {
    const char *bytes = (const char *)row;
    for (int next = at + step;; next = step > 0 ? (next & ~7) + 64 : (next | 7) - 64) {
        uint64_t bits;
        __builtin_memcpy(&bits, bytes + (next >> 3) - (step > 0 ? 0 : 7), sizeof bits);
        const uint64_t stops = step > 0 ? ~bits >> (next & 7) : ~bits << (~next & 7);
        if (stops)
            return step > 0 ? next - at - 1 + mz_lowest_bit(stops)
                            : at - next - 1 + 63 - mz_highest_bit(stops);
    }
}

MZ_DECLARE_KERNEL(mz_jump_graph, mz_jump_graph_of, mz_arena *arena, const mz_plane *open,
                  int neighbors);

/* The same graph with `stops_at_corners`, and no memory. */
MZ_DECLARE_KERNEL(mz_jump_graph, mz_stopping_at_corners, mz_arena *arena,
                  const mz_jump_graph *graph);

/* The islands of wall less the components of open ground: the Euler number, negated. */
MZ_DECLARE_KERNEL(int64_t, mz_count_islands, const mz_jump_graph *graph);

/* Gives the graph a memory; with `fill`, one that is complete at once. */
MZ_DECLARE_KERNEL(void, mz_remember_jumps, mazed_workspace *workspace, mz_arena *arena,
                  mz_jump_graph *graph, bool fill);

/* These replace the list's items by the jump points that follow a start, or a jump point. */
MZ_DECLARE_KERNEL(void, mz_jumps_from_start, mz_arena *arena, const mz_jump_graph *graph,
                  mazed_cell start, mz_jump_list *found);
MZ_DECLARE_KERNEL(void, mz_jumps_after, mz_arena *arena, const mz_jump_graph *graph, mz_jump from,
                  mz_jump_list *found);

/* Landmarks that were placed with all prices equal, and what they say of the goal. */
typedef struct {
    const mz_landmarks *landmarks;
    mz_bearing bearing;
    double ticks_per_unit;        /* of length */
    mazed_cell corner;            /* of the graph's planes in the grid */
    const uint16_t *corner_lanes; /* optional: the first group of lanes, by the graph's corners */
} mz_jump_guide;

/* Fills an empty route, if there is one. Cells count from the planes' corner; `guide` may be NULL.
 */
MZ_DECLARE_KERNEL(bool, mz_route_by_jumps, mazed_workspace *workspace, const mz_jump_graph *graph,
                  const mz_jump_guide *guide, mazed_cell from, mazed_cell to, mz_route *route);

#endif

#ifndef MAZED_PATHS_H
#define MAZED_PATHS_H

#include "mazed/terrain.h"

typedef struct {
    bool border;       /* every open border cell but the entry; a walk ends on the first */
    mazed_cells cells; /* otherwise these, which a path may cross */
    bool doors;        /* in place of both: the cheapest cell of each door but the entry's */
} mazed_exits;

/* The direction of a leg over link `i` is this plus `2 * i`, plus 1 if it is taken backward. */
#define MAZED_BY_LINK 8

/* A straight stretch of a path, or one link. */
typedef struct {
    uint16_t steps;
    uint16_t direction;
} mazed_leg;

typedef struct {
    mazed_cell entry, exit;
    mazed_cell end; /* the exit, unless `partial` or found by `within` */
    bool partial;
    uint32_t steps;
    double cost;
    const mazed_leg *legs;
    size_t leg_count;
    mazed_cells smoothed;
    const mazed_terrain *terrain;
} mazed_path;

/* Writes the `steps + 1` cells of a path that has its legs. */
MAZED_API void mazed_path_cells(const mazed_path *path, mazed_cell *cells);

/* Writes its ends, its turns and both ends of each link and seam: `steps + 1` cells at most. */
MAZED_API size_t mazed_path_waypoints(const mazed_path *path, mazed_cell *cells);

/* Receives paths in order, each valid during the call. Returning false gives MAZED_TOO_LARGE. */
typedef struct {
    bool (*take)(void *context, const mazed_path *path);
    void *context;
} mazed_path_sink;

/* What both kinds of path query ask. */
typedef struct {
    mazed_cell entry;
    mazed_exits exits;
    mazed_cells blocked; /* walls for this query only; the entry's own cell is exempt */
    mazed_directions directions;
    size_t max_paths; /* at least 1 */
    bool skip_legs;   /* only steps and costs are wanted */
    bool has_max_cost;
    double max_cost; /* dearer paths are left out */
} mazed_journey;

MAZED_API mazed_journey mazed_default_journey(mazed_cell entry);

typedef struct {
    mazed_journey journey;
    mazed_order order;
    double turn_cost; /* with MAZED_ANY_ORDER */
    bool closest;     /* a listed exit out of reach gets a partial path */
    bool smooth;      /* not on hexes */
    size_t max_trace; /* with the other orders: record a trace of up to this many cells */
    /* A path to a listed exit, which may be a wall, ends on the cheapest cell this near to it. */
    double within;
    /* Paths keep to the middle of wide corridors, and are longer for it. This has an effect with
     * MAZED_ANY_ORDER on plain squares of equal prices, without `turn_cost` or `max_cost`. */
    bool centred;
} mazed_paths_query;

typedef struct {
    mazed_cell exit;
    bool wall; /* otherwise it is open, and cut off or past `max_cost` */
} mazed_unreachable;

typedef struct {
    bool truncated;                       /* at least one more path exists */
    const mazed_unreachable *unreachable; /* row by row; none when truncated */
    size_t unreachable_count;
    mazed_trace trace;
} mazed_paths_result;

/* One path to each exit that can be reached. */
MAZED_API mazed_status mazed_find_paths(mazed_workspace *workspace, const mazed_terrain *terrain,
                                        const mazed_paths_query *query, mazed_path_sink sink,
                                        mazed_paths_result *result);

#define MAZED_ANY_LENGTH UINT32_MAX

typedef struct {
    mazed_journey journey;
    bool cheapest_first; /* otherwise in the order of plain backtracking */
    uint32_t max_steps;  /* MAZED_ANY_LENGTH, as it must be with `cheapest_first` */
} mazed_all_paths_query;

/* Every path that visits no cell twice. Those delivered before a failure stand. */
MAZED_API mazed_status mazed_all_paths(mazed_workspace *workspace, const mazed_terrain *terrain,
                                       const mazed_all_paths_query *query, mazed_path_sink sink,
                                       mazed_paths_result *result);

#endif

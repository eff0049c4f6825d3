#ifndef MAZED_PATHS_H
#define MAZED_PATHS_H

#include "mazed/terrain.h"

typedef struct {
    bool border;       /* every open border cell but the entry; a walk ends on the first */
    mazed_cells cells; /* otherwise these, which a path may cross */
} mazed_exits;

/* A straight stretch of a path. Neighbouring legs differ in direction. */
typedef struct {
    uint16_t steps;
    uint16_t direction;
} mazed_leg;

typedef struct {
    mazed_cell entry, exit;
    mazed_cell end; /* the exit, unless `partial` */
    bool partial;
    uint32_t steps;
    double cost;
    const mazed_leg *legs;
    size_t leg_count;
    mazed_cells smoothed;
} mazed_path;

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
} mazed_journey;

static inline mazed_journey mazed_default_journey(mazed_cell entry) {
    return (mazed_journey){.entry = entry,
                           .exits = {.border = true},
                           .directions = MAZED_DEFAULT_DIRECTIONS,
                           .max_paths = 100};
}

typedef struct {
    mazed_journey journey;
    mazed_order order;
    double turn_cost; /* with MAZED_ANY_ORDER */
    bool closest;     /* a listed exit out of reach gets a partial path */
    bool smooth;
    size_t max_trace; /* with the other orders: record a trace of up to this many cells */
} mazed_paths_query;

typedef struct {
    mazed_cell exit;
    bool wall; /* otherwise it is open and cut off */
} mazed_unreachable;

typedef struct {
    bool truncated;                       /* at least one more path exists */
    const mazed_unreachable *unreachable; /* row by row; none when truncated */
    size_t unreachable_count;
    mazed_trace trace;
} mazed_paths_result;

/* One path to each exit that can be reached. */
mazed_status mazed_find_paths(mazed_workspace *workspace, const mazed_terrain *terrain,
                              const mazed_paths_query *query, mazed_path_sink sink,
                              mazed_paths_result *result);

#define MAZED_ANY_LENGTH UINT32_MAX

typedef struct {
    mazed_journey journey;
    bool cheapest_first; /* otherwise in the order of plain backtracking */
    uint32_t max_steps;  /* MAZED_ANY_LENGTH, as it must be with `cheapest_first` */
} mazed_all_paths_query;

/* Every path that visits no cell twice. Those delivered before a failure stand. */
mazed_status mazed_all_paths(mazed_workspace *workspace, const mazed_terrain *terrain,
                             const mazed_all_paths_query *query, mazed_path_sink sink,
                             mazed_paths_result *result);

#endif

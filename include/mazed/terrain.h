#ifndef MAZED_TERRAIN_H
#define MAZED_TERRAIN_H

#include "mazed/board.h"
#include "mazed/status.h"
#include "mazed/workspace.h"

#define MAZED_MIN_PRICE 1e-6
#define MAZED_MAX_PRICE 1e9

/* The price of a cell that is open and costs nothing, since 0 is a wall. */
#define MAZED_FREE 1e-300

/* Among `ways_out`: such a cell is left in any direction. */
#define MAZED_ANY_WAY 0xFF

/* How many of the two cells beside a diagonal step must be open. */
typedef enum {
    MAZED_CORNERS_AVOID,   /* both */
    MAZED_CORNERS_CUT,     /* one */
    MAZED_CORNERS_SQUEEZE, /* none */
} mazed_corners;

/* Adds `cost * (1 - e / distance)` to the price of a cell `e < distance` from the nearest wall. */
typedef struct {
    double distance, cost;
} mazed_keep_away;

/* From `board` on, zeros turn a rule off. */
typedef struct {
    const double *prices; /* by code: what entering such a cell costs, or 0 for a wall */
    int neighbors;        /* 4 or 8 */
    mazed_corners corners;
    int agent_size; /* the side of the walker, a square named by its top left cell */

    mazed_board board;
    /* By code: a bit for each direction in which such a cell may be left, besides by links. */
    const uint8_t *ways_out;
    /* By code: a path may start or end on such a cell, but not pass through it. */
    const bool *terminals;
    double diagonal_cost; /* the length of a diagonal step, 1 to 2; 0 for the square root of 2 */
    /* A round walker, which cannot stand with the centre of a wall or blocked cell this near. */
    double radius;
    mazed_keep_away keep_away;
} mazed_rules;

/*
 * Hexes go with none of `agent_size`, `radius` and `keep_away`. Thin walls go with neither of the
 * first two, and nor do those with each other.
 */
MAZED_API mazed_rules mazed_default_rules(const double *prices);

/* A grid read under rules. Any number of threads may search it at once. */
typedef struct mazed_terrain mazed_terrain;

/* The terrain copies the rules with their tables, borrows the codes, and draws on `allocator`. */
MAZED_API mazed_status mazed_terrain_create(mazed_workspace *workspace, mazed_allocator allocator,
                                            const mazed_grid *grid, const mazed_rules *rules,
                                            mazed_terrain **terrain);
MAZED_API void mazed_terrain_destroy(mazed_terrain *terrain);

/* An unbroken run of open cells along the border; with thin walls, a cell with an open outer side.
 */
typedef struct {
    mazed_cells cells; /* in order along the border */
    mazed_cell middle; /* of two, the earlier row by row */
} mazed_door;

typedef struct {
    const mazed_door *items; /* by their first cells, row by row */
    size_t count;
} mazed_doors;

/* Counts as a search: the doors live in the workspace. */
MAZED_API mazed_status mazed_find_doors(mazed_workspace *workspace, const mazed_terrain *terrain,
                                        mazed_doors *doors);

#define MAZED_ROUTES_WORTH_AN_INDEX 6

/*
 * Builds as much of an index as pays for about this many routes (SIZE_MAX: no end in sight).
 * Call it from one thread; others may search meanwhile. After a failure searches still work.
 */
MAZED_API mazed_status mazed_terrain_index(mazed_workspace *workspace, mazed_terrain *terrain,
                                           size_t expected_routes);

/* About how many nanoseconds that call would take now; 0 when it has nothing to add. */
MAZED_API int64_t mazed_terrain_index_cost(const mazed_terrain *terrain, size_t expected_routes);

/*
 * Indexes a new terrain that differs from `original` in a few cells, for a small part of the cost:
 * it shares the dear part of the original's index, or repairs a copy if the routes repay that. With
 * `hand_over` the original loses that part, which spares the copy, and no other thread may be
 * using it meanwhile. The original's allocator must outlive both.
 */
MAZED_API mazed_status mazed_terrain_derive_index(mazed_workspace *workspace, mazed_terrain *edited,
                                                  mazed_terrain *original, size_t expected_routes,
                                                  bool hand_over);

/* Rounds a cost to the 12 significant digits by which results are ordered and compared. */
MAZED_API double mazed_round_cost(double cost);

#endif

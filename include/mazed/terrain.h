#ifndef MAZED_TERRAIN_H
#define MAZED_TERRAIN_H

#include "mazed/grid.h"
#include "mazed/status.h"
#include "mazed/workspace.h"

#define MAZED_MIN_PRICE 1e-6
#define MAZED_MAX_PRICE 1e9

/* How many of the two cells beside a diagonal step must be open. */
typedef enum {
    MAZED_CORNERS_AVOID,   /* both */
    MAZED_CORNERS_CUT,     /* one */
    MAZED_CORNERS_SQUEEZE, /* none */
} mazed_corners;

typedef struct {
    const double *prices; /* by code: what entering such a cell costs, or 0 for a wall */
    int neighbors;        /* 4 or 8 */
    mazed_corners corners;
    int agent_size; /* the side of the walker, a square named by its top left cell */
} mazed_rules;

static inline mazed_rules mazed_default_rules(const double *prices) {
    return (mazed_rules){.prices = prices, .neighbors = 4, .agent_size = 1};
}

/* A grid read under rules. Any number of threads may search it at once. */
typedef struct mazed_terrain mazed_terrain;

/* The terrain copies the rules, borrows the grid's codes, and draws on `allocator`. */
mazed_status mazed_terrain_create(mazed_workspace *workspace, mazed_allocator allocator,
                                  const mazed_grid *grid, const mazed_rules *rules,
                                  mazed_terrain **terrain);
void mazed_terrain_destroy(mazed_terrain *terrain);

#define MAZED_ROUTES_WORTH_AN_INDEX 6

/*
 * Builds as much of an index as pays for about this many routes (SIZE_MAX: no end in sight).
 * Call it from one thread; others may search meanwhile. After a failure searches still work.
 */
mazed_status mazed_terrain_index(mazed_workspace *workspace, mazed_terrain *terrain,
                                 size_t expected_routes);

/* Rounds a cost to the 12 significant digits by which results are ordered and compared. */
double mazed_round_cost(double cost);

#endif

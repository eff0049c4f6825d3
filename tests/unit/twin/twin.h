/* The naive twin of the solver: textbook searches that share nothing with it. */
#ifndef TESTS_UNIT_TWIN_TWIN_H
#define TESTS_UNIT_TWIN_TWIN_H

#include "unit/twin/question.h"

/* More precise than the solver's sums, so that a difference is the solver's. */
typedef long double amount;

/* The grid as one question sees it. */
typedef struct {
    const question *asked;
    const world *land;
    double *prices; /* by cell; 0 where the walker does not fit */
    bool *is_exit;  /* listed exits count even on walls */
} terrain;

terrain terrain_of(const question *asked);
void terrain_free(terrain *ground);

/* `blocked` is by cell, and optional. */
bool square_fits(const question *asked, const bool *blocked, int top, int left);
bool is_open(const terrain *ground, int row, int col);
bool corner_allows(const terrain *ground, int row, int col, int down, int across);

/* The cell that one legal step leads to, or -1. */
int step(const terrain *ground, int from, int direction);
amount step_cost(const terrain *ground, int to, int direction);

/* Whether a walk has left the maze on this cell. */
bool ends_walk(const terrain *ground, int cell);

/* By cell, INFINITY where there is no way: from the entry or, without one, to the nearest exit. */
amount *cheapest_costs(const terrain *ground);

/* Everything that an ordered search from the entry visits. All but `cells` go by cell. */
typedef struct {
    int count;
    int *cells;
    int *ranks, *parents, *depths; /* the first is -1 where not visited */
    amount *costs;
} visits;

visits ordered_search(const terrain *ground, mazed_order order);
void visits_free(visits *seen);

/* Plain backtracking. Returns false when it ran out of patience before `take` said to stop. */
typedef bool (*path_taker)(void *context, const int *cells, int steps, amount cost);
bool backtrack(const terrain *ground, path_taker take, void *context);

/* Rounded to 12 significant digits. */
double as_written(amount cost);

#endif

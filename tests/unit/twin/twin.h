/* The naive twin of the solver: textbook searches that share nothing with it. */
#ifndef TESTS_UNIT_TWIN_TWIN_H
#define TESTS_UNIT_TWIN_TWIN_H

#include "unit/twin/terrain.h"

/* Each is INFINITY; to be freed. */
amount *unreached(int count);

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

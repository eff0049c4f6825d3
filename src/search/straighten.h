/* Among equally cheap routes a search finds any. This turns its staircases into single bends. */
#ifndef MAZED_SEARCH_STRAIGHTEN_H
#define MAZED_SEARCH_STRAIGHTEN_H

#include "search/query.h"
#include "search/route.h"

/* Where a leg begins, and the sums up to there. */
typedef struct {
    mazed_cell cell;
    uint32_t steps;
    int64_t down, right; /* over seams too; on hexes, in half cells along their lines */
    long double ticks;
} mz_turn;

/* Reused from path to path; it starts as zeros. */
typedef struct {
    MZ_LIST(mz_turn) turns;
    mz_route route;
} mz_straightening;

/*
 * A route from the query's entry with the same end, cost and steps, and no more bends. One that is
 * taut, as jumps over even ground leave it, is only tried as a whole.
 */
mz_route mz_straighten(mz_query *query, mz_route route, bool is_taut, mz_straightening *room);

#endif

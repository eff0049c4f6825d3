/* What a request does for its terrain's index: only what it gains by itself. */
#ifndef MAZED_API_STORE_INDEX_POLICY_H
#define MAZED_API_STORE_INDEX_POLICY_H

#include "api/call.h"
#include "mazed/paths.h"

/* What a query is worth to an index, in routes across the whole grid. */
double routes_worth(const mazed_grid *grid, const mazed_paths_query *wanted);

/* How much of their summed worth some queries can repay. */
double routes_repaid(double worth, size_t queries);

/* Derives the index of the call's new terrain from its kin, or else from `original` (optional). */
void index_begin(call *asked, terrain_slot *original, double routes);

/* Adds to the index of the call's terrain, if that pays with about this many routes ahead. */
void index_if_it_pays(call *asked, double routes);

#endif

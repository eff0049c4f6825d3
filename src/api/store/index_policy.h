/* When a terrain gets an index, and how much time building it may take. */
#ifndef MAZED_API_STORE_INDEX_POLICY_H
#define MAZED_API_STORE_INDEX_POLICY_H

#include "api/call.h"
#include "mazed/paths.h"

/* What a query is worth to an index, in routes across the whole grid: from 0 to 1. */
double routes_worth(const mazed_grid *grid, const mazed_paths_query *wanted);

/* Indexes the call's terrain, if that pays with about this many routes ahead. */
void index_if_it_pays(call *asked, double routes);

/* Notes how long a search on the call's terrain took. */
void index_note_search(const call *asked, int64_t nanoseconds);

#endif

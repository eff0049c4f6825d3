/* Picks the engine for a query and runs it. Hits come back in the order of the reply. */
#ifndef MAZED_SEARCH_CHOOSE_H
#define MAZED_SEARCH_CHOOSE_H

#include "search/engine.h"
#include "search/trip.h"

/* Finds the first `max_paths` hits, and either one more or the news that the trip is truncated. */
mz_findings mz_find_hits(mz_trip *trip, const mazed_paths_query *query);

/* By cost, then row by row. */
int mz_compare_hits(const void *a, const void *b);

#endif

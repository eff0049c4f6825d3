/* Idle workers build the indexes that the routes on kept grids have earned. */
#ifndef MAZED_API_STORE_INDEX_CHORE_H
#define MAZED_API_STORE_INDEX_CHORE_H

#include "api/call.h"

/* Notes how long a search on the call's terrain took that an index would have helped. */
void index_note_search(const call *asked, int64_t nanoseconds);

/* Whether this thread's chore is at work there: an index must not evict the grid that it is for. */
bool is_indexing(const terrain_cache *cache);

#endif

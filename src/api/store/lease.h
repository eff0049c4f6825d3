/* Finds or builds the terrain that a query asks for. */
#ifndef MAZED_API_STORE_LEASE_H
#define MAZED_API_STORE_LEASE_H

#include "api/call.h"

/* `neighbors`, `corners` and `agent_size`. */
mazed_rules read_moves(const query *fields);

/* Equal for queries that describe their terrain alike; never 0. */
uint64_t terrain_hash(const call *asked);

/* Fills the call's lease unless it is, with an index if one pays for about this many routes. */
const mazed_terrain *lease_terrain(call *asked, double expected_routes);

/* Tells the lease how long a search took that an index could have helped. */
void lease_note_search(const call *asked, int64_t nanoseconds);

void lease_end(call *asked);

#endif

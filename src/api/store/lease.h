/* Finds or builds the terrain that a query asks for, and holds it until the call ends. */
#ifndef MAZED_API_STORE_LEASE_H
#define MAZED_API_STORE_LEASE_H

#include "api/call.h"

/* Equal for queries of a batch that can share a terrain, or that edit the same one. Never 0. */
uint64_t terrain_hash(const call *asked);

/* Fills the call's lease unless it is, with an index if one pays for about this many routes. */
const mazed_terrain *lease_terrain(call *asked, double expected_routes);

void lease_end(call *asked);

#endif

/* The few terrains of one grid that were last asked for. Any thread may borrow them. */
#ifndef MAZED_API_STORE_TERRAIN_CACHE_H
#define MAZED_API_STORE_TERRAIN_CACHE_H

#include "mazed/terrain.h"

#include <pthread.h>

enum { CACHED_TERRAINS = 4 }; /* a game has a few kinds of walker */

typedef struct {
    uint64_t asked;    /* a hash of the fields that last led here */
    uint64_t resolved; /* and of the rules that they came to */
} terrain_key;

/* What index_policy.c remembers of a terrain. */
typedef struct {
    bool building, built;
    int64_t too_short;   /* an allowance of time in which the index was not finished */
    int64_t retry_after; /* it did not fit */
    atomic_bool slow;    /* a search took long enough to call for an index */
} index_record;

typedef struct {
    mazed_terrain *terrain;
    terrain_key key;
    size_t users;
    uint64_t last_use;
    index_record index;
} terrain_slot;

typedef struct {
    pthread_mutex_t lock;
    terrain_slot slots[CACHED_TERRAINS];
    uint64_t uses;
    bool lasting; /* its grid is kept, so an index may be wanted again */
} terrain_cache;

void terrains_start(terrain_cache *cache);
void terrains_free(terrain_cache *cache);

/* Borrows a terrain with either hash of the key; NULL when there is none. */
terrain_slot *terrains_borrow(terrain_cache *cache, terrain_key key);

/* Takes over a terrain made with the grid's memory, and lends it. NULL: no slot is spare. */
terrain_slot *terrains_add(terrain_cache *cache, terrain_key key, mazed_terrain *terrain);
void terrains_return(terrain_cache *cache, terrain_slot *slot);

/* Frees the least used idle terrain; false when there is none to spare. */
bool terrains_drop_one(terrain_cache *cache);

#endif

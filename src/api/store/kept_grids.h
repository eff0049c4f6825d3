/* Kept grids: a cache in memory, least recently used out first. One in use is never evicted. */
#ifndef MAZED_API_STORE_KEPT_GRIDS_H
#define MAZED_API_STORE_KEPT_GRIDS_H

#include "api/store/grid_version.h"

enum { STORE_BUCKETS = 4096 };

typedef struct {
    account memory;
    pthread_mutex_t lock;
    TAILQ_HEAD(, grid_version) by_use; /* oldest first */
    LIST_HEAD(, grid_version) by_id[STORE_BUCKETS];
    atomic_size_t count, hits, misses, evictions;
} store;

/* Also makes `budget` evict from the store when it runs short. */
void store_start(store *kept, account *budget, size_t max_kept);
void store_clear(store *kept);

/* Returns NULL for an unknown id. */
grid_version *store_borrow(store *kept, const char *id);
void store_return(store *kept, grid_version *borrowed);

/*
 * Takes over an identified version whose account is under a request's, and lends it, or its twin if
 * that was here first. Returns NULL, with the version still the caller's, when it does not fit.
 */
grid_version *store_keep(store *kept, grid_version *posted);

#endif

/* Kept grids: a cache in memory, least recently used out first. One in use is never evicted. */
#ifndef MAZED_API_STORE_KEPT_GRIDS_H
#define MAZED_API_STORE_KEPT_GRIDS_H

#include "api/store/former_grids.h"

enum {
    MOST_RESTORED = 8
}; /* or a client that lags an edit behind would bring back every version */

typedef struct {
    account memory;
    pthread_mutex_t lock;
    TAILQ_HEAD(, grid_version) by_use; /* oldest first */
    LIST_HEAD(, grid_version) by_id[ID_BUCKETS];
    uint64_t last_branch;

    former_grids formers;
    grid_version *restored[MOST_RESTORED];
    size_t next_restored;

    atomic_size_t count, hits, misses, evictions;
} store;

/* Also makes `budget` evict from the store when it runs short. */
void store_start(store *kept, account *budget, size_t max_kept);
void store_clear(store *kept);

/* Returns NULL unless the grid is held whole. */
grid_version *store_borrow(store *kept, const char *id);
void store_return(store *kept, grid_version *borrowed);

/* Ends a version that is not kept, and returns its original, which must be borrowed or NULL. */
void store_discard(store *kept, grid_version *own);

/*
 * Takes over an identified version whose account is under a request's, as `store_discard` would,
 * and lends it, or its twin if that was here first. The first that is kept of an original
 * supersedes it. Returns NULL, with the version still the caller's, when it does not fit.
 */
grid_version *store_keep(store *kept, grid_version *own, scratchpad *pad);

/* Fills a new version with the superseded grid that has this id; false for an unknown one. */
bool store_restore(store *kept, const char *id, grid_version *fresh, mazed_workspace *workspace);

#endif

/*
 * One version of a grid, posted or kept, with what has been worked out from it. Its cells never
 * change, so threads share it; an edit makes another version.
 */
#ifndef MAZED_API_STORE_GRID_VERSION_H
#define MAZED_API_STORE_GRID_VERSION_H

#include "api/account.h"
#include "api/store/terrain_cache.h"
#include "base/workspace.h"
#include "formats/cells.h"

#include <sys/queue.h>

enum { GRID_ID_LENGTH = 64, ID_BUCKETS = 4096 };

/* What a cell's number says of its sides. */
typedef struct {
    char letters[5]; /* the sides that 1, 2, 4 and 8 stand for; empty if the numbers are no masks */
    bool openings;   /* a set bit is an open side, not a wall */
} side_bits;

typedef struct finding finding;

struct grid_version {
    account memory;
    atomic_size_t holders; /* whoever made or keeps it, and each of its cached terrains */
    decoded_grid decoded;
    side_bits sides; /* the `sides` that it was kept with */

    terrain_cache *terrains;
    _Atomic(finding *) findings;
    grid_version *original; /* optional, until it is kept: what it was made from; outlives it */

    char id[GRID_ID_LENGTH + 1];
    bool kept; /* from here on, the store's */
    bool is_upload, is_listed;
    atomic_bool has_successor;
    atomic_bool is_superseded; /* and not asked for since */
    _Atomic uint64_t branch;   /* which a version passes on to its successor */
    size_t users;
    TAILQ_ENTRY(grid_version) by_use;
    LIST_ENTRY(grid_version) by_id;
};

/* Returns NULL when memory is short. */
grid_version *version_new(account *parent);

/* For whoever made or keeps it. Its cells stay for as long as a cached terrain needs them. */
void version_end(grid_version *version);
void version_release(grid_version *version);

/* Sets the id: SHA-256 of the size, the values as spelled, the cells and all else that was read. */
void version_identify(grid_version *version, mazed_workspace *workspace);

size_t bucket_of_id(const char *id);

/* Gives back the room that it had for growing. */
void version_shrink(grid_version *version);

#endif

/* A decoded grid with what has been worked out from it. Threads share it; its cells never change.
 */
#ifndef MAZED_API_STORE_MAP_H
#define MAZED_API_STORE_MAP_H

#include "api/account.h"
#include "base/workspace.h"
#include "formats/cells.h"
#include "mazed/terrain.h"

#include <pthread.h>
#include <sys/queue.h>

enum { MAP_TERRAINS = 4, GRID_ID_LENGTH = 64 };

typedef struct {
    uint64_t asked;    /* a hash of the fields that last led here */
    uint64_t resolved; /* and of the prices and moves that they came to */
} terrain_key;

typedef struct {
    mazed_terrain *terrain;
    terrain_key key;
    size_t users;
    uint64_t last_use;

    bool indexing, indexed;
    int64_t too_short;   /* an allowance of time in which the index was not finished */
    int64_t retry_after; /* it did not fit */
    atomic_bool slow;    /* a search on it took long enough to call for an index */
} terrain_slot;

typedef struct marker marker;

typedef struct map {
    account memory;
    decoded_grid decoded;

    pthread_mutex_t lock; /* over the slots and markers */
    terrain_slot slots[MAP_TERRAINS];
    uint64_t uses;
    marker *markers;

    char id[GRID_ID_LENGTH + 1];
    bool kept; /* from here on, the store's */
    size_t users;
    TAILQ_ENTRY(map) by_use;
    LIST_ENTRY(map) by_id;
} map;

/* Returns NULL when memory is short. */
map *map_new(account *parent);
void map_free(map *subject);

/* Sets the id: SHA-256 of the size, the values as spelled, and the cells. */
void map_identify(map *subject, mazed_workspace *workspace);

/* The cells that hold a code, row by row: all of them, or the first `most`. */
mazed_cells map_cells_with(map *subject, uint32_t code, size_t most, mazed_workspace *workspace,
                           mz_arena *scratch);

/* Borrows a terrain with either hash of the key; NULL when there is none. */
terrain_slot *map_borrow_terrain(map *subject, terrain_key key);

/* Takes over a terrain made with the map's memory, and lends it. NULL: no slot is spare. */
terrain_slot *map_add_terrain(map *subject, terrain_key key, mazed_terrain *terrain);
void map_return_terrain(map *subject, terrain_slot *slot);

/* Frees the least used idle terrain; false when there is none to spare. */
bool map_drop_terrain(map *subject);

/* Whether the caller is now the one to build the index, within `allowance` nanoseconds. */
bool map_begin_index(map *subject, terrain_slot *slot, int64_t allowance);
void map_end_index(map *subject, terrain_slot *slot, int64_t allowance, mazed_status status);

#endif

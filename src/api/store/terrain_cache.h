/*
 * The terrains that were last asked for, of one grid and of the kept versions that came of it. Any
 * thread may borrow them. A superseded version's terrain stays until its index has been passed on.
 */
#ifndef MAZED_API_STORE_TERRAIN_CACHE_H
#define MAZED_API_STORE_TERRAIN_CACHE_H

#include "api/account.h"
#include "api/crew.h"
#include "api/store/index_record.h"

#include <pthread.h>

typedef struct grid_version grid_version;

typedef struct {
    uint64_t asked;    /* a hash of the fields that last led here */
    uint64_t resolved; /* and of the rules that they came to */
} terrain_key;

typedef struct terrain_slot {
    mazed_terrain *terrain;
    grid_version *owner;
    index_record index;

    terrain_key key;
    size_t users;
    uint64_t last_use;
    bool is_outdone; /* it goes as soon as it is idle */
    TAILQ_ENTRY(terrain_slot) by_use;
} terrain_slot;

typedef struct {
    account memory;        /* of terrains and indexes, which pass from version to version */
    atomic_size_t holders; /* versions, and the chore */
    pthread_mutex_t lock;
    TAILQ_HEAD(slot_list, terrain_slot) slots; /* last used first */
    size_t count;
    size_t members; /* versions that can still be asked */
    uint64_t uses;
    int64_t unrewarded; /* time spent on superseded terrains that never got their index */

    chore indexing;
    atomic_bool has_chore;
} terrain_cache;

/* With one member, which holds it. Returns NULL when memory is short. */
terrain_cache *terrains_new(account *parent);
void terrains_release(terrain_cache *cache);

/* Moves a version that has no terrain yet to the cache of another. */
void terrains_join(grid_version *version, const grid_version *kin);
void terrains_leave(grid_version *version);

/* Borrows the version's terrain with either hash of the key; NULL when there is none. */
terrain_slot *terrains_borrow(const grid_version *version, terrain_key key);

/* Takes over a terrain made with the cache's memory, and lends it. NULL: no slot is spare. */
terrain_slot *terrains_add(grid_version *version, terrain_key key, mazed_terrain *terrain);
void terrains_return(terrain_slot *slot);

typedef struct {
    terrain_slot *slot; /* NULL for none */
    bool is_forebear;   /* of the same branch, so it has had its day */
    bool is_taken;      /* nobody else will see it again */
} terrain_kin;

/* Borrows the terrain of another version from which a new one can best derive its index. */
terrain_kin terrains_borrow_kin(terrain_slot *heir, bool may_take);

/* Gives an heir the time that was spent on its forebears, and lets their terrains go. */
void terrains_succeed(terrain_slot *heir);

/* Notes a new index, which the same terrain of other versions may now wait for. */
void terrains_note_index(terrain_slot *slot);

/* Borrows the last used terrain that is due for more of an index; NULL when there is none. */
terrain_slot *terrains_borrow_due(terrain_cache *cache);

/* Frees the least used terrain that is idle and out of demand; false when there is none. */
bool terrains_drop_one(terrain_cache *cache);

/* Frees the idle terrains that are of no more use. */
void terrains_sweep(terrain_cache *cache);

#endif

#include "api/store/terrain_cache.h"

/* Lookups, of which a miss takes three: eight other requests, twice as many as there are slots. */
enum { USES_TO_FORGET = 24 };

void terrains_start(terrain_cache *cache) {
    pthread_mutex_init(&cache->lock, NULL);
}

void terrains_free(terrain_cache *cache) {
    for (int i = 0; i < CACHED_TERRAINS; i++)
        mazed_terrain_destroy(cache->slots[i].terrain);
    pthread_mutex_destroy(&cache->lock);
}

static terrain_slot *lend(terrain_cache *cache, terrain_slot *slot, terrain_key key) {
    cache->uses++;
    if (slot) {
        slot->key.asked = key.asked;
        slot->users++;
        slot->last_use = cache->uses;
    }
    return slot;
}

static terrain_slot *find_slot(terrain_cache *cache, terrain_key key) {
    for (terrain_slot *slot = cache->slots; slot < cache->slots + CACHED_TERRAINS; slot++)
        if (slot->terrain && (slot->key.asked == key.asked || slot->key.resolved == key.resolved))
            return slot;
    return NULL;
}

terrain_slot *terrains_borrow(terrain_cache *cache, terrain_key key) {
    pthread_mutex_lock(&cache->lock);
    terrain_slot *slot = lend(cache, find_slot(cache, key), key);
    pthread_mutex_unlock(&cache->lock);
    return slot;
}

/* An index that is still in demand stays, or terrains in rotation would all be rebuilt. */
static terrain_slot *least_used_slot(terrain_cache *cache, bool must_be_filled) {
    terrain_slot *least = NULL;
    for (terrain_slot *slot = cache->slots; slot < cache->slots + CACHED_TERRAINS; slot++) {
        const bool in_demand =
            cache->lasting && slot->index.built && cache->uses - slot->last_use < USES_TO_FORGET;
        if (slot->users == 0 && !in_demand && (slot->terrain || !must_be_filled) &&
            (!least || slot->last_use < least->last_use))
            least = slot;
    }
    return least;
}

bool terrains_drop_one(terrain_cache *cache) {
    pthread_mutex_lock(&cache->lock);
    terrain_slot *slot = least_used_slot(cache, true);
    mazed_terrain *unwanted = slot ? slot->terrain : NULL;
    if (slot)
        *slot = (terrain_slot){0};
    pthread_mutex_unlock(&cache->lock);
    mazed_terrain_destroy(unwanted);
    return slot;
}

terrain_slot *terrains_add(terrain_cache *cache, terrain_key key, mazed_terrain *terrain) {
    pthread_mutex_lock(&cache->lock);
    terrain_slot *slot = find_slot(cache, key); /* another thread may have been quicker */
    mazed_terrain *unwanted = slot ? terrain : NULL;
    if (!slot && (slot = least_used_slot(cache, false))) {
        unwanted = slot->terrain;
        *slot = (terrain_slot){.terrain = terrain, .key = key};
    }
    lend(cache, slot, key);
    pthread_mutex_unlock(&cache->lock);
    mazed_terrain_destroy(unwanted);
    return slot;
}

void terrains_return(terrain_cache *cache, terrain_slot *slot) {
    pthread_mutex_lock(&cache->lock);
    slot->users--;
    pthread_mutex_unlock(&cache->lock);
}

#include "api/store/terrain_cache.h"

#include "api/store/grid_version.h"

enum {
    KEPT_TERRAINS = 32,  /* a few kinds of walker, on a few branches */
    POSTED_TERRAINS = 4, /* a batch runs its queries terrain by terrain, and seldom goes back */
    /* An index stays for so many loans, or terrains in rotation would all be rebuilt. */
    USES_TO_FORGET = 2 * KEPT_TERRAINS,
};

terrain_cache *terrains_new(account *parent) {
    terrain_cache *cache = account_new_object(parent, SIZE_MAX, sizeof *cache);
    if (cache) {
        cache->holders = cache->members = 1;
        pthread_mutex_init(&cache->lock, NULL);
        TAILQ_INIT(&cache->slots);
    }
    return cache;
}

void terrains_release(terrain_cache *cache) {
    if (--cache->holders > 0)
        return;
    assert(cache->count == 0 && cache->memory.held == sizeof *cache);
    pthread_mutex_destroy(&cache->lock);
    account_free_object(cache, sizeof *cache);
}

/* Outside the lock, by someone who holds the cache. */
static void free_slot(terrain_cache *cache, terrain_slot *slot) {
    const mazed_allocator allocator = account_allocator(&cache->memory);
    mazed_terrain_destroy(slot->terrain);
    version_release(slot->owner);
    allocator.resize(allocator.context, slot, sizeof *slot, 0);
}

static void unlink_slot(terrain_cache *cache, terrain_slot *slot) {
    TAILQ_REMOVE(&cache->slots, slot, by_use);
    cache->count--;
}

static bool is_useless(const terrain_cache *cache, const terrain_slot *slot) {
    return cache->members == 0 || slot->is_outdone ||
           (slot->owner->is_superseded && !slot->index.built_at);
}

void terrains_sweep(terrain_cache *cache) {
    struct slot_list unwanted = TAILQ_HEAD_INITIALIZER(unwanted);
    pthread_mutex_lock(&cache->lock);
    for (terrain_slot *next, *slot = TAILQ_FIRST(&cache->slots); slot; slot = next) {
        next = TAILQ_NEXT(slot, by_use);
        if (slot->users > 0 || !is_useless(cache, slot))
            continue;
        cache->unrewarded += slot->is_outdone ? 0 : slot->index.spent;
        unlink_slot(cache, slot);
        TAILQ_INSERT_TAIL(&unwanted, slot, by_use);
    }
    pthread_mutex_unlock(&cache->lock);
    for (terrain_slot *next, *slot = TAILQ_FIRST(&unwanted); slot; slot = next) {
        next = TAILQ_NEXT(slot, by_use);
        free_slot(cache, slot);
    }
}

void terrains_join(grid_version *version, const grid_version *kin) {
    terrains_release(version->terrains);
    terrain_cache *cache = version->terrains = kin->terrains;
    cache->holders++;
    pthread_mutex_lock(&cache->lock);
    cache->members++;
    pthread_mutex_unlock(&cache->lock);
}

void terrains_leave(grid_version *version) {
    terrain_cache *cache = version->terrains;
    terrain_slot *slot;
    pthread_mutex_lock(&cache->lock);
    cache->members--;
    TAILQ_FOREACH(slot, &cache->slots, by_use) {
        slot->is_outdone |= slot->owner == version && !version->is_superseded;
    }
    pthread_mutex_unlock(&cache->lock);
    terrains_sweep(cache);
}

static bool is_alike(const terrain_slot *slot, terrain_key key) {
    return !slot->is_outdone &&
           (slot->key.asked == key.asked || slot->key.resolved == key.resolved);
}

static terrain_slot *find_slot(const grid_version *version, terrain_key key) {
    terrain_slot *slot = TAILQ_FIRST(&version->terrains->slots);
    while (slot && !(slot->owner == version && is_alike(slot, key)))
        slot = TAILQ_NEXT(slot, by_use);
    return slot;
}

static terrain_slot *lend(terrain_cache *cache, terrain_slot *slot, terrain_key key) {
    if (slot) {
        slot->key.asked = key.asked;
        slot->users++;
        slot->last_use = ++cache->uses;
        TAILQ_REMOVE(&cache->slots, slot, by_use);
        TAILQ_INSERT_HEAD(&cache->slots, slot, by_use);
    }
    return slot;
}

terrain_slot *terrains_borrow(const grid_version *version, terrain_key key) {
    terrain_cache *cache = version->terrains;
    pthread_mutex_lock(&cache->lock);
    terrain_slot *slot = lend(cache, find_slot(version, key), key);
    pthread_mutex_unlock(&cache->lock);
    return slot;
}

void terrains_return(terrain_slot *slot) {
    terrain_cache *cache = slot->owner->terrains;
    pthread_mutex_lock(&cache->lock);
    const bool goes = --slot->users == 0 && is_useless(cache, slot);
    pthread_mutex_unlock(&cache->lock);
    if (goes)
        terrains_sweep(cache);
}

static terrain_slot *unlink_spare(terrain_cache *cache) {
    terrain_slot *slot;
    TAILQ_FOREACH_REVERSE(slot, &cache->slots, slot_list, by_use) {
        const bool in_demand = slot->owner->kept && slot->index.built_at &&
                               cache->uses - slot->last_use < USES_TO_FORGET;
        if (slot->users == 0 && !in_demand) {
            unlink_slot(cache, slot);
            return slot;
        }
    }
    cache->uses++; /* so that indexes also age while others are turned away */
    return NULL;
}

bool terrains_drop_one(terrain_cache *cache) {
    pthread_mutex_lock(&cache->lock);
    terrain_slot *spare = unlink_spare(cache);
    pthread_mutex_unlock(&cache->lock);
    if (spare)
        free_slot(cache, spare);
    return spare != NULL;
}

terrain_slot *terrains_add(grid_version *version, terrain_key key, mazed_terrain *terrain) {
    terrain_cache *cache = version->terrains;
    const mazed_allocator allocator = account_allocator(&cache->memory);
    terrain_slot *added = allocator.resize(allocator.context, NULL, 0, sizeof *added);
    if (!added)
        return NULL;
    *added = (terrain_slot){.terrain = terrain, .owner = version, .key = key, .index.due = NEVER};
    version->holders++;
    const size_t most = version->kept ? KEPT_TERRAINS : POSTED_TERRAINS;

    pthread_mutex_lock(&cache->lock);
    terrain_slot *slot = find_slot(version, key); /* another thread may have been quicker */
    terrain_slot *spare = !slot && cache->count == most ? unlink_spare(cache) : NULL;
    if (!slot && cache->count < most) {
        slot = added;
        TAILQ_INSERT_HEAD(&cache->slots, added, by_use);
        cache->count++;
    }
    lend(cache, slot, key);
    pthread_mutex_unlock(&cache->lock);

    if (spare)
        free_slot(cache, spare);
    if (!slot)
        added->terrain = NULL; /* it stays the caller's */
    if (slot != added)
        free_slot(cache, added);
    return slot;
}

static bool is_kin(const terrain_slot *slot, const terrain_slot *heir) {
    return slot->owner != heir->owner && is_alike(slot, heir->key);
}

static bool is_forebear(const terrain_slot *slot, const terrain_slot *heir) {
    return is_kin(slot, heir) && slot->owner->is_superseded &&
           slot->owner->branch == heir->owner->branch;
}

terrain_kin terrains_borrow_kin(terrain_slot *heir, bool may_take) {
    terrain_cache *cache = heir->owner->terrains;
    terrain_kin best = {0};
    terrain_slot *slot;
    pthread_mutex_lock(&cache->lock);
    TAILQ_FOREACH(slot, &cache->slots, by_use) {
        const terrain_kin found = {slot, is_forebear(slot, heir), false};
        if (!is_kin(slot, heir) || !slot->index.built_at || found.is_forebear < best.is_forebear)
            continue;
        if (!best.slot || found.is_forebear > best.is_forebear ||
            slot->index.built_at > best.slot->index.built_at)
            best = found;
    }
    if (best.slot) {
        best.is_taken = may_take && best.is_forebear && best.slot->users == 0;
        best.slot->is_outdone = best.is_taken;
        best.slot->users++;
    }
    pthread_mutex_unlock(&cache->lock);
    return best;
}

void terrains_succeed(terrain_slot *heir) {
    terrain_cache *cache = heir->owner->terrains;
    terrain_slot *slot;
    pthread_mutex_lock(&cache->lock);
    heir->index.spent += cache->unrewarded;
    cache->unrewarded = 0;
    TAILQ_FOREACH(slot, &cache->slots, by_use) {
        if (!is_forebear(slot, heir))
            continue;
        heir->index.spent = MZ_MAX(heir->index.spent, slot->index.spent);
        slot->is_outdone = slot->index.built_at <= heir->index.built_at;
    }
    pthread_mutex_unlock(&cache->lock);
    terrains_sweep(cache);
}

void terrains_note_index(terrain_slot *slot) {
    terrain_cache *cache = slot->owner->terrains;
    terrain_slot *other;
    pthread_mutex_lock(&cache->lock);
    slot->index.built_at = mazed_now();
    if (slot->owner->is_superseded) {
        slot->is_outdone = false;
        cache->unrewarded = 0;
        TAILQ_FOREACH(other, &cache->slots, by_use) {
            if (is_kin(other, slot) && other->owner->branch == slot->owner->branch)
                other->index.spent = 0;
        }
    }
    pthread_mutex_unlock(&cache->lock);
}

terrain_slot *terrains_borrow_due(terrain_cache *cache) {
    pthread_mutex_lock(&cache->lock);
    terrain_slot *slot = TAILQ_FIRST(&cache->slots);
    while (slot && (!index_is_due(&slot->index) || slot->index.is_claimed ||
                    slot->owner->is_superseded || is_useless(cache, slot)))
        slot = TAILQ_NEXT(slot, by_use);
    if (slot)
        slot->users++;
    pthread_mutex_unlock(&cache->lock);
    return slot;
}

/* A cache has one chore, which holds no terrain while it waits, and so takes the newest. */
#include "api/store/index_chore.h"

static _Thread_local const terrain_cache *being_indexed;

bool is_indexing(const terrain_cache *cache) {
    return cache == being_indexed;
}

static terrain_cache *cache_of(chore *task) {
    return (terrain_cache *)(void *)((char *)task - offsetof(terrain_cache, indexing));
}

static bool run(chore *task, scratchpad *pad) {
    terrain_cache *cache = cache_of(task);
    terrain_slot *slot = terrains_borrow_due(cache);
    if (!slot)
        return true;
    if (index_claim(&slot->index)) {
        const size_t routes = index_earned(slot);
        being_indexed = cache;
        if (routes)
            index_build(slot, &pad->workspace, routes);
        being_indexed = NULL;
        index_unclaim(slot);
    }
    terrains_return(slot);
    return false;
}

static void end(chore *task) {
    terrain_cache *cache = cache_of(task);
    cache->has_chore = false;
    terrains_release(cache);
}

static void note_spent(terrain_slot *slot, int64_t nanoseconds, crew *around) {
    terrain_cache *cache = slot->owner->terrains;
    if (slot->index.due == NEVER)
        return;
    slot->index.spent += nanoseconds;
    if (!around || !index_is_due(&slot->index) || atomic_exchange(&cache->has_chore, true))
        return;
    cache->holders++;
    cache->indexing = (chore){.run = run, .end = end};
    if (!around->add_chore(around, &cache->indexing))
        end(&cache->indexing);
}

/* Routes on a grid that is edited for one request earn the index of the kept one. */
void index_note_search(const call *asked, int64_t nanoseconds) {
    const grid_version *version = asked->version;
    while (version && !version->kept)
        version = version->original;
    if (!version || !asked->lease.slot)
        return;
    if (version == asked->version) {
        note_spent(asked->lease.slot, nanoseconds, asked->pad->crew);
        return;
    }
    terrain_slot *slot = terrains_borrow(version, (terrain_key){.asked = asked->lease.asked});
    if (slot) {
        note_spent(slot, nanoseconds, asked->pad->crew);
        terrains_return(slot);
    }
}

#include "api/store/kept_grids.h"

#include "base/bytes/hash.h"

/* One grid's terrains and indexes get this fraction of the store, so they evict few others. */
enum { SHARE_FOR_INDEXES = 8 };

static size_t bucket_of(const char *id) {
    return keyed_hash(id, strlen(id), 0) % STORE_BUCKETS;
}

static bool evict_one(void *context) {
    store *kept = context;
    pthread_mutex_lock(&kept->lock);
    grid_version *oldest = TAILQ_FIRST(&kept->by_use);
    while (oldest && oldest->users > 0)
        oldest = TAILQ_NEXT(oldest, by_use);
    if (oldest) {
        TAILQ_REMOVE(&kept->by_use, oldest, by_use);
        LIST_REMOVE(oldest, by_id);
        kept->count--;
        kept->evictions++;
    }
    pthread_mutex_unlock(&kept->lock);
    if (!oldest)
        return false;
    version_free(oldest);
    return true;
}

void store_start(store *kept, account *budget, size_t max_kept) {
    *kept = (store){.memory = {.parent = budget, .limit = max_kept}};
    pthread_mutex_init(&kept->lock, NULL);
    TAILQ_INIT(&kept->by_use);
    budget->reclaim = kept->memory.reclaim = evict_one;
    budget->reclaim_context = kept->memory.reclaim_context = kept;
}

void store_clear(store *kept) {
    while (evict_one(kept))
        continue;
}

/* With the lock held. */
static grid_version *lend(store *kept, const char *id) {
    grid_version *found = LIST_FIRST(&kept->by_id[bucket_of(id)]);
    while (found && strcmp(found->id, id) != 0)
        found = LIST_NEXT(found, by_id);
    if (found) {
        found->users++;
        TAILQ_REMOVE(&kept->by_use, found, by_use);
        TAILQ_INSERT_TAIL(&kept->by_use, found, by_use);
    }
    return found;
}

static grid_version *borrow_quietly(store *kept, const char *id) {
    pthread_mutex_lock(&kept->lock);
    grid_version *found = lend(kept, id);
    pthread_mutex_unlock(&kept->lock);
    return found;
}

grid_version *store_borrow(store *kept, const char *id) {
    grid_version *found = borrow_quietly(kept, id);
    ++*(found ? &kept->hits : &kept->misses);
    return found;
}

void store_return(store *kept, grid_version *borrowed) {
    pthread_mutex_lock(&kept->lock);
    borrowed->users--;
    pthread_mutex_unlock(&kept->lock);
}

static grid_version *insert(store *kept, grid_version *posted) {
    posted->kept = posted->terrains.lasting = true;
    posted->memory.limit =
        MZ_MIN(kept->memory.limit, posted->memory.held + kept->memory.limit / SHARE_FOR_INDEXES);
    pthread_mutex_lock(&kept->lock);
    grid_version *twin = lend(kept, posted->id);
    if (!twin) {
        posted->users = 1;
        TAILQ_INSERT_TAIL(&kept->by_use, posted, by_use);
        LIST_INSERT_HEAD(&kept->by_id[bucket_of(posted->id)], posted, by_id);
        kept->count++;
    }
    pthread_mutex_unlock(&kept->lock);
    return twin ? twin : posted;
}

grid_version *store_keep(store *kept, grid_version *posted) {
    grid_version *lent = borrow_quietly(kept, posted->id);
    if (!lent) {
        account_disown(&posted->memory);
        if (!account_adopt(&kept->memory, &posted->memory))
            return NULL;
        lent = insert(kept, posted);
    }
    if (lent != posted)
        version_free(posted);
    return lent;
}

#include "api/store/kept_grids.h"

#include "api/store/index_chore.h"

/* Fractions of the store: for what is worked out from one grid, and for all former versions. */
enum { SHARE_FOR_INDEXES = 4, SHARE_FOR_FORMERS = 16 };

/* With the lock held. Returns the version if it is now to be ended. */
static grid_version *unlist(store *kept, grid_version *version) {
    if (!version || !version->is_listed)
        return NULL;
    version->is_listed = false;
    TAILQ_REMOVE(&kept->by_use, version, by_use);
    LIST_REMOVE(version, by_id);
    kept->count--;
    for (size_t i = 0; i < MOST_RESTORED; i++)
        if (kept->restored[i] == version)
            kept->restored[i] = NULL;
    return version->users == 0 ? version : NULL;
}

static bool evict_one(void *context) {
    store *kept = context;
    pthread_mutex_lock(&kept->lock);
    grid_version *oldest = TAILQ_FIRST(&kept->by_use);
    while (oldest && (oldest->users > 0 || is_indexing(oldest->terrains)))
        oldest = TAILQ_NEXT(oldest, by_use);
    unlist(kept, oldest);
    pthread_mutex_unlock(&kept->lock);
    if (!oldest)
        return formers_drop_oldest(&kept->formers);
    kept->evictions++;
    version_end(oldest);
    return true;
}

void store_start(store *kept, account *budget, size_t max_kept) {
    *kept = (store){.memory = {.parent = budget, .limit = max_kept}};
    pthread_mutex_init(&kept->lock, NULL);
    TAILQ_INIT(&kept->by_use);
    formers_start(&kept->formers, &kept->memory, max_kept / SHARE_FOR_FORMERS);
    budget->reclaim = kept->memory.reclaim = evict_one;
    budget->reclaim_context = kept->memory.reclaim_context = kept;
}

void store_clear(store *kept) {
    while (evict_one(kept))
        continue;
}

/* With the lock held. */
static grid_version *lend(store *kept, const char *id) {
    grid_version *found = LIST_FIRST(&kept->by_id[bucket_of_id(id)]);
    while (found && strcmp(found->id, id) != 0)
        found = LIST_NEXT(found, by_id);
    if (!found)
        return NULL;
    found->users++;
    TAILQ_REMOVE(&kept->by_use, found, by_use);
    TAILQ_INSERT_TAIL(&kept->by_use, found, by_use);
    if (found->is_superseded) {
        found->is_superseded = false;
        found->branch = ++kept->last_branch;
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
    kept->hits += found != NULL;
    return found;
}

void store_return(store *kept, grid_version *borrowed) {
    pthread_mutex_lock(&kept->lock);
    const bool was_last = --borrowed->users == 0 && !borrowed->is_listed;
    pthread_mutex_unlock(&kept->lock);
    if (was_last)
        version_end(borrowed);
}

void store_discard(store *kept, grid_version *own) {
    grid_version *original = own->original;
    version_end(own);
    if (original)
        store_return(kept, original);
}

static bool adopt(store *kept, account *own) {
    account_disown(own);
    if (!account_adopt(&kept->memory, own))
        return false;
    own->limit = MZ_MIN(kept->memory.limit, own->held + kept->memory.limit / SHARE_FOR_INDEXES);
    return true;
}

/* Whether the version is its original with other cells, and not read in another way. */
static bool is_edit(const grid_version *own) {
    const grid_version *original = own->original;
    return original && original->decoded.hex == own->decoded.hex &&
           memcmp(&original->sides, &own->sides, sizeof own->sides) == 0;
}

/* Returns the version, or its twin, lent. */
static grid_version *insert(store *kept, grid_version *own) {
    pthread_mutex_lock(&kept->lock);
    grid_version *twin = lend(kept, own->id);
    if (!twin) {
        own->kept = own->is_listed = true;
        own->original = NULL;
        own->branch = ++kept->last_branch;
        own->users = 1;
        TAILQ_INSERT_TAIL(&kept->by_use, own, by_use);
        LIST_INSERT_HEAD(&kept->by_id[bucket_of_id(own->id)], own, by_id);
        kept->count++;
    }
    pthread_mutex_unlock(&kept->lock);
    return twin ? twin : own;
}

/* An upload stays whole, since other edits often start from it. */
static void supersede(store *kept, grid_version *old, grid_version *successor, scratchpad *pad) {
    if (atomic_exchange(&old->has_successor, true))
        return;
    const bool is_former = !old->is_upload && formers_add(&kept->formers, old, successor, pad);
    pthread_mutex_lock(&kept->lock);
    successor->branch = old->branch;
    old->is_superseded = true;
    if (is_former)
        unlist(kept, old);
    pthread_mutex_unlock(&kept->lock);
    terrains_sweep(old->terrains);
}

static void note_restored(store *kept, grid_version *version) {
    pthread_mutex_lock(&kept->lock);
    grid_version **place = &kept->restored[kept->next_restored++ % MOST_RESTORED];
    grid_version *unwanted = unlist(kept, *place);
    *place = version;
    pthread_mutex_unlock(&kept->lock);
    if (unwanted)
        version_end(unwanted);
}

grid_version *store_keep(store *kept, grid_version *own, scratchpad *pad) {
    grid_version *original = own->original;
    const bool is_restored = own->has_successor;
    grid_version *lent = borrow_quietly(kept, own->id);
    if (!lent) {
        own->is_upload = !is_edit(own);
        if (!adopt(kept, &own->memory) || (own->is_upload && !adopt(kept, &own->terrains->memory)))
            return NULL;
        if (!own->is_upload)
            terrains_join(own, original);
        lent = insert(kept, own);
    }
    if (lent != own)
        version_end(own);
    else if (is_restored)
        note_restored(kept, own);
    else if (!own->is_upload)
        supersede(kept, original, own, pad);
    if (original)
        store_return(kept, original);
    return lent;
}

static bool rebuild(store *kept, const char *id, grid_version *fresh, mazed_workspace *workspace) {
    restoration job = {.fresh = fresh};
    if (strlen(id) != GRID_ID_LENGTH)
        return false;
    memcpy(job.id, id, sizeof job.id);
    if (!restoration_begin(&kept->formers, &job, workspace))
        return false;
    while (!(fresh->original = borrow_quietly(kept, job.id))) {
        if (!restoration_follow(&kept->formers, &job))
            return false;
        mz_spend(workspace, 64);
    }
    restoration_finish(&job, fresh->original, workspace);
    fresh->has_successor = true;
    return true;
}

bool store_restore(store *kept, const char *id, grid_version *fresh, mazed_workspace *workspace) {
    const bool is_known = rebuild(kept, id, fresh, workspace);
    ++*(is_known ? &kept->hits : &kept->misses);
    return is_known;
}

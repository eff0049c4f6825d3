/* Differences are exclusive ors of the codes' bytes, so a chain of them applies in any order. */
#include "api/store/former_grids.h"

#include "api/store/grid_edit.h"

enum {
    BYTES_AT_ONCE = 1 << 10, /* compared together: few enough to look at again one by one */
    ALWAYS_FEW = 256,        /* changes, which take no more than the smallest whole grid */
};

typedef struct {
    size_t at;
    char flipped;
} change;

struct former_grid {
    mz_arena arena; /* holds this too */
    atomic_size_t holders;
    char id[GRID_ID_LENGTH + 1], successor[GRID_ID_LENGTH + 1];
    uint64_t serial;
    TAILQ_ENTRY(former_grid) by_age;
    LIST_ENTRY(former_grid) by_id;

    const value *values;
    uint32_t value_count;
    bool spaced_digits;
    size_t code_bytes;
    const change *changes;
    size_t change_count;
};

static void release(former_grid *former) {
    if (former && --former->holders == 0) {
        mz_arena arena = former->arena;
        mz_arena_clear(&arena, 0);
    }
}

/* These two with the lock held. */
static former_grid *find(former_grids *formers, const char *id) {
    former_grid *found = LIST_FIRST(&formers->by_id[bucket_of_id(id)]);
    while (found && strcmp(found->id, id) != 0)
        found = LIST_NEXT(found, by_id);
    return found;
}

static former_grid *unlist(former_grids *formers, former_grid *former) {
    if (former) {
        TAILQ_REMOVE(&formers->by_age, former, by_age);
        LIST_REMOVE(former, by_id);
    }
    return former;
}

bool formers_drop_oldest(former_grids *formers) {
    pthread_mutex_lock(&formers->lock);
    former_grid *oldest = unlist(formers, TAILQ_FIRST(&formers->by_age));
    pthread_mutex_unlock(&formers->lock);
    const bool found = oldest != NULL;
    release(oldest);
    return found;
}

static bool make_room(void *formers) {
    return formers_drop_oldest(formers);
}

void formers_start(former_grids *formers, account *parent, size_t limit) {
    *formers = (former_grids){
        .memory = {
            .parent = parent, .limit = limit, .reclaim = make_room, .reclaim_context = formers}};
    pthread_mutex_init(&formers->lock, NULL);
    TAILQ_INIT(&formers->by_age);
}

typedef struct {
    const grid_version *old, *successor;
    scratchpad *pad;
    size_t most_changes;
    mz_arena arena;
    former_grid *former;
} comparison;

static void describe(void *context) {
    comparison *job = context;
    const decoded_grid *old = &job->old->decoded;
    const char *before = old->codes.bytes;
    const char *after = job->successor->decoded.codes.bytes;
    MZ_LIST(change) found = {0};
    for (size_t start = 0; start < old->codes.length; start += BYTES_AT_ONCE) {
        const size_t end = MZ_MIN(start + BYTES_AT_ONCE, old->codes.length);
        mz_spend(&job->pad->workspace, BYTES_AT_ONCE / 64);
        if (memcmp(before + start, after + start, end - start) == 0)
            continue;
        for (size_t at = start; at < end; at++)
            if (before[at] != after[at])
                MZ_PUSH(&job->pad->scratch, found, ((change){at, (char)(before[at] ^ after[at])}));
        mz_require(found.count <= job->most_changes, MAZED_TOO_LARGE);
    }
    former_grid *former = MZ_NEW(&job->arena, former_grid, 1);
    *former = (former_grid){
        .holders = 1,
        .values = values_copied(&old->values, &job->arena),
        .value_count = old->values.count,
        .spaced_digits = old->spaced_digits,
        .code_bytes = old->codes.length,
        .changes = mz_alloc_copy(&job->arena, found.items, found.count, sizeof(change)),
        .change_count = found.count,
    };
    former->arena = job->arena;
    memcpy(former->id, job->old->id, sizeof former->id);
    memcpy(former->successor, job->successor->id, sizeof former->successor);
    job->former = former;
}

bool formers_add(former_grids *formers, const grid_version *old, const grid_version *successor,
                 scratchpad *pad) {
    const size_t code_bytes = old->decoded.codes.length;
    comparison job = {old, successor, pad,
                      .most_changes = code_bytes / 2 / sizeof(change) + ALWAYS_FEW,
                      .arena.allocator = account_allocator(&formers->memory)};
    if (code_bytes != successor->decoded.codes.length || mz_try(describe, &job) != MAZED_OK) {
        mz_arena_clear(&job.arena, 0);
        return false;
    }
    pthread_mutex_lock(&formers->lock);
    former_grid *earlier = unlist(formers, find(formers, old->id));
    job.former->serial = ++formers->last_serial;
    TAILQ_INSERT_TAIL(&formers->by_age, job.former, by_age);
    LIST_INSERT_HEAD(&formers->by_id[bucket_of_id(old->id)], job.former, by_id);
    pthread_mutex_unlock(&formers->lock);
    release(earlier);
    return true;
}

static former_grid *hold(former_grids *formers, const char *id) {
    pthread_mutex_lock(&formers->lock);
    former_grid *found = find(formers, id);
    if (found)
        found->holders++;
    pthread_mutex_unlock(&formers->lock);
    return found;
}

bool formers_have(former_grids *formers, const char *id) {
    former_grid *found = hold(formers, id);
    const bool is_there = found != NULL;
    release(found);
    return is_there;
}

typedef struct {
    const former_grid *former;
    decoded_grid *out;
    mazed_workspace *workspace;
} outline;

static void copy_outline(void *context) {
    const outline *job = context;
    const former_grid *former = job->former;
    for (uint32_t code = 0; code < former->value_count; code++) {
        values_add(&job->out->values, &former->values[code]);
        mz_spend(job->workspace, 16);
    }
    job->out->spaced_digits = former->spaced_digits;
    buffer_resize(&job->out->codes, former->code_bytes);
    memset(job->out->codes.bytes, 0, former->code_bytes);
    job->out->codes.length = former->code_bytes;
}

bool restoration_begin(former_grids *formers, restoration *job, mazed_workspace *workspace) {
    former_grid *former = hold(formers, job->id);
    if (!former)
        return false;
    memcpy(job->fresh->id, job->id, sizeof job->id);
    const mazed_status status =
        mz_try(copy_outline, &(outline){former, &job->fresh->decoded, workspace});
    release(former);
    mz_check(status);
    return true;
}

bool restoration_follow(former_grids *formers, restoration *job) {
    former_grid *former = hold(formers, job->id);
    /* Edits may lead back to an earlier grid, so a chain that does not move on in time is a ring.
     */
    const bool leads_on = former && former->serial > job->serial;
    if (leads_on) {
        buffer *codes = &job->fresh->decoded.codes;
        assert(codes->length == former->code_bytes);
        for (const change *each = former->changes; each < former->changes + former->change_count;
             each++)
            codes->bytes[each->at] = (char)(codes->bytes[each->at] ^ each->flipped);
        memcpy(job->id, former->successor, sizeof job->id);
        job->serial = former->serial;
    }
    release(former);
    return leads_on;
}

void restoration_finish(restoration *job, const grid_version *whole, mazed_workspace *workspace) {
    decoded_grid *out = &job->fresh->decoded;
    const size_t length = out->codes.length;
    assert(length == whole->decoded.codes.length);
    uint8_t *restrict codes = (uint8_t *)out->codes.bytes;
    const uint8_t *restrict theirs = (const uint8_t *)whole->decoded.codes.bytes;
    for (size_t at = 0; at < length; at++)
        codes[at] ^= theirs[at];
    mz_spend(workspace, length / 16);
    out->grid = whole->decoded.grid;
    out->grid.codes = codes;
    out->grid.code_count = out->values.count;
    version_copy_source(job->fresh, whole);
}

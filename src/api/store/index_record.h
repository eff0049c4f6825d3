/* How far a terrain's index has come, and when its routes will have earned the next part. */
#ifndef MAZED_API_STORE_INDEX_RECORD_H
#define MAZED_API_STORE_INDEX_RECORD_H

#include "mazed/terrain.h"

#define NEVER INT64_MAX

/* Indexes go by the routes that they are for. Past the basic one comes the dear part. */
#define BASIC_INDEX ((size_t)MAZED_ROUTES_WORTH_AN_INDEX)
#define MODEST_INDEX ((size_t)256) /* the most at half the memory of a full one */
#define FULL_INDEX SIZE_MAX

typedef struct {
    atomic_bool is_claimed;   /* by the one thread that may add to the index, and change the rest */
    atomic_bool is_begun;     /* it has had what it could derive */
    _Atomic int64_t spent;    /* on routes, since the index last lacked nothing */
    _Atomic int64_t due;      /* what must be spent before the next part is built */
    _Atomic int64_t built_at; /* when the dear part was, here or where it came from; or 0 */
    _Atomic size_t too_many;  /* routes whose index did not fit, or 0 */
    _Atomic int64_t too_short; /* an allowance of time in which an index was not finished */
} index_record;

static inline bool index_claim(index_record *record) {
    return !atomic_exchange(&record->is_claimed, true);
}

static inline bool index_is_due(const index_record *record) {
    return record->spent >= record->due;
}

static inline bool index_may_fit(const index_record *record, size_t routes) {
    return !record->too_many || routes < record->too_many;
}

/* The rest are for the thread that has the claim. */
struct terrain_slot;

/* The best index that the terrain's routes have earned; 0 for none. */
size_t index_earned(struct terrain_slot *slot);

mazed_status index_build(struct terrain_slot *slot, mazed_workspace *workspace, size_t routes);

/* Works out when more is due, and gives up the claim. */
void index_unclaim(struct terrain_slot *slot);

#endif

/* What one thread needs to answer requests, reused from each to the next. */
#ifndef MAZED_API_SCRATCHPAD_H
#define MAZED_API_SCRATCHPAD_H

#include "api/account.h"
#include "base/workspace.h"

typedef struct {
    account memory;
    mazed_workspace workspace;
    mz_arena scratch; /* for one query's fields */
} scratchpad;

void scratchpad_start(scratchpad *pad, account *budget, size_t limit);

/* Gives memory back until at most `keep` bytes are held. */
void scratchpad_trim(scratchpad *pad, size_t keep);

/* Work that other threads may join. */
typedef struct shared_work {
    /* Takes part until nothing is left or `*needed_elsewhere` is above 0; true in the first case.
     */
    bool (*help)(struct shared_work *work, scratchpad *pad, const atomic_size_t *needed_elsewhere);
    struct shared_work *next; /* this and the rest are the crew's */
    size_t helpers;
    bool exhausted;
} shared_work;

/* Threads that may be idle. */
typedef struct crew {
    void (*offer)(struct crew *self, shared_work *work);
    /* Returns once every helper has left the work. */
    void (*withdraw)(struct crew *self, shared_work *work);
} crew;

#endif

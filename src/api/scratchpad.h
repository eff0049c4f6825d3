/* What one thread needs to answer requests, reused from each to the next. */
#ifndef MAZED_API_SCRATCHPAD_H
#define MAZED_API_SCRATCHPAD_H

#include "api/account.h"
#include "api/crew.h"
#include "base/workspace.h"

typedef struct scratchpad {
    account memory;
    mazed_workspace workspace;
    mz_arena scratch; /* for one query's fields */
    crew *crew;       /* NULL for a thread that works alone */
} scratchpad;

void scratchpad_start(scratchpad *pad, account *budget, size_t limit);

/* Gives memory back until at most `keep` bytes are held. */
void scratchpad_trim(scratchpad *pad, size_t keep);

#endif

#ifndef MAZED_GRID_WORKSPACE_H
#define MAZED_GRID_WORKSPACE_H

#include "grid/arena.h"

struct mazed_workspace {
    mz_arena arena;
    int64_t deadline;
    const atomic_bool *cancelled;
    int64_t credit; /* work left until the next look at the clock */

    /* These outlive a search, so that the next need not clear them: see mz_fresh_scores. */
    uint64_t *scores;
    size_t scores_size;
    uint64_t stamp;
};

static inline mazed_workspace mz_empty_workspace(mazed_allocator allocator) {
    return (mazed_workspace){.arena.allocator = allocator, .deadline = INT64_MAX};
}

/* Runs a public call: frees the last result, then catches what `work` throws. */
mazed_status mz_run(mazed_workspace *workspace, void (*work)(void *context), void *context);

void mz_check_deadline(mazed_workspace *workspace);

/* Accounts for `work`, in units of a few nanoseconds, and throws when time is up. */
static inline void mz_spend(mazed_workspace *workspace, size_t work) {
    workspace->credit -= (int64_t)work;
    if (MZ_UNLIKELY(workspace->credit < 0))
        mz_check_deadline(workspace);
}

/*
 * Numbers that are all below `*stamp` less any count of ticks. A search stores that difference, so
 * one comparison says both "not seen yet" and "found a shorter way".
 */
uint64_t *mz_fresh_scores(mazed_workspace *workspace, size_t count, uint64_t *stamp);

#endif

#ifndef MAZED_BASE_WORKSPACE_H
#define MAZED_BASE_WORKSPACE_H

#include "base/arena.h"

struct mazed_workspace {
    mz_arena arena;
    int64_t deadline;
    const atomic_bool *cancelled;
    int64_t credit; /* work left until the next look at the clock */

    bool searching;
    uint32_t engines_run; /* a bit for each, since mz_take_engines_run */

    /* See mz_borrow_zeros. */
    void *zeros;
    size_t zeros_size;
    bool zeros_lent;
};

static inline mazed_workspace mz_empty_workspace(mazed_allocator allocator) {
    return (mazed_workspace){.arena.allocator = allocator, .deadline = INT64_MAX};
}

/* Runs a public search: frees the last result, then catches what `work` throws. */
mazed_status mz_run(mazed_workspace *workspace, void (*work)(void *context), void *context);

/* The same for a call that leaves nothing in the workspace, and spares the last result. */
mazed_status mz_run_aside(mazed_workspace *workspace, void (*work)(void *context), void *context);

static inline int64_t mz_deadline(const mazed_workspace *workspace) {
    return workspace->deadline;
}

static inline bool mz_is_cancelled(const mazed_workspace *workspace) {
    return workspace->cancelled && atomic_load(workspace->cancelled);
}

/* Keeps the flag that cancels. Returns the deadline as it was. */
int64_t mz_move_deadline(mazed_workspace *workspace, int64_t deadline);

void mz_check_deadline(mazed_workspace *workspace);

/* Accounts for `work`, in units of a few nanoseconds, and throws when time is up. */
static inline void mz_spend(mazed_workspace *workspace, size_t work) {
    workspace->credit -= (int64_t)work;
    if (MZ_UNLIKELY(workspace->credit < 0))
        mz_check_deadline(workspace);
}

/*
 * Zeroed memory that outlives a search, so that one which touches little of it pays little. The
 * borrower zeroes what it wrote and gives it back; after a throw the next borrower clears it all.
 */
void *mz_borrow_zeros(mazed_workspace *workspace, size_t size);

static inline void mz_return_zeros(mazed_workspace *workspace) {
    workspace->zeros_lent = false;
}

#endif

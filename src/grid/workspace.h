#ifndef MAZED_GRID_WORKSPACE_H
#define MAZED_GRID_WORKSPACE_H

#include "grid/arena.h"

struct mazed_workspace {
    mz_arena arena;
    int64_t deadline;
    const atomic_bool *cancelled;
    int64_t credit; /* work left until the next look at the clock */

    /* Marks that outlive a search, so that the next need not clear them: see mz_stamped. */
    void *stamped;
    size_t stamped_size;
    uint32_t stamp;
};

/* Runs a public call: frees the last result, then catches what `work` throws. */
mazed_status mz_run(mazed_workspace *workspace, void (*work)(void *context), void *context);

void mz_check_deadline(mazed_workspace *workspace);

/* Accounts for `work`, in units of a few nanoseconds, and throws when time is up. */
static inline void mz_spend(mazed_workspace *workspace, size_t work) {
    workspace->credit -= (int64_t)work;
    if (MZ_UNLIKELY(workspace->credit < 0))
        mz_check_deadline(workspace);
}

/* Memory that holds zeros or older stamps than the new `workspace->stamp`. */
void *mz_stamped(mazed_workspace *workspace, size_t size);

#endif

/*
 * What a job will cost cannot be read off its size, so it is tried. While all workers are taken,
 * one more thread gives each waiting job a short slice of time, and then a longer one; a batch
 * gives a third between two of its queries. A job that outlasts them all has kept its place in the
 * queue, and begins afresh on a worker.
 */
#include "server/trials.h"

#include "server/shortage.h"

#include <time.h>

enum {
    WASTE_SHARE = 4,  /* failed trials take at most this fraction of one core */
    MEMORY_SHARE = 4, /* and a trial this fraction of the free memory */
};

/* Waste is a debt that time pays off. As it grows, the longer trials stop first. */
static const struct {
    int64_t slice, most_debt;
} rounds[] = {
    {4 * MILLISECOND, 5 * SECOND},
    {32 * MILLISECOND, 4 * SECOND},
    {256 * MILLISECOND, 3 * SECOND},
};

/* No new job waits longer than this for the thread of the trials. */
#define LONGEST_SHORT_TRIAL (32 * MILLISECOND)

bool trials_are_due(const pool *workers) {
    return workers->queued > workers->idle || (workers->queued > 0 && shortage_is_acute(workers));
}

/* The oldest of the jobs that have failed the fewest trials, if it may have another now. */
static job *next_on_trial(pool *workers, int64_t longest) {
    job *best = NULL;
    for (job *task = TAILQ_FIRST(&workers->queue); task; task = TAILQ_NEXT(task, in_line))
        if (!task->on_trial && (!best || task->trials_failed < best->trials_failed))
            best = task;
    if (!best || best->trials_failed == MZ_COUNT(rounds) || !trials_are_due(workers))
        return NULL;
    const int64_t debt = workers->waste_paid_at - mazed_now();
    const size_t round = best->trials_failed;
    return rounds[round].slice <= longest && debt <= rounds[round].most_debt ? best : NULL;
}

static int64_t processor_time(void) {
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return used.tv_sec * SECOND + used.tv_nsec;
}

static bool run_slice(pool *workers, job *task, int64_t slice) {
    const account *budget = workers->budget;
    const size_t held = budget->held;
    scratchpad pad;
    scratchpad_start(&pad, workers->budget,
                     (budget->limit - MZ_MIN(held, budget->limit)) / MEMORY_SHARE);
    pad.crew = &workers->crew;
    job *own = shortage_act_for(NULL);
    const bool is_done = task->run(task, &pad, slice);
    shortage_act_for(own);
    scratchpad_trim(&pad, 0);
    return is_done;
}

/* With the lock held, which it lets go of meanwhile. */
static void try_job(pool *workers, job *task) {
    const int64_t slice = rounds[task->trials_failed].slice;
    task->on_trial = true;
    workers->active++;
    pthread_mutex_unlock(&workers->lock);
    const int64_t start = mazed_now();
    const int64_t used_before = processor_time();
    const bool is_done = run_slice(workers, task, slice);
    const int64_t used = processor_time() - used_before;
    const int64_t now = mazed_now();
    pthread_mutex_lock(&workers->lock);
    workers->active--;
    task->on_trial = false;
    if (is_done) {
        pool_remove(workers, task);
        task->finished(task);
    } else {
        /* A trial that lost the processor for most of its slice has shown nothing. */
        task->trials_failed += now - start < slice || used > slice / 2;
        workers->waste_paid_at = MZ_MAX(workers->waste_paid_at, start) + WASTE_SHARE * used;
        pool_wake(workers);
    }
    if (workers->queued == 0)
        pthread_cond_broadcast(&workers->work_came); /* for lesser work, or to stop */
}

void *trials_work(void *context) {
    pool *workers = context;
    pthread_mutex_lock(&workers->lock);
    while (!workers->stopping) {
        job *task = next_on_trial(workers, LONGEST_SHORT_TRIAL);
        if (task)
            try_job(workers, task);
        else
            pthread_cond_wait(&workers->trial_due, &workers->lock);
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

void trials_give_way(crew *self, int64_t most) {
    pool *workers = (pool *)self;
    pthread_mutex_lock(&workers->lock);
    job *task = next_on_trial(workers, most);
    if (task)
        try_job(workers, task);
    pthread_mutex_unlock(&workers->lock);
}

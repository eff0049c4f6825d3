/*
 * Worker threads behind a bounded queue. A worker takes the oldest job, or else joins shared work,
 * or else runs a chore. trials.c gets cheap jobs past dear ones, and shortage.c gets one job
 * through when memory is too short for all.
 */
#ifndef MAZED_SERVER_POOL_H
#define MAZED_SERVER_POOL_H

#include "api/request.h"
#include "server/pad_rack.h"

/* The slice of a job that is to be run to its end. */
#define NO_SLICE INT64_MAX

typedef struct job {
    request *request; /* for its deadline and memory; refused if the job is given up */
    /* Works for about `slice` nanoseconds at most. Returns false if there is more to do. */
    bool (*run)(struct job *self, scratchpad *pad, int64_t slice);
    /* May be called with the pool's lock held. The pool does not touch the job again. */
    void (*finished)(struct job *self);

    /* The pool's. */
    TAILQ_ENTRY(job) in_line;
    size_t trials_failed;
    bool on_trial; /* it keeps its place in the queue, but only its thread may touch the request */
} job;

typedef struct {
    size_t workers, max_queue;
    size_t guests; /* other threads that want a scratchpad: the rack's first slots are theirs */
} pool_size;

typedef struct {
    const void *request; /* only to be compared: it may be gone */
    size_t size;
    int64_t until;
} leading_upload;

typedef struct {
    crew crew;
    account *budget;
    pool_size size;
    size_t keep; /* bytes that a worker holds on to between jobs */
    pad_rack pads;
    pthread_t *threads;
    size_t thread_count;
    atomic_size_t next_slot;
    int64_t next_trim;

    pthread_mutex_t lock;
    pthread_cond_t work_came, trial_due, helper_left;
    TAILQ_HEAD(job_list, job) queue;
    atomic_size_t queued, busy; /* jobs in the queue, and on workers */
    size_t idle;                /* workers that wait for work */
    size_t active;              /* threads on work of any kind */
    shared_work *offers;
    bool stopping;

    TAILQ_HEAD(, chore) chores;
    bool chore_is_running;
    atomic_bool chore_is_cancelled;

    int64_t waste_paid_at; /* see trials.c */

    /* See shortage.c. */
    bool (*evict)(void *context); /* the budget's own way to reclaim */
    void *evict_context;
    const job *claimant;
    int64_t claimant_waited;
    _Atomic int64_t acute_until, scarce_until;
    leading_upload leading_upload;
} pool;

/* Call `pool_stop` and `pool_free` even when this fails. */
bool pool_start(pool *workers, account *budget, pool_size size);

/* Runs what is queued, then ends the threads and the chores. The guests' pads remain. */
void pool_stop(pool *workers);
void pool_free(pool *workers);

/* Returns false when the queue is full or the pool is stopping. */
bool pool_submit(pool *workers, job *task);

/* To be called a few times a second: gives up waiting jobs that are cancelled or overdue. */
void pool_patrol(pool *workers, int64_t now);

/* For the pool's own files. All but the last need the lock. */

/* Takes a job out of the queue. */
void pool_remove(pool *workers, job *task);

/* Wakes a thread for the queue, if it holds anything. */
void pool_wake(pool *workers);

/* Ends a job that has left the queue. */
void pool_give_up(job *task, problem cause);

#endif

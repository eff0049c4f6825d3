/* Worker threads, each with a scratchpad, behind a bounded queue. Idle ones join shared work. */
#ifndef MAZED_SERVER_POOL_H
#define MAZED_SERVER_POOL_H

#include "api/scratchpad.h"

#include <pthread.h>
#include <sys/queue.h>

/* `accepted` and `finished` run under the pool's lock, so a job may be submitted again at once. */
typedef struct job {
    void (*accepted)(struct job *self); /* before any worker can see it */
    /* `pad` is NULL for a job that is given up while it waits. */
    void (*run)(struct job *self, scratchpad *pad);
    void (*finished)(struct job *self); /* the pool does not touch it again */
    int64_t deadline;
    const atomic_bool *cancelled;
    TAILQ_ENTRY(job) in_line;
} job;

typedef struct {
    crew crew;
    account *budget;
    size_t max_queue;
    size_t keep; /* bytes that a worker holds on to between jobs */
    pthread_t *threads;
    size_t thread_count;

    pthread_mutex_t lock;
    pthread_cond_t work_came, helper_left;
    TAILQ_HEAD(job_list, job) queue;
    shared_work *offers;
    bool stopping;
    atomic_size_t queued, busy; /* helping does not count as busy */
} pool;

/* Call `pool_stop` even when this fails. */
bool pool_start(pool *workers, account *budget, size_t thread_count, size_t max_queue);

/* Runs what is queued, then ends the threads. */
void pool_stop(pool *workers);

/* Returns false when the queue is full or the pool is stopping. */
bool pool_submit(pool *workers, job *task);

/* Gives up the waiting jobs that are cancelled or past their deadline. */
void pool_expire(pool *workers, int64_t now);

#endif

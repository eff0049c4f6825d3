#include "server/pool.h"

#include <malloc.h>
#include <stdlib.h>
#include <time.h>

enum {
    IDLE_SECONDS = 1,
    KEPT_WHEN_IDLE = 256 << 10,
    KEPT_AT_MOST = 48 << 20,
    SHARE_KEPT_BY_WORKERS = 16, /* this fraction of the budget, all together */
};

static void run_job(pool *workers, scratchpad *pad) {
    job *task = TAILQ_FIRST(&workers->queue);
    TAILQ_REMOVE(&workers->queue, task, in_line);
    workers->queued--;
    workers->busy++;
    pthread_mutex_unlock(&workers->lock);
    task->run(task, pad);
    /* Before the reply goes out, so that the client's next request finds room. */
    scratchpad_trim(pad, workers->keep);
    workers->busy--;
    pthread_mutex_lock(&workers->lock);
    task->finished(task);
}

static bool help_with_offer(pool *workers, scratchpad *pad) {
    shared_work *work = workers->offers;
    while (work && work->exhausted)
        work = work->next;
    if (!work)
        return false;
    work->helpers++;
    pthread_mutex_unlock(&workers->lock);
    const bool exhausted = work->help(work, pad, &workers->queued);
    scratchpad_trim(pad, workers->keep);
    pthread_mutex_lock(&workers->lock);
    work->exhausted |= exhausted;
    if (--work->helpers == 0)
        pthread_cond_broadcast(&workers->helper_left);
    return true;
}

static void wait_for_work(pool *workers, scratchpad *pad) {
    const size_t keep = MZ_MIN(workers->keep, KEPT_WHEN_IDLE);
    if (pad->memory.held <= keep) {
        pthread_cond_wait(&workers->work_came, &workers->lock);
        return;
    }
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += IDLE_SECONDS;
    if (pthread_cond_timedwait(&workers->work_came, &workers->lock, &until) != 0) {
        pthread_mutex_unlock(&workers->lock);
        scratchpad_trim(pad, keep);
        malloc_trim(0);
        pthread_mutex_lock(&workers->lock);
    }
}

static void *work(void *context) {
    pool *workers = context;
    scratchpad pad;
    scratchpad_start(&pad, workers->budget, SIZE_MAX);
    pthread_mutex_lock(&workers->lock);
    while (workers->queued > 0 || !workers->stopping) {
        if (workers->queued > 0)
            run_job(workers, &pad);
        else if (!help_with_offer(workers, &pad))
            wait_for_work(workers, &pad);
    }
    pthread_mutex_unlock(&workers->lock);
    scratchpad_trim(&pad, 0);
    return NULL;
}

static void offer(crew *self, shared_work *work) {
    pool *workers = (pool *)self;
    pthread_mutex_lock(&workers->lock);
    work->next = workers->offers;
    workers->offers = work;
    pthread_cond_broadcast(&workers->work_came);
    pthread_mutex_unlock(&workers->lock);
}

static void withdraw(crew *self, shared_work *work) {
    pool *workers = (pool *)self;
    pthread_mutex_lock(&workers->lock);
    shared_work **link = &workers->offers;
    while (*link != work)
        link = &(*link)->next;
    *link = work->next;
    while (work->helpers > 0)
        pthread_cond_wait(&workers->helper_left, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
}

bool pool_start(pool *workers, account *budget, size_t thread_count, size_t max_queue) {
    const size_t share = budget->limit / SHARE_KEPT_BY_WORKERS / MZ_MAX(thread_count, 1);
    *workers = (pool){.crew = {offer, withdraw},
                      .budget = budget,
                      .max_queue = max_queue,
                      .keep = MZ_MIN(share, KEPT_AT_MOST),
                      .threads = calloc(thread_count + 1, sizeof(pthread_t)),
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .work_came = PTHREAD_COND_INITIALIZER,
                      .helper_left = PTHREAD_COND_INITIALIZER};
    TAILQ_INIT(&workers->queue);
    while (workers->threads && workers->thread_count < thread_count &&
           pthread_create(&workers->threads[workers->thread_count], NULL, work, workers) == 0)
        workers->thread_count++;
    return workers->thread_count == thread_count;
}

void pool_stop(pool *workers) {
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    pthread_cond_broadcast(&workers->work_came);
    pthread_mutex_unlock(&workers->lock);
    for (size_t i = 0; i < workers->thread_count; i++)
        pthread_join(workers->threads[i], NULL);
    free(workers->threads);
}

bool pool_submit(pool *workers, job *task) {
    pthread_mutex_lock(&workers->lock);
    const bool has_room = !workers->stopping && workers->queued + workers->busy <
                                                    workers->thread_count + workers->max_queue;
    if (has_room) {
        task->accepted(task);
        TAILQ_INSERT_TAIL(&workers->queue, task, in_line);
        workers->queued++;
    }
    pthread_mutex_unlock(&workers->lock);
    if (has_room)
        pthread_cond_signal(&workers->work_came);
    return has_room;
}

void pool_expire(pool *workers, int64_t now) {
    struct job_list expired = TAILQ_HEAD_INITIALIZER(expired);
    pthread_mutex_lock(&workers->lock);
    for (job *next, *task = TAILQ_FIRST(&workers->queue); task; task = next) {
        next = TAILQ_NEXT(task, in_line);
        if (now >= task->deadline || *task->cancelled) {
            TAILQ_REMOVE(&workers->queue, task, in_line);
            TAILQ_INSERT_TAIL(&expired, task, in_line);
            workers->queued--;
        }
    }
    pthread_mutex_unlock(&workers->lock);
    for (job *next, *task = TAILQ_FIRST(&expired); task; task = next) {
        next = TAILQ_NEXT(task, in_line);
        task->run(task, NULL);
        pthread_mutex_lock(&workers->lock);
        task->finished(task);
        pthread_mutex_unlock(&workers->lock);
    }
}

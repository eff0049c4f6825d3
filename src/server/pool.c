#include "server/pool.h"

#include "server/shortage.h"
#include "server/trials.h"

#include <malloc.h>
#include <stdlib.h>

enum {
    KEPT_WHEN_IDLE = 256 << 10,
    KEPT_AT_MOST = 48 << 20,
    SHARE_KEPT_BY_WORKERS = 16, /* this fraction of the budget, all together */
};

/* A pad that is not used for so long gives its memory back. */
#define TRIM_INTERVAL (500 * MILLISECOND)

void pool_remove(pool *workers, job *task) {
    TAILQ_REMOVE(&workers->queue, task, in_line);
    workers->queued--;
}

void pool_wake(pool *workers) {
    if (workers->queued > 0 && workers->idle > 0)
        pthread_cond_signal(&workers->work_came);
    if (workers->queued > workers->idle)
        workers->chore_is_cancelled = true;
    if (trials_are_due(workers))
        pthread_cond_signal(&workers->trial_due);
}

void pool_give_up(job *task, problem cause) {
    request_refuse(task->request, &cause);
    task->finished(task);
}

static scratchpad *leave_lock(pool *workers, size_t slot) {
    workers->active++;
    pthread_mutex_unlock(&workers->lock);
    return rack_take(&workers->pads, slot);
}

static void return_to_lock(pool *workers, scratchpad *pad) {
    scratchpad_trim(pad, workers->keep);
    rack_put_back(pad);
    pthread_mutex_lock(&workers->lock);
    workers->active--;
}

static bool run_job(pool *workers, size_t slot) {
    job *task = TAILQ_FIRST(&workers->queue);
    while (task && task->on_trial)
        task = TAILQ_NEXT(task, in_line);
    if (!task)
        return false;
    pool_remove(workers, task);
    workers->busy++;
    scratchpad *pad = leave_lock(workers, slot);
    shortage_act_for(task);
    task->run(task, pad, NO_SLICE);
    shortage_act_for(NULL);
    /* Before the reply goes out, so that the client's next request finds room. */
    return_to_lock(workers, pad);
    workers->busy--;
    shortage_end_claim(workers, task);
    task->finished(task);
    return true;
}

static bool help_with_offer(pool *workers, size_t slot) {
    shared_work *work = workers->offers;
    while (work && work->exhausted)
        work = work->next;
    if (!work)
        return false;
    work->helpers++;
    scratchpad *pad = leave_lock(workers, slot);
    const bool exhausted = work->help(work, pad);
    return_to_lock(workers, pad);
    work->exhausted |= exhausted;
    if (--work->helpers == 0)
        pthread_cond_broadcast(&workers->helper_left);
    return true;
}

static bool run_chore(pool *workers, size_t slot) {
    chore *task = TAILQ_FIRST(&workers->chores);
    if (!task || workers->chore_is_running)
        return false;
    TAILQ_REMOVE(&workers->chores, task, in_line);
    workers->chore_is_running = true;
    workers->chore_is_cancelled = false;
    scratchpad *pad = leave_lock(workers, slot);
    mazed_workspace_set_deadline(&pad->workspace, INT64_MAX, &workers->chore_is_cancelled);
    const bool is_done = task->run(task, pad);
    if (is_done)
        task->end(task);
    return_to_lock(workers, pad);
    workers->chore_is_running = false;
    if (!is_done) {
        TAILQ_INSERT_TAIL(&workers->chores, task, in_line);
        pthread_cond_signal(&workers->work_came);
    }
    return true;
}

static bool do_some_work(pool *workers, size_t slot) {
    if (shortage_is_acute(workers))
        return false;
    return run_job(workers, slot) ||
           (workers->queued == 0 && (help_with_offer(workers, slot) || run_chore(workers, slot)));
}

static void *work(void *context) {
    pool *workers = context;
    const size_t slot = workers->next_slot++;
    pthread_mutex_lock(&workers->lock);
    while (workers->queued > 0 || !workers->stopping) {
        if (do_some_work(workers, slot))
            continue;
        workers->idle++;
        pthread_cond_wait(&workers->work_came, &workers->lock);
        workers->idle--;
    }
    pthread_cond_broadcast(&workers->work_came); /* for those who waited on a job's trial */
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

/* A chore under way goes on: an index speeds a batch more than one more helper would. */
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

static bool is_needed(crew *self) {
    const pool *workers = (pool *)self;
    return workers->queued > 0 || shortage_is_acute(workers);
}

static bool add_chore(crew *self, chore *task) {
    pool *workers = (pool *)self;
    pthread_mutex_lock(&workers->lock);
    const bool is_taken = !workers->stopping && workers->size.workers > 0;
    if (is_taken) {
        TAILQ_INSERT_TAIL(&workers->chores, task, in_line);
        pthread_cond_signal(&workers->work_came);
    }
    pthread_mutex_unlock(&workers->lock);
    return is_taken;
}

bool pool_start(pool *workers, account *budget, pool_size size) {
    const size_t share = budget->limit / SHARE_KEPT_BY_WORKERS / MZ_MAX(size.workers, 1);
    const size_t threads = size.workers + (size.max_queue > 0); /* one more runs trials */
    *workers = (pool){.crew = {offer, withdraw, is_needed, trials_give_way, add_chore},
                      .budget = budget,
                      .size = size,
                      .keep = MZ_MIN(share, KEPT_AT_MOST),
                      .threads = calloc(threads + 1, sizeof(pthread_t)),
                      .next_slot = size.guests,
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .work_came = PTHREAD_COND_INITIALIZER,
                      .trial_due = PTHREAD_COND_INITIALIZER,
                      .helper_left = PTHREAD_COND_INITIALIZER};
    TAILQ_INIT(&workers->queue);
    TAILQ_INIT(&workers->chores);
    shortage_start(workers);
    if (!workers->threads ||
        !rack_start(&workers->pads, size.guests + size.workers, budget, &workers->crew))
        return false;
    for (size_t i = 0; i < threads; workers->thread_count = ++i)
        if (pthread_create(&workers->threads[i], NULL, i < size.workers ? work : trials_work,
                           workers) != 0)
            return false;
    return true;
}

void pool_stop(pool *workers) {
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    workers->chore_is_cancelled = true;
    pthread_cond_broadcast(&workers->work_came);
    pthread_cond_signal(&workers->trial_due);
    pthread_mutex_unlock(&workers->lock);
    for (size_t i = 0; i < workers->thread_count; i++)
        pthread_join(workers->threads[i], NULL);
    for (chore *next, *task = TAILQ_FIRST(&workers->chores); task; task = next) {
        next = TAILQ_NEXT(task, in_line);
        task->end(task);
    }
    TAILQ_INIT(&workers->chores);
}

void pool_free(pool *workers) {
    shortage_stop(workers);
    rack_stop(&workers->pads);
    free(workers->threads);
}

bool pool_submit(pool *workers, job *task) {
    task->trials_failed = 0;
    task->on_trial = false;
    pthread_mutex_lock(&workers->lock);
    const bool has_room = !workers->stopping && workers->queued + workers->busy <
                                                    workers->size.workers + workers->size.max_queue;
    if (has_room) {
        TAILQ_INSERT_TAIL(&workers->queue, task, in_line);
        workers->queued++;
        pool_wake(workers);
    }
    pthread_mutex_unlock(&workers->lock);
    return has_room;
}

void pool_patrol(pool *workers, int64_t now) {
    struct job_list expired = TAILQ_HEAD_INITIALIZER(expired);
    pthread_mutex_lock(&workers->lock);
    for (job *next, *task = TAILQ_FIRST(&workers->queue); task; task = next) {
        next = TAILQ_NEXT(task, in_line);
        if (!task->on_trial && (now >= task->request->deadline || *task->request->cancelled)) {
            pool_remove(workers, task);
            TAILQ_INSERT_TAIL(&expired, task, in_line);
        }
    }
    /* The end of a shortage, and of a rest from trials, come with time alone. */
    if (workers->queued > 0 || workers->offers || !TAILQ_EMPTY(&workers->chores))
        pthread_cond_broadcast(&workers->work_came);
    pool_wake(workers);
    pthread_mutex_unlock(&workers->lock);
    for (job *next, *task = TAILQ_FIRST(&expired); task; task = next) {
        next = TAILQ_NEXT(task, in_line);
        pool_give_up(task, waited_too_long(task->request));
    }

    if (now < workers->next_trim)
        return;
    workers->next_trim = now + TRIM_INTERVAL;
    if (rack_trim_unused(&workers->pads, MZ_MIN(workers->keep, KEPT_WHEN_IDLE)))
        malloc_trim(0);
}

/*
 * Idle scratchpads are emptied first, and then kept grids go. If that is not enough, requests that
 * each fit alone would all fail together, and again when they are retried. So the first job to run
 * short becomes the claimant until it ends. Others fail at once, which frees their memory, while it
 * waits; if need be, the jobs in the queue are turned away for it. An upload cannot wait, as its
 * thread serves others; so in a shortage the largest one is left room to grow.
 */
#include "server/shortage.h"

#include <time.h>

#define NAP MILLISECOND
#define ACUTE_FOR (20 * NAP)

/* In all, for one job: for replies on their way out; before queued jobs go; for other threads. */
#define WAIT_FOR_READERS (50 * MILLISECOND)
#define WAIT_BEFORE_SHEDDING (100 * MILLISECOND)
#define WAIT_FOR_THREADS SECOND

/* A request that holds less is not worth turning away. */
enum { WORTH_SHEDDING = 64 << 10 };

#define SCARCE_FOR SECOND               /* memory, after a refusal */
#define GROWING_FOR (200 * MILLISECOND) /* an upload, after its last piece */

static _Thread_local job *acting_for;

job *shortage_act_for(job *task) {
    job *before = acting_for;
    acting_for = task;
    return before;
}

bool shortage_is_acute(const pool *workers) {
    const int64_t until = workers->acute_until;
    return until && mazed_now() < until;
}

void shortage_end_claim(pool *workers, const job *task) {
    if (workers->claimant != task)
        return;
    workers->claimant = NULL;
    workers->claimant_waited = 0;
    workers->acute_until = 0;
    pthread_cond_broadcast(&workers->work_came);
}

static job *take_largest_queued(pool *workers) {
    job *largest = NULL;
    size_t most = WORTH_SHEDDING;
    for (job *task = TAILQ_FIRST(&workers->queue); task; task = TAILQ_NEXT(task, in_line)) {
        if (!task->on_trial && task->request->memory.held >= most) {
            most = task->request->memory.held;
            largest = task;
        }
    }
    if (largest)
        pool_remove(workers, largest);
    return largest;
}

static problem turned_away(const pool *workers) {
    return problem_of(BUSY, NULL,
                      "Another request needs the %zu bytes of memory that --max-memory allows. Try "
                      "again shortly.",
                      workers->budget->limit);
}

/* Returns whether to try the allocation again. */
static bool press_claim(pool *workers, const job *task) {
    const int64_t now = mazed_now();
    pthread_mutex_lock(&workers->lock);
    if (!workers->claimant)
        workers->claimant = task;
    const bool may_press =
        workers->claimant == task && now < task->request->deadline && !*task->request->cancelled;
    const bool is_alone = workers->active == 1;
    const int64_t waited = workers->claimant_waited;
    job *shed = may_press && (is_alone || waited >= WAIT_BEFORE_SHEDDING)
                    ? take_largest_queued(workers)
                    : NULL;
    const bool waits =
        may_press && !shed && waited < (is_alone ? WAIT_FOR_READERS : WAIT_FOR_THREADS);
    if (shed || waits) {
        workers->claimant_waited += waits ? NAP : 0;
        workers->acute_until = now + ACUTE_FOR;
        workers->chore_is_cancelled = true;
    }
    pthread_mutex_unlock(&workers->lock);
    if (shed)
        pool_give_up(shed, turned_away(workers));
    if (waits)
        nanosleep(&(struct timespec){.tv_nsec = NAP}, NULL);
    return shed || waits;
}

static bool make_room(void *context) {
    pool *workers = context;
    if (rack_empty_one(&workers->pads) || workers->evict(workers->evict_context))
        return true;
    workers->scarce_until = mazed_now() + SCARCE_FOR;
    return acting_for && press_claim(workers, acting_for);
}

void shortage_watch_upload(pool *workers, request *asked) {
    const int64_t now = asked->watch.since;
    const size_t size = asked->memory.held;
    if (now >= workers->scarce_until || size < WORTH_SHEDDING || request_is_over(asked))
        return;
    pthread_mutex_lock(&workers->lock);
    leading_upload *leader = &workers->leading_upload;
    if (asked == leader->request || size > leader->size || now >= leader->until)
        *leader = (leading_upload){asked, size, now + GROWING_FOR};
    /* A buffer grows by a quarter at a time, so this is room for two steps. */
    const bool is_in_the_way = asked != leader->request &&
                               workers->budget->held + leader->size / 2 > workers->budget->limit;
    pthread_mutex_unlock(&workers->lock);
    if (is_in_the_way) {
        const problem cause = turned_away(workers);
        request_refuse(asked, &cause);
        workers->scarce_until = now + SCARCE_FOR;
    }
}

void shortage_start(pool *workers) {
    account *budget = workers->budget;
    workers->evict = budget->reclaim;
    workers->evict_context = budget->reclaim_context;
    budget->reclaim = make_room;
    budget->reclaim_context = workers;
}

void shortage_stop(pool *workers) {
    workers->budget->reclaim = workers->evict;
    workers->budget->reclaim_context = workers->evict_context;
}

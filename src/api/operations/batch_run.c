/*
 * Queries run a group at a time. The group's terrain, and its index, are made first, so that every
 * query meets the same ones whichever thread takes it.
 */
#include "api/operations/batch.h"

#include "api/store/index_policy.h"
#include "api/store/lease.h"

enum {
    ALONE_FOR = MILLISECOND / 4, /* before a group is offered to idle workers */
    LARGE_GRID = 1 << 20,        /* where one query may take long, so it is offered at once */
    SHARE_TO_LEND = 8, /* of the time that is left, the most that goes to another request at once */
};

typedef struct {
    batch *job;
    batch_part *part;
    batch_item *item;
    call single;
    mazed_status status;
} runner;

void write_batch_error(buffer *out, const operation *op, const problem *cause) {
    const phrase opening = op ? phrase_of("{\"op\":\"%s\",\"error\":", op->name)
                              : phrase_of("{\"op\":null,\"error\":");
    buffer_append(out, opening.text, strlen(opening.text));
    char *room = buffer_room(out, PROBLEM_JSON_SIZE);
    out->length += problem_to_json(cause, room);
    buffer_append(out, "},", 2);
}

static bool start_runner(runner *run, batch *job, scratchpad *pad, stopwatch *watch) {
    const mazed_allocator allocator = account_allocator(job->whole->memory);
    batch_part *part = allocator.resize(allocator.context, NULL, 0, sizeof *part);
    if (!part)
        return false;
    *part = (batch_part){.text.allocator = allocator, .next = job->parts};
    while (!atomic_compare_exchange_weak(&job->parts, &part->next, part))
        continue;
    *run = (runner){job, part, NULL, batch_call(job, pad, watch), MAZED_OK};
    run->single.json.out = &part->text;
    return true;
}

static void answer_item(void *context) {
    runner *run = context;
    call *single = &run->single;
    mazed_workspace *workspace = &single->pad->workspace;
    batch_open_query(single, run->job, run->item);
    single->time_limit_ms = read_count(&single->query, FIELD_TIME_LIMIT_MS, 1,
                                       single->time_limit_ms, single->time_limit_ms);
    const int64_t own_deadline =
        single->watch->since + (int64_t)single->time_limit_ms * MILLISECOND;
    mz_move_deadline(workspace, MZ_MIN(run->job->deadline, own_deadline));
    write_raw(&single->json, "{\"op\":\"");
    write_raw(&single->json, run->item->op->name);
    write_raw(&single->json, "\",");
    call_answer(single, run->item->op);
    write_end(&single->json, '}');
}

static void report_failure(void *context) {
    runner *run = context;
    const problem cause = call_problem(&run->single, run->status);
    run->part->text.length = run->item->start;
    write_batch_error(&run->part->text, run->item->op, &cause);
}

problem batch_problem(const batch *job, mazed_status cause) {
    call whole = *job->whole;
    whole.smaller = "a smaller \"format\" or fewer queries";
    return call_problem(&whole, cause);
}

/* The problem is made here, as only the thread that ran out of memory knows why. */
static void stop(batch *job, mazed_status cause) {
    if (atomic_compare_exchange_strong(&job->stopped_by, &(mazed_status){MAZED_OK}, cause))
        job->unanswered = batch_problem(job, cause);
}

static void run_item(runner *run, batch_item *item, size_t room) {
    batch *job = run->job;
    call *single = &run->single;
    const mz_mark mark = mz_arena_mark(&single->pad->scratch);
    run->item = item;
    item->start = run->part->text.length;
    single->lease = job->lease;
    single->time_limit_ms = job->whole->time_limit_ms;
    single->json.limit = item->start + room;

    run->status = mz_try(answer_item, run);
    mz_move_deadline(&single->pad->workspace, job->deadline);
    if (!job->lease.terrain)
        call_end(single);
    mz_arena_release(&single->pad->scratch, mark);
    mazed_status status = run->status;
    const bool ends_all = status == MAZED_TOO_LARGE || call_is_deferred(single, status);
    const bool is_crowded_out = status == MAZED_NO_MEMORY && job->is_shared;
    if (status != MAZED_OK && !ends_all && !is_crowded_out)
        status = mz_try(report_failure, run);
    if (status == MAZED_NO_MEMORY && job->is_shared) {
        run->part->text.length = item->start;
        job->is_crowded = true;
    } else if (status != MAZED_OK) {
        stop(job, status);
    } else {
        item->part = run->part;
        item->length = run->part->text.length - item->start;
        job->written += item->length;
        if (job->written + job->whole->json.out->length + 2 > single->limits->max_response)
            stop(job, MAZED_TOO_LARGE);
    }
}

/* Returns false when the group has nothing more to run. */
static bool run_next(runner *run) {
    batch *job = run->job;
    const mazed_workspace *workspace = &run->single.pad->workspace;
    if (job->stopped_by != MAZED_OK || (job->is_shared && job->is_crowded))
        return false;
    const size_t next = job->next++;
    if (next >= job->end)
        return false;
    if (job->order[next]->part)
        return true;
    if (stopwatch_switch(run->single.watch, PHASE_DECODE) >= job->deadline ||
        mz_is_cancelled(workspace))
        stop(job, MAZED_TIME_LIMIT);
    else
        run_item(run, job->order[next], run->single.limits->max_response);
    return true;
}

static bool help(shared_work *work, scratchpad *pad) {
    batch *job = (batch *)work;
    stopwatch watch = {0};
    runner run;
    if (!account_adopt(job->whole->memory, &pad->memory))
        return true;
    mazed_workspace_set_deadline(&pad->workspace, job->deadline, job->whole->cancelled);
    bool more = start_runner(&run, job, pad, &watch);
    while (more && !pad->crew->is_needed(pad->crew))
        more = run_next(&run);
    account_disown(&pad->memory);
    return !more;
}

static void lease_for_group(void *context) {
    runner *run = context;
    batch *job = run->job;
    double routes = 0;
    for (size_t i = job->next; i < job->end; i++)
        routes += job->order[i]->routes;
    batch_open_query(&run->single, job, job->order[job->next]);
    stopwatch_switch(run->single.watch, PHASE_SOLVE);
    lease_terrain(&run->single, routes_repaid(routes, job->end - job->next));
    /* Queries that edit the grid need terrains of their own, which share this one's index. */
    if (run->single.query.fields[FIELD_SET])
        lease_end(&run->single);
}

/* The longer a batch has run, the longer it may step aside. */
static void give_way(const runner *run) {
    crew *around = run->single.pad->crew;
    if (!around->is_needed(around))
        return;
    const int64_t now = stopwatch_switch(run->single.watch, PHASE_QUEUE);
    around->give_way(around,
                     MZ_MIN(now - run->job->started, (run->job->deadline - now) / SHARE_TO_LEND));
}

/* Runs the group's queries that have no result yet. */
static void run_queries(runner *run) {
    batch *job = run->job;
    const call *single = &run->single;
    crew *around = single->hurried ? NULL : single->pad->crew;
    const int64_t start = mazed_now();
    const bool is_large = mazed_grid_size(single->grid) > LARGE_GRID;
    do {
        if (!around)
            continue;
        give_way(run);
        if (!job->is_shared && !job->is_crowded && job->next + 1 < job->end &&
            (is_large || single->watch->since - start > ALONE_FOR)) {
            job->is_shared = true;
            job->work = (shared_work){.help = help};
            around->offer(around, &job->work);
        }
    } while (run_next(run));
    if (around && job->is_shared) {
        stopwatch_switch(single->watch, PHASE_SOLVE);
        around->withdraw(around, &job->work);
        job->is_shared = false;
    }
}

static void run_group(runner *run) {
    batch *job = run->job;
    call *single = &run->single;
    const mz_mark mark = mz_arena_mark(&single->pad->scratch);
    single->lease = (terrain_lease){0};
    /* If this fails, each query meets the failure by itself and reports it. */
    const mazed_status status =
        job->order[job->next]->terrain ? mz_try(lease_for_group, run) : MAZED_OK;
    if (status == MAZED_TIME_LIMIT || status == MZ_DEFERRED)
        stop(job, status);
    mz_arena_release(&single->pad->scratch, mark);
    job->lease = single->lease;

    const size_t first = job->next;
    run_queries(run);
    if (job->is_crowded) {
        job->next = first;
        run_queries(run);
    }
    single->lease = job->lease;
    call_end(single);
}

void batch_run(batch *job) {
    runner run;
    job->started = job->whole->watch->since;
    job->deadline = mz_deadline(&job->whole->pad->workspace);
    mz_require(start_runner(&run, job, job->whole->pad, job->whole->watch), MAZED_NO_MEMORY);
    while (job->end < job->count && job->stopped_by == MAZED_OK) {
        job->next = job->end;
        const uint64_t terrain = job->order[job->end]->terrain;
        while (job->end < job->count && job->order[job->end]->terrain == terrain)
            job->end++;
        run_group(&run);
    }
}

void batch_run_again(batch *job, batch_item *item, size_t room) {
    runner run;
    job->lease = (terrain_lease){0};
    item->part = NULL;
    mz_require(start_runner(&run, job, job->whole->pad, job->whole->watch), MAZED_NO_MEMORY);
    stopwatch_switch(job->whole->watch, PHASE_DECODE);
    run_item(&run, item, room);
}

/*
 * Queries run a group at a time. The group's terrain, and its index, are made first, so that every
 * query meets the same ones whichever thread takes it.
 */
#include "api/operations/batch.h"

#include "api/store/lease.h"

enum {
    ALONE_FOR = MILLISECOND / 4, /* before a group is offered to idle workers */
    LARGE_GRID = 1 << 20,        /* where one query may take long, so it is offered at once */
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

/* The problem is made here, as only the thread that ran out of memory knows why. */
static void stop(batch *job, mazed_status cause) {
    if (!atomic_compare_exchange_strong(&job->stopped_by, &(mazed_status){MAZED_OK}, cause))
        return;
    call whole = *job->whole;
    whole.smaller = "a smaller \"format\" or fewer queries";
    job->unanswered = call_problem(&whole, cause);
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
    if (run->status == MAZED_TOO_LARGE || call_is_deferred(single, run->status)) {
        stop(job, run->status);
    } else if (run->status != MAZED_OK && mz_try(report_failure, run) != MAZED_OK) {
        stop(job, MAZED_NO_MEMORY);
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
    if (job->stopped_by != MAZED_OK)
        return false;
    const size_t next = job->next++;
    if (next >= job->end)
        return false;
    if (stopwatch_switch(run->single.watch, PHASE_DECODE) >= job->deadline ||
        mz_is_cancelled(workspace))
        stop(job, MAZED_TIME_LIMIT);
    else
        run_item(run, job->order[next], run->single.limits->max_response);
    return true;
}

static bool help(shared_work *work, scratchpad *pad, const atomic_size_t *needed_elsewhere) {
    batch *job = (batch *)work;
    stopwatch watch = {0};
    runner run;
    if (!account_adopt(job->whole->memory, &pad->memory))
        return true;
    mazed_workspace_set_deadline(&pad->workspace, job->deadline, job->cancelled);
    bool more = start_runner(&run, job, pad, &watch);
    while (more && *needed_elsewhere == 0)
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
    lease_terrain(&run->single, routes);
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

    crew *helpers = NULL;
    const int64_t start = mazed_now();
    const bool is_large = mazed_grid_size(single->grid) > LARGE_GRID;
    do {
        if (!helpers && single->crew && job->next + 1 < job->end &&
            (is_large || single->watch->since - start > ALONE_FOR)) {
            helpers = single->crew;
            job->work = (shared_work){.help = help};
            helpers->offer(helpers, &job->work);
        }
    } while (run_next(run));
    if (helpers) {
        stopwatch_switch(single->watch, PHASE_SOLVE);
        helpers->withdraw(helpers, &job->work);
    }
    single->lease = job->lease;
    call_end(single);
}

void batch_run(batch *job) {
    runner run;
    job->deadline = mz_deadline(&job->whole->pad->workspace);
    job->cancelled = job->whole->pad->workspace.cancelled;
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
    mz_require(start_runner(&run, job, job->whole->pad, job->whole->watch), MAZED_NO_MEMORY);
    stopwatch_switch(job->whole->watch, PHASE_DECODE);
    run_item(&run, item, room);
}

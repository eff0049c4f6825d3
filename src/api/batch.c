#include "api/batch.h"

static problem stop_problem(const batch *job, mazed_status cause) {
    call whole = *job->whole;
    whole.smaller = "a smaller \"format\" or fewer queries";
    return call_problem(&whole, cause);
}

/*
 * How many results, in the order run, stay within the reply limit. Room is left for the errors of
 * the rest, unless that would leave no result at all.
 */
static size_t count_fitting(const batch *job, size_t error_length) {
    const writer *json = &job->whole->json;
    size_t length = json->out->length + 2;
    size_t fitting = 0;
    size_t with_errors = 0;
    for (; fitting < job->count && job->order[fitting]->part; fitting++) {
        length += job->order[fitting]->length;
        if (length > json->limit)
            break;
        if (length + (job->count - fitting - 1) * error_length <= json->limit)
            with_errors = fitting + 1;
    }
    return with_errors ? with_errors : fitting;
}

static void assemble(batch *job) {
    writer *json = &job->whole->json;
    buffer *out = json->out;
    write_raw(json, "\"results\":[");
    const bool too_long =
        job->stopped_by == MAZED_TOO_LARGE || out->length + 2 + job->written > json->limit;
    const problem unanswered =
        stop_problem(job, job->stopped_by ? job->stopped_by : MAZED_TOO_LARGE);
    if (too_long) {
        const size_t before = out->length;
        write_batch_error(out, &distances_operation, &unanswered);
        const size_t error_length = out->length - before;
        out->length = before;
        for (size_t i = count_fitting(job, error_length); i < job->count; i++)
            job->order[i]->part = NULL;
    }
    buffer_room(out, MZ_MIN(job->written, json->limit));
    for (const batch_item *item = job->items; item < job->items + job->count; item++) {
        if (item->part)
            buffer_append(out, item->part->text.bytes + item->start, item->length);
        else
            write_batch_error(out, item->op, &unanswered);
    }
    json->limit = SIZE_MAX;
    write_end(json, ']');
}

static void run_and_assemble(void *context) {
    batch *job = context;
    call *whole = job->whole;
    batch_run(job);
    if (job->stopped_by == MAZED_NO_MEMORY ||
        (whole->hurried && job->stopped_by == MAZED_TIME_LIMIT))
        mz_throw(job->stopped_by);
    /* What is finished is sent, however late. */
    mazed_workspace_set_deadline(&whole->solver->workspace, INT64_MAX, NULL);
    stopwatch_switch(whole->watch, PHASE_ENCODE);
    assemble(job);
}

static void answer(call *whole) {
    batch job = {.whole = whole};
    batch_plan(&job);
    const mazed_status status = mz_try(run_and_assemble, &job);
    for (batch_part *next, *part = job.parts; part; part = next) {
        const mazed_allocator allocator = part->text.allocator;
        next = part->next;
        buffer_free(&part->text);
        allocator.resize(allocator.context, part, sizeof *part, 0);
    }
    mz_check(status);
}

const operation batch_operation = {
    .name = "batch",
    .fields = COMMON_FIELDS | TERRAIN_FIELDS | WITH(QUERIES),
    .answer = answer,
};

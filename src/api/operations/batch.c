#include "api/operations/batch.h"

/* The results lie between what is written already and "]}", whose bracket replaces a comma. */
static size_t room_for_results(const batch *job) {
    const writer *json = &job->whole->json;
    return json->limit - MZ_MIN(json->limit, json->out->length + 2);
}

/* The lengths of the errors that all queries would get if none were answered. Returns their sum. */
static size_t measure_errors(batch *job) {
    buffer *out = job->whole->json.out;
    const size_t before = out->length;
    write_batch_error(out, NULL, &job->unanswered);
    const size_t without_op = out->length - before - strlen("null");
    out->length = before;
    size_t sum = 0;
    for (batch_item *item = job->items; item < job->items + job->count; item++) {
        item->error_length = without_op + (item->op ? strlen(item->op->name) + 2 : strlen("null"));
        sum += item->error_length;
    }
    return sum;
}

static bool fits_as_it_is(batch *job) {
    measure_errors(job);
    size_t length = 0;
    for (const batch_item *item = job->items; item < job->items + job->count; item++)
        length += item->part ? item->length : item->error_length;
    return length <= room_for_results(job);
}

/*
 * Keeps results, in the order run, for as long as they fit with the errors of the rest. Each query
 * ran with the whole limit, so that threads do not change its result; the first that does not fit
 * runs again if it can be cut short.
 */
static void cut_to_limit(batch *job) {
    job->unanswered = batch_problem(job, MAZED_TOO_LARGE);
    const size_t errors = measure_errors(job);
    if (errors > room_for_results(job))
        refuse(job->unanswered.code, NULL, "%s", job->unanswered.detail);
    size_t spare = room_for_results(job) - errors;
    size_t kept = 0;
    for (bool is_full = false; !is_full && kept < job->count && job->order[kept]->part; kept++) {
        batch_item *item = job->order[kept];
        const size_t room = spare + item->error_length;
        is_full = item->length > room;
        if (is_full && item->op && item->op->cuts_short)
            batch_run_again(job, item, room);
        if (!item->part || item->length > room)
            break;
        spare = room - item->length;
    }
    for (; kept < job->count; kept++)
        job->order[kept]->part = NULL;
}

static void assemble(batch *job) {
    writer *json = &job->whole->json;
    buffer *out = json->out;
    if (job->stopped_by == MAZED_TOO_LARGE || (job->stopped_by != MAZED_OK && !fits_as_it_is(job)))
        cut_to_limit(job);
    /* What is finished is sent, however late. */
    mazed_workspace_set_deadline(json->workspace, INT64_MAX, NULL);
    stopwatch_switch(job->whole->watch, PHASE_ENCODE);
    buffer_room(out, MZ_MIN(job->written, json->limit));
    for (const batch_item *item = job->items; item < job->items + job->count; item++) {
        if (item->part)
            buffer_append(out, item->part->text.bytes + item->start, item->length);
        else
            write_batch_error(out, item->op, &job->unanswered);
    }
    json->limit = SIZE_MAX;
    write_end(json, ']');
}

static void run_and_assemble(void *context) {
    batch *job = context;
    call *whole = job->whole;
    write_raw(&whole->json, "\"results\":[");
    batch_run(job);
    mz_require(!whole->hurried || job->stopped_by == MAZED_OK, MZ_DEFERRED);
    if (job->stopped_by == MAZED_NO_MEMORY)
        refuse(job->unanswered.code, NULL, "%s", job->unanswered.detail);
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
    .fields = SHARED_FIELDS | WITH(QUERIES),
    .answer = answer,
    .stands_alone = true,
    .cuts_short = true,
};

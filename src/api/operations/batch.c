#include "api/operations/batch.h"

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

/* Each query ran with the whole limit, so that threads do not change its result. */
static void shorten_first_misfit(batch *job, size_t error_length) {
    const writer *json = &job->whole->json;
    size_t length = json->out->length + 2;
    for (size_t i = 0; i < job->count && job->order[i]->part; length += job->order[i++]->length) {
        batch_item *item = job->order[i];
        const size_t others = length + (job->count - i - 1) * error_length;
        if (others + item->length <= json->limit)
            continue;
        if (item->op && item->op->cuts_short && others + 2 * error_length < json->limit)
            batch_run_again(job, item, json->limit - others);
        return;
    }
}

static void cut_to_limit(batch *job) {
    buffer *out = job->whole->json.out;
    const size_t before = out->length;
    write_batch_error(out, &distances_operation, &job->unanswered);
    const size_t error_length = out->length - before;
    out->length = before;
    shorten_first_misfit(job, error_length);
    for (size_t i = count_fitting(job, error_length); i < job->count; i++)
        job->order[i]->part = NULL;
}

static void assemble(batch *job) {
    writer *json = &job->whole->json;
    buffer *out = json->out;
    if (job->stopped_by == MAZED_TOO_LARGE)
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
    mz_require(!call_is_deferred(whole, job->stopped_by), MZ_DEFERRED);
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

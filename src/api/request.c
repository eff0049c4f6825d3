#include "api/request.h"

#include "api/operations/drawn_reply.h"
#include "api/request_grid.h"
#include "formats/decoder.h"

/* What is small enough to be tried on a network thread: each takes a tenth of its slice or so. */
enum {
    QUICK_SLICE = MILLISECOND,
    QUICK_CELLS = 32 << 10,
    QUICK_BODY = 1 << 20,
    QUICK_TO_READ = 64 << 10, /* bytes of fields */
    QUICK_TO_ANSWER = 4 << 10,
};

enum { NANOSECONDS_TO_UNPACK = 4 }; /* a cell, at worst */

/* A reply that is cut short at its limit needs room to grow, and in a batch to be copied. */
enum { SHARE_FOR_LONG_REPLY = 3 };

void service_start(service *shared, const limits *bounds, bool keeps_grids) {
    shared->limits = *bounds;
    shared->budget = (account){.limit = bounds->max_memory};
    shared->keeps_grids = keeps_grids;
    store_start(&shared->kept, &shared->budget, bounds->max_kept);
}

void service_stop(service *shared) {
    store_clear(&shared->kept);
}

request *request_new(service *shared, const operation *op, problem *failure) {
    const limits *bounds = &shared->limits;
    request *asked = account_new_object(&shared->budget, bounds->max_memory, sizeof *asked);
    grid_version *posted = asked ? version_new(&asked->memory) : NULL;
    if (!posted) {
        *failure = call_problem(&(call){.limits = bounds}, MAZED_NO_MEMORY);
        if (asked)
            account_free_object(asked, sizeof *asked);
        return NULL;
    }
    asked->service = shared;
    asked->op = op;
    asked->version = posted;
    asked->time_limit_ms = bounds->time_limit_ms;
    asked->reply.allocator = account_allocator(&asked->memory);
    asked->file.allocator = asked->reply.allocator;
    asked->content_type = "application/json";
    body_start(&asked->body, (body_limits){bounds->max_cells, bounds->max_body}, &posted->decoded,
               asked->reply.allocator);
    return asked;
}

static void free_input(request *asked) {
    body_free(&asked->body);
    buffer_free(&asked->file);
    request_replace_grid(asked, NULL);
}

void request_free(request *asked) {
    free_input(asked);
    buffer_free(&asked->reply);
    account_free_object(asked, sizeof *asked);
}

void request_refuse(request *asked, const problem *cause) {
    asked->problem = *cause;
    free_input(asked);
    buffer_free(&asked->reply);
    stopwatch_switch(&asked->watch, PHASE_IDLE);
}

typedef struct {
    request *request;
    byte_span input;
} feeding;

static void check_body_size(const request *asked, size_t more) {
    const size_t most = asked->service->limits.max_body;
    if (asked->body.received + asked->file.length + more > most)
        refuse(BODY_TOO_LARGE, NULL, "%s", body_too_large(most).detail);
}

static void feed_json(void *context) {
    const feeding *job = context;
    if (job->request->has_file)
        check_body_size(job->request, job->input.length);
    body_feed(&job->request->body, job->input);
}

static void feed_file(void *context) {
    const feeding *job = context;
    check_body_size(job->request, job->input.length);
    job->request->has_file = true;
    if (job->input.length)
        buffer_append(&job->request->file, job->input.bytes, job->input.length);
}

void request_guard(request *asked, void (*step)(void *context), void *context) {
    const bool is_timed = asked->watch.current == PHASE_DECODE; /* steps may nest */
    if (!is_timed)
        stopwatch_switch(&asked->watch, PHASE_DECODE);
    const mazed_status status = mz_try(step, context);
    if (!is_timed)
        stopwatch_switch(&asked->watch, PHASE_IDLE);
    if (status != MAZED_OK && !request_is_over(asked)) {
        const call limited = {.limits = &asked->service->limits,
                              .time_limit_ms = asked->time_limit_ms};
        const problem cause = call_problem(&limited, status);
        request_refuse(asked, &cause);
    }
}

void request_feed(request *asked, byte_span input) {
    request_guard(asked, feed_json, &(feeding){asked, input});
}

void request_feed_file(request *asked, byte_span piece) {
    request_guard(asked, feed_file, &(feeding){asked, piece});
}

static void set_time_limit(request *asked, size_t milliseconds) {
    asked->time_limit_ms = milliseconds;
    asked->deadline = asked->uploaded_at + (int64_t)milliseconds * MILLISECOND;
}

void request_end_upload(request *asked) {
    asked->uploaded_at = stopwatch_switch(&asked->watch, PHASE_DECODE);
    set_time_limit(asked, asked->time_limit_ms);
}

problem waited_too_long(const request *asked) {
    return problem_of(BUSY, NULL,
                      "The time limit of %zu ms (\"time_limit_ms\" or --time-limit-ms) passed "
                      "while the request waited for "
                      "a worker. Try again shortly.",
                      asked->time_limit_ms);
}

static void read_fields(request *asked) {
    query *fields = &asked->fields;
    if (asked->has_file && asked->body.received == 0)
        body_feed(&asked->body, (byte_span){"{}", 2});
    query_collect(fields, body_fields(&asked->body), asked->op->fields | SOURCE_FIELDS, 0);
    set_time_limit(asked, read_count(fields, FIELD_TIME_LIMIT_MS, 1, asked->time_limit_ms,
                                     asked->time_limit_ms));
    if (fields->fields[FIELD_DRAW] && read_flag(fields, FIELD_KEEP))
        refuse_field(fields, FIELD_DRAW,
                     "cannot stand with \"keep\": a drawing has no place for the \"grid_id\". Keep "
                     "the grid with POST /v1/grid first");
    request_choose_source(asked);
}

typedef struct {
    request *request;
    call call;
    int64_t slice;  /* of a hurried call */
    bool may_defer; /* what is under way can be begun again */
} attempt;

/* However small a file is, it may hold a vast grid. */
static bool looks_quick(const request *asked) {
    const body *input = &asked->body;
    return input->outside.length <= QUICK_TO_ANSWER && !asked->fields.fields[FIELD_DRAW] &&
           (asked->step > TO_DECODE ||
            (!request_has_file(asked) && body_cell_count(input) <= MZ_THRESHOLD(QUICK_CELLS) &&
             input->input.end_offset <= QUICK_BODY));
}

static bool may_begin(const attempt *job) {
    const request *asked = job->request;
    if (!job->call.on_trial)
        return !job->call.hurried || looks_quick(asked);
    return asked->step > TO_DECODE ||
           body_cell_count(&asked->body) * NANOSECONDS_TO_UNPACK <= (double)job->slice;
}

static void write_source(request *asked, call *whole) {
    writer *json = &whole->json;
    if (read_flag(&asked->fields, FIELD_KEEP))
        write_raw(json, phrase_of("\"grid_id\":\"%s\",", asked->version->id).text);
    const file_form form = call_source(whole)->form;
    if (form)
        write_raw(json, phrase_of("\"form\":\"%s\",", file_form_names().names[form]).text);
    if (!asked->skipped[0])
        return;
    write_raw(json, "\"skipped\":[");
    for (int i = 0; i < MAX_SKIPPED && asked->skipped[i]; i++) {
        const value what = value_of_text(asked->skipped[i], strlen(asked->skipped[i]));
        write_value(json, "", &what);
    }
    write_end(json, ']');
}

static void write_reply(request *asked, call *whole) {
    asked->reply.length = 0;
    write_raw(&whole->json, "{");
    if (asked->fields.fields[FIELD_DRAW]) {
        asked->content_type = answer_drawn(whole, &asked->summary);
        return;
    }
    write_source(asked, whole);
    call_answer(whole, asked->op);
    asked->reply.bytes[asked->reply.length - 1] = '}';
}

static void work(void *context) {
    attempt *job = context;
    request *asked = job->request;
    call *whole = &job->call;
    mazed_workspace *workspace = &whole->pad->workspace;
    const int64_t now = stopwatch_switch(&asked->watch, PHASE_DECODE);
    if (asked->step == TO_READ_FIELDS)
        read_fields(asked);
    whole->query = asked->fields;
    whole->time_limit_ms = asked->time_limit_ms;
    if (now >= asked->deadline && asked->watch.spent[PHASE_QUEUE] > (now - asked->uploaded_at) / 2)
        refuse(BUSY, NULL, "%s", waited_too_long(asked).detail);
    mz_require(may_begin(job), MZ_DEFERRED);

    /* A `grid` is decoded as it arrives. That cannot be done twice, so a slice does not end it. */
    if (asked->step == TO_DECODE && !request_has_file(asked)) {
        mazed_workspace_set_deadline(workspace, whole->hurried ? INT64_MAX : asked->deadline,
                                     asked->cancelled);
        request_finish_grid(asked, workspace);
    }
    job->may_defer = true;
    mazed_workspace_set_deadline(
        workspace, whole->hurried ? MZ_MIN(asked->deadline, now + job->slice) : asked->deadline,
        asked->cancelled);
    request_prepare_grid(asked, whole);
    write_reply(asked, whole);
}

static limits limits_of(const request *asked) {
    limits bounds = asked->service->limits;
    const size_t share = bounds.max_memory / SHARE_FOR_LONG_REPLY;
    bounds.memory_bounds_reply = asked->op->cuts_short && share < bounds.max_response;
    if (bounds.memory_bounds_reply)
        bounds.max_response = share;
    return bounds;
}

/* `slice` is 0 for a worker, which has until the deadline. */
static void run(request *asked, scratchpad *pad, int64_t slice, bool on_trial) {
    const limits bounds = limits_of(asked);
    attempt job = {
        .request = asked,
        .call = {.op = asked->op,
                 .limits = &bounds,
                 .memory = &asked->memory,
                 .pad = pad,
                 .cancelled = asked->cancelled,
                 .watch = &asked->watch,
                 .hurried = slice > 0,
                 .on_trial = on_trial,
                 .json = {&asked->reply, bounds.max_response, &pad->workspace, false}},
        .slice = slice,
    };
    account_adopt(&asked->memory, &pad->memory); /* both are within the budget, so it fits */
    const mazed_status status = mz_try(work, &job);
    call_end(&job.call);
    mz_arena_release(&pad->scratch, (mz_mark){0});
    account_disown(&pad->memory);

    if (status == MAZED_OK) {
        asked->answered = true;
        stopwatch_switch(&asked->watch, PHASE_IDLE);
        free_input(asked);
    } else if (status != MZ_DEFERRED && !(job.may_defer && call_is_deferred(&job.call, status))) {
        const problem cause = call_problem(&job.call, status);
        request_refuse(asked, &cause);
    }
}

void request_try_quickly(request *asked, scratchpad *pad) {
    if (asked->body.outside.length <= QUICK_TO_READ)
        run(asked, pad, QUICK_SLICE, false);
}

void request_try_for(request *asked, scratchpad *pad, int64_t nanoseconds) {
    assert(nanoseconds > 0);
    run(asked, pad, nanoseconds, true);
}

void request_answer(request *asked, scratchpad *pad) {
    run(asked, pad, 0, false);
}

#include "api/request.h"

#include "api/store/lease.h"

/* What is small enough to be tried on a network thread. */
enum {
    QUICK_CELLS = 32 << 10,
    QUICK_BODY = 1 << 20,
    QUICK_TO_READ = 64 << 10, /* bytes of fields */
    QUICK_TO_ANSWER = 4 << 10,
};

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

request *request_new(service *shared, const operation *op, bool gzip, problem *failure) {
    const limits *bounds = &shared->limits;
    request *asked = account_new_object(&shared->budget, bounds->max_memory, sizeof *asked);
    map *posted = asked ? map_new(&asked->memory) : NULL;
    if (!posted) {
        *failure = call_problem(&(call){.limits = bounds}, MAZED_NO_MEMORY);
        if (asked)
            account_free_object(asked, sizeof *asked);
        return NULL;
    }
    asked->service = shared;
    asked->op = op;
    asked->map = posted;
    asked->time_limit_ms = bounds->time_limit_ms;
    asked->reply.allocator = account_allocator(&asked->memory);
    asked->file.allocator = asked->reply.allocator;
    asked->content_type = "application/json";
    body_start(&asked->body, (body_limits){bounds->max_cells, bounds->max_body}, gzip,
               &posted->decoded, asked->reply.allocator);
    return asked;
}

static void free_input(request *asked) {
    body_free(&asked->body);
    buffer_free(&asked->file);
    if (asked->map && asked->map->kept)
        store_return(&asked->service->kept, asked->map);
    else if (asked->map)
        map_free(asked->map);
    asked->map = NULL;
    asked->memory.borrowed = NULL;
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

static void feed(request *asked, void (*take)(void *context), byte_span input) {
    stopwatch_switch(&asked->watch, PHASE_DECODE);
    const mazed_status status = mz_try(take, &(feeding){asked, input});
    stopwatch_switch(&asked->watch, PHASE_IDLE);
    if (status != MAZED_OK) {
        const problem cause = call_problem(&(call){.limits = &asked->service->limits}, status);
        request_refuse(asked, &cause);
    }
}

bool request_feed(request *asked, byte_span input) {
    feed(asked, feed_json, input);
    return request_is_over(asked) || body_backlog(&asked->body) == 0;
}

void request_feed_file(request *asked, byte_span piece) {
    feed(asked, feed_file, piece);
}

void request_catch_up(request *asked) {
    while (!request_feed(asked, (byte_span){"", 0}) && !(asked->cancelled && *asked->cancelled)) {
        if (asked->uploaded_at && mazed_now() >= asked->deadline) {
            const call late = {.limits = &asked->service->limits,
                               .time_limit_ms = asked->time_limit_ms};
            const problem cause = call_problem(&late, MAZED_TIME_LIMIT);
            request_refuse(asked, &cause);
            return;
        }
    }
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

static void use_kept_grid(request *asked, map *kept) {
    asked->map = kept;
    asked->memory.borrowed = &kept->memory;
}

static void borrow_kept_grid(request *asked) {
    const char *id = cJSON_GetStringValue(asked->fields.fields[FIELD_GRID_ID]);
    if (!id)
        refuse_field(&asked->fields, FIELD_GRID_ID,
                     "must be the string that a reply to \"keep\": true gave");
    map *kept = store_borrow(&asked->service->kept, id);
    if (!kept)
        refuse(
            UNKNOWN_GRID, "/grid_id",
            "No grid with this id is kept here. Send the same request with \"grid\" and \"keep\": "
            "true in place of \"grid_id\".");
    map_free(asked->map);
    use_kept_grid(asked, kept);
    asked->grid_ready = true;
}

static void read_fields(request *asked) {
    query *fields = &asked->fields;
    query_collect(fields, body_fields(&asked->body), asked->op->fields | GRID_FIELDS);
    set_time_limit(asked, read_count(fields, FIELD_TIME_LIMIT_MS, 1, asked->time_limit_ms,
                                     asked->time_limit_ms));
    refuse_together(fields, FIELD_GRID, FIELD_GRID_ID);
    if (fields->fields[FIELD_GRID_ID])
        borrow_kept_grid(asked);
    else if (!fields->fields[FIELD_GRID])
        refuse_field(fields, FIELD_GRID,
                     "is missing. Send rows of cells, such as [[0, 1], [0, 0]], or a \"grid_id\"");
    asked->fields_read = true;
}

static void keep_grid(request *asked, mazed_workspace *workspace) {
    service *shared = asked->service;
    decoded_grid *decoded = &asked->map->decoded;
    map_identify(asked->map, workspace);
    if (!shared->keeps_grids)
        return;
    buffer_resize(&decoded->codes, decoded->codes.length);
    decoded->grid.codes = decoded->codes.bytes;
    if (asked->map->memory.held > shared->limits.max_kept)
        refuse(
            GRID_TOO_LARGE, "/keep",
            "The grid takes %zu bytes, and kept grids may take %zu in all. Leave \"keep\" out, or "
            "raise --max-kept.",
            (size_t)asked->map->memory.held, shared->limits.max_kept);
    map *kept = store_keep(&shared->kept, asked->map);
    if (!kept)
        refuse(BUSY, NULL, "Grids in use fill the %zu bytes of --max-kept. Try again shortly.",
               shared->limits.max_kept);
    use_kept_grid(asked, kept);
}

typedef struct {
    request *request;
    call call;
    bool may_defer; /* a failure for time or memory leaves the request to the pool */
} attempt;

static bool looks_quick(const request *asked) {
    const body *input = &asked->body;
    return input->outside.length <= QUICK_TO_ANSWER &&
           (asked->grid_ready ||
            (body_cell_count(input) <= QUICK_CELLS && input->input.end_offset <= QUICK_BODY));
}

static void write_reply(request *asked, call *whole) {
    whole->map = asked->map;
    whole->grid = &asked->map->decoded.grid;
    whole->query = asked->fields;
    asked->reply.length = 0;
    write_raw(&whole->json, "{");
    if (read_flag(&asked->fields, FIELD_KEEP))
        write_raw(&whole->json, phrase_of("\"grid_id\":\"%s\",", asked->map->id).text);
    call_answer(whole, asked->op);
    asked->reply.bytes[asked->reply.length - 1] = '}';
}

static void work(void *context) {
    attempt *job = context;
    request *asked = job->request;
    call *whole = &job->call;
    mazed_workspace *workspace = &whole->pad->workspace;
    const int64_t now = stopwatch_switch(&asked->watch, PHASE_DECODE);
    if (!asked->fields_read)
        read_fields(asked);
    whole->time_limit_ms = asked->time_limit_ms;
    if (now >= asked->deadline && asked->watch.spent[PHASE_QUEUE] > (now - asked->uploaded_at) / 2)
        refuse(BUSY, NULL, "%s", waited_too_long(asked).detail);
    job->may_defer = whole->hurried && !looks_quick(asked);
    mz_require(!job->may_defer, MAZED_TIME_LIMIT);

    /* Decoding cannot be done twice, so a quick try does not interrupt it. */
    mazed_workspace_set_deadline(workspace, whole->hurried ? INT64_MAX : asked->deadline,
                                 asked->cancelled);
    if (!asked->grid_ready) {
        grid_reader_finish(&asked->body.grid, asked->fields.fields[FIELD_GRID], workspace);
        if (read_flag(&asked->fields, FIELD_KEEP))
            keep_grid(asked, workspace);
        asked->grid_ready = true;
    }
    job->may_defer = whole->hurried;
    workspace->deadline =
        whole->hurried ? MZ_MIN(asked->deadline, now + MILLISECOND) : asked->deadline;
    write_reply(asked, whole);
}

static void run(request *asked, scratchpad *pad, crew *helpers, bool hurried) {
    limits bounds = asked->service->limits;
    if (asked->op->cuts_short)
        bounds.max_response = MZ_MIN(bounds.max_response, bounds.max_memory / SHARE_FOR_LONG_REPLY);
    attempt job = {
        .request = asked,
        .call = {.limits = &bounds,
                 .memory = &asked->memory,
                 .pad = pad,
                 .crew = helpers,
                 .watch = &asked->watch,
                 .hurried = hurried,
                 .json = {&asked->reply, bounds.max_response, &pad->workspace, false}},
    };
    account_adopt(&asked->memory, &pad->memory); /* both are within the budget, so it fits */
    const mazed_status status = mz_try(work, &job);
    lease_end(&job.call);
    mz_arena_release(&pad->scratch, (mz_mark){0});
    account_disown(&pad->memory);

    if (status == MAZED_OK) {
        asked->answered = true;
        stopwatch_switch(&asked->watch, PHASE_IDLE);
        free_input(asked);
    } else if (!(job.may_defer && (status == MAZED_TIME_LIMIT || status == MAZED_NO_MEMORY))) {
        const problem cause = call_problem(&job.call, status);
        request_refuse(asked, &cause);
    }
}

void request_try_quickly(request *asked, scratchpad *pad) {
    if (asked->body.outside.length <= QUICK_TO_READ)
        run(asked, pad, NULL, true);
}

void request_answer(request *asked, scratchpad *pad, crew *helpers) {
    run(asked, pad, helpers, false);
}

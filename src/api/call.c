#include "api/call.h"

#include "api/fields/board.h"
#include "api/fields/edits.h"
#include "api/fields/places.h"
#include "api/fields/rules.h"
#include "api/store/lease.h"

#include <math.h>

enum { QUICK_PASS = 128 << 10 }; /* cells or values: a tenth of a millisecond */

const operation *const operations[OPERATION_COUNT] = {
    &paths_operation,     &all_paths_operation, &flood_operation, &regions_operation,
    &distances_operation, &grid_operation,      &batch_operation,
};

const operation *operation_named(const char *name) {
    for (size_t i = 0; i < OPERATION_COUNT; i++)
        if (strcmp(operations[i]->name, name) == 0)
            return operations[i];
    return NULL;
}

phrase operation_names(bool with_batch) {
    const char *names[OPERATION_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < OPERATION_COUNT; i++)
        if (with_batch || !operations[i]->stands_alone)
            names[count++] = operations[i]->name;
    return names_listed((name_list){names, count, UINT64_MAX});
}

/* To flood and regions the rest would mean something else, so they share only these. */
#define SHARED_WITH_ALL (BOARD_FIELDS | WITH(AXES))

/* These hold for the batch as a whole, or add to a query's own. */
#define NEVER_INHERITED (WITH(SET) | WITH(TIME_LIMIT_MS) | WITH(BLOCKED))

void call_collect(call *asked, const operation *op, const cJSON *object) {
    field_set inheritable = op->uses_terrain ? SHARED_FIELDS & ~NEVER_INHERITED : SHARED_WITH_ALL;
    if (op->entry_or_exits && member_of(object, field_name(FIELD_ENTRY)))
        inheritable &= ~WITH(EXITS);
    asked->op = op;
    query_collect(&asked->query, object, (op->fields & ~WITH(DRAW)) | WITH(OP), inheritable);
}

void call_read_shared(call *whole) {
    query *shared = &whole->query;
    read_walker(whole);
    read_hex(whole);
    read_wrap(whole);
    read_one_way_table(shared);
    read_number(shared, FIELD_WITHIN, 0, INFINITY, 0);
    read_number(shared, FIELD_MAX_COST, 0, INFINITY, 0);
    shared->links = read_links(whole);
    shared->blocked = read_cell_list(whole, FIELD_BLOCKED);
    if (cJSON_IsArray(shared->fields[FIELD_EXITS]))
        shared->exits = read_cell_list(whole, FIELD_EXITS);
}

void call_answer(call *asked, const operation *op) {
    if (asked->query.shared && asked->query.fields[FIELD_SET])
        call_edit_grid(asked);
    asked->json.xy = asked->query.xy;
    write_count(&asked->json, "\"rows\":", (size_t)asked->grid->rows);
    write_count(&asked->json, "\"cols\":", (size_t)asked->grid->cols);
    op->answer(asked);
}

void call_edit_grid(call *asked) {
    assert(!asked->unedited && !asked->lease.terrain);
    const cell_edits edits = read_edits(asked);
    call_defer_pass_over(asked, mazed_grid_size(asked->grid));
    grid_version *fresh = version_new(asked->memory);
    mz_require(fresh, MAZED_NO_MEMORY);
    fresh->original = asked->unedited = asked->version;
    call_use_version(asked, fresh);
    version_derive(fresh, asked->unedited, edits, asked->pad);
}

void call_end(call *asked) {
    lease_end(asked);
    if (asked->unedited) {
        version_end(asked->version);
        call_use_version(asked, asked->unedited);
        asked->unedited = NULL;
    }
}

void call_defer_pass_over(const call *asked, size_t items) {
    mz_require(!asked->hurried || asked->on_trial || items <= MZ_THRESHOLD(QUICK_PASS),
               MZ_DEFERRED);
}

problem call_problem(const call *asked, mazed_status status) {
    const limits *limit = asked->limits;
    if (status == MZ_REFUSED)
        return *last_refusal();
    switch (status) {
    case MAZED_TOO_LARGE:
        return problem_of(RESPONSE_TOO_LARGE, NULL,
                          "The reply would be larger than %zu bytes. Ask for %s, or raise %s.",
                          limit->max_response,
                          asked->smaller ? asked->smaller : "a smaller \"format\"",
                          limit->memory_bounds_reply ? "--max-memory" : "--max-response");
    case MAZED_TIME_LIMIT:
        return problem_of(
            TIME_LIMIT, NULL,
            "The work was not done within %zu ms. Ask for less, or raise %s--time-limit-ms.",
            asked->time_limit_ms,
            asked->time_limit_ms < limit->time_limit_ms ? "\"time_limit_ms\", up to " : "");
    case MAZED_NO_MEMORY:
        if (last_refusal_was_final())
            return problem_of(
                GRID_TOO_LARGE, NULL,
                "This request needs more than the %zu bytes of memory that the server "
                "may use. Ask for a smaller grid or \"format\", or raise --max-memory.",
                limit->max_memory);
        return problem_of(
            BUSY, NULL,
            "Other requests hold the %zu bytes of memory that --max-memory allows. Try "
            "again shortly.",
            limit->max_memory);
    default:
        return problem_of(INVALID_REQUEST, NULL, "The solver refused: %s.",
                          mazed_status_text(status));
    }
}

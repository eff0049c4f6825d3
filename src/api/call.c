#include "api/call.h"

#include "api/fields/places.h"
#include "api/store/lease.h"

const operation *const operations[OPERATION_COUNT] = {
    &paths_operation,   &all_paths_operation, &flood_operation,
    &regions_operation, &distances_operation, &batch_operation,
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

void call_collect(call *asked, const operation *op, const cJSON *object) {
    query *fields = &asked->query;
    query_collect(fields, object, op->fields | WITH(OP));
}

void call_read_shared(call *whole) {
    query *shared = &whole->query;
    read_moves(shared);
    shared->blocked = read_cell_list(whole, FIELD_BLOCKED);
    if (cJSON_IsArray(shared->fields[FIELD_EXITS]))
        shared->exits = read_cell_list(whole, FIELD_EXITS);
}

void call_end(call *asked) {
    lease_end(asked);
}

void call_answer(call *asked, const operation *op) {
    asked->json.xy = asked->query.xy;
    write_count(&asked->json, "\"rows\":", (size_t)asked->grid->rows);
    write_count(&asked->json, "\"cols\":", (size_t)asked->grid->cols);
    op->answer(asked);
}

problem call_problem(const call *asked, mazed_status status) {
    const limits *limit = asked->limits;
    if (status == MZ_REFUSED)
        return *last_refusal();
    switch (status) {
    case MAZED_TOO_LARGE:
        return problem_of(
            RESPONSE_TOO_LARGE, NULL,
            "The reply would be larger than %zu bytes. Ask for %s, or raise --max-response.",
            limit->max_response, asked->smaller ? asked->smaller : "a smaller \"format\"");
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

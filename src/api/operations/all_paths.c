/* POST /v1/paths/all */
#include "api/fields/board.h"
#include "api/fields/rules.h"
#include "api/operations/path_reply.h"
#include "api/store/lease.h"

/* Kept free in the reply for the fields after the paths, and for the brackets of a batch. */
enum { CLOSING_ROOM = 200 };

static mazed_all_paths_query read_query(call *asked, path_list *list) {
    static const char *const orders[] = {"dfs", "shortest"};
    const query *fields = &asked->query;
    mazed_all_paths_query wanted = {
        .cheapest_first = read_choice(fields, FIELD_ORDER, ALL_NAMES(orders)),
        .max_steps =
            (uint32_t)read_count(fields, FIELD_MAX_STEPS, 0, MAZED_MAX_CELLS, MAZED_ANY_LENGTH),
    };
    if (wanted.cheapest_first) {
        forbid_directions(asked, "unless \"order\" is \"dfs\"");
        if (wanted.max_steps != MAZED_ANY_LENGTH)
            refuse_field(fields, FIELD_MAX_STEPS, "has no effect unless \"order\" is \"dfs\"");
    }
    wanted.journey = read_path_fields(asked, list);
    return wanted;
}

static void answer(call *asked) {
    writer *json = &asked->json;
    mazed_workspace *workspace = &asked->pad->workspace;
    path_list list;
    mazed_all_paths_query wanted = read_query(asked, &list);

    stopwatch_switch(asked->watch, PHASE_SOLVE);
    const mazed_terrain *terrain = lease_terrain(asked, 0);
    const mazed_path_sink sink = begin_paths(&list, terrain, &wanted.journey);
    const size_t limit = json->limit;
    json->limit -= MZ_MIN(limit, CLOSING_ROOM);
    mazed_paths_result result;
    const mazed_status status = mazed_all_paths(workspace, terrain, &wanted, sink, &result);
    json->limit = limit;
    stopwatch_switch(asked->watch, PHASE_ENCODE);

    if (status == MAZED_TOO_LARGE) {
        end_paths(&list, "max_response");
    } else if (status == MAZED_TIME_LIMIT && !asked->hurried) {
        /* What is finished is sent, however late. */
        mz_move_deadline(workspace, INT64_MAX);
        end_paths(&list, "time_limit");
    } else {
        check_solved(asked, status, wanted.journey.entry);
        end_paths(&list, result.truncated ? "max_paths" : NULL);
        if (wanted.max_steps == MAZED_ANY_LENGTH)
            write_unreachable(&list, &result);
    }
}

const operation all_paths_operation = {
    .name = "paths/all",
    .fields = PATH_FIELDS | WITH(ORDER) | WITH(MAX_STEPS),
    .answer = answer,
    .uses_terrain = true,
    .finds_entry = true,
    .cuts_short = true,
};

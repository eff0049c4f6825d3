/* POST /v1/paths */
#include "api/fields/places.h"
#include "api/operations/path_reply.h"
#include "api/store/lease.h"

#include <stdlib.h>

enum { SMALLEST_VISIT = SMALLEST_CELL + 2 };

static mazed_paths_query read_query(call *asked, path_list *list) {
    static const char *const searches[] = {"shortest", "bfs", "dfs", "dfs_stack"};
    const query *fields = &asked->query;
    mazed_paths_query wanted = {
        .order = (mazed_order)read_choice(fields, FIELD_SEARCH, ALL_NAMES(searches)),
        .turn_cost = read_number(fields, FIELD_TURN_COST, 0, MAZED_MAX_PRICE, 0),
        .closest = read_flag(fields, FIELD_CLOSEST),
        .smooth = read_flag(fields, FIELD_SMOOTH),
        .max_trace =
            read_flag(fields, FIELD_TRACE) ? asked->limits->max_response / SMALLEST_VISIT + 1 : 0,
    };
    if (wanted.order == MAZED_ANY_ORDER) {
        forbid_directions(fields, "unless \"search\" is \"bfs\", \"dfs\" or \"dfs_stack\"");
        if (wanted.max_trace)
            refuse_field(fields, FIELD_TRACE,
                         "needs \"search\" to be \"bfs\", \"dfs\" or \"dfs_stack\"");
    } else if (wanted.turn_cost > 0) {
        refuse_field(fields, FIELD_TURN_COST, "has no effect unless \"search\" is \"shortest\"");
    }
    wanted.journey = read_journey(asked, list);
    if (wanted.max_trace)
        asked->smaller = "no \"trace\" or a smaller \"format\", such as \"moves\"";
    return wanted;
}

/* A search covers about the square of its span; an index helps only with listed exits. */
static double expected_routes(const call *asked, const mazed_paths_query *wanted) {
    const mazed_journey *journey = &wanted->journey;
    if (wanted->order != MAZED_ANY_ORDER || journey->exits.border ||
        journey->exits.cells.count == 0)
        return 0;
    const mazed_cell exit = journey->exits.cells.items[0];
    const double span =
        4.0 * (abs(exit.row - journey->entry.row) + abs(exit.col - journey->entry.col) + 8);
    return MZ_MIN(span * span / (double)mazed_grid_size(asked->grid), 1);
}

static double read_expected_routes(call *asked) {
    path_list list;
    const mazed_paths_query wanted = read_query(asked, &list);
    return expected_routes(asked, &wanted);
}

static void answer(call *asked) {
    path_list list;
    const mazed_paths_query wanted = read_query(asked, &list);
    const mazed_path_sink sink = begin_paths(&list, &wanted.journey);

    const int64_t start = stopwatch_switch(asked->watch, PHASE_SOLVE);
    const mazed_terrain *terrain = lease_terrain(asked, expected_routes(asked, &wanted));
    const int64_t leased = asked->query.shared ? start : mazed_now();
    mazed_paths_result result;
    check_solved(asked, mazed_find_paths(&asked->pad->workspace, terrain, &wanted, sink, &result),
                 wanted.journey.entry);
    lease_note_search(asked, stopwatch_switch(asked->watch, PHASE_ENCODE) - leased);

    writer *json = &asked->json;
    end_paths(&list, result.truncated ? "max_paths" : NULL);
    if (!wanted.journey.exits.border && !result.truncated)
        write_unreachable(json, &result);
    if (wanted.max_trace) {
        write_cells(json, "\"trace\":{\"cells\":", result.trace.cells, result.trace.count);
        write_indexes(json, "\"parents\":", result.trace.parents, result.trace.count);
        write_end(json, '}');
    }
}

const operation paths_operation = {
    .name = "paths",
    .fields = JOURNEY_FIELDS | WITH(SEARCH) | WITH(TRACE) | WITH(CLOSEST) | WITH(TURN_COST) |
              WITH(SMOOTH),
    .answer = answer,
    .uses_terrain = true,
    .expected_routes = read_expected_routes,
};

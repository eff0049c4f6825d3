/* POST /v1/paths */
#include "api/fields/board.h"
#include "api/fields/rules.h"
#include "api/operations/path_reply.h"
#include "api/store/index_chore.h"
#include "api/store/index_policy.h"
#include "api/store/lease.h"

enum { SMALLEST_VISIT = SMALLEST_CELL + 2 }; /* with its parent */

static mazed_paths_query read_query(call *asked, path_list *list) {
    static const char *const searches[] = {"shortest", "bfs", "dfs", "dfs_stack"};
    const query *fields = &asked->query;
    mazed_paths_query wanted = {
        .order = (mazed_order)read_choice(fields, FIELD_SEARCH, ALL_NAMES(searches)),
        .turn_cost = read_number(fields, FIELD_TURN_COST, 0, MAZED_MAX_PRICE, 0),
        .closest = read_flag(fields, FIELD_CLOSEST),
        .smooth = read_flag(fields, FIELD_SMOOTH),
        .within = read_number(fields, FIELD_WITHIN, 0, INFINITY, 0),
        .centred = call_source(asked)->is_picture && !fields->fields[FIELD_ENTRY],
        .max_trace =
            read_flag(fields, FIELD_TRACE) ? asked->limits->max_response / SMALLEST_VISIT + 1 : 0,
    };
    if (wanted.order == MAZED_ANY_ORDER) {
        forbid_directions(asked, "unless \"search\" is \"bfs\", \"dfs\" or \"dfs_stack\"");
        if (wanted.max_trace)
            refuse_field(fields, FIELD_TRACE,
                         "needs \"search\" to be \"bfs\", \"dfs\" or \"dfs_stack\"");
    } else if (wanted.turn_cost > 0) {
        refuse_field(fields, FIELD_TURN_COST, "has no effect unless \"search\" is \"shortest\"");
    }
    refuse_on_hexes(asked, FIELD_SMOOTH, wanted.smooth);
    wanted.journey = read_path_fields(asked, list);
    if (fields->fields[FIELD_WITHIN] && !exits_are_listed(&wanted.journey.exits))
        refuse_field(fields, FIELD_WITHIN,
                     "needs cells to come near to. List them in \"exits\", or leave it out");
    if (wanted.max_trace)
        asked->smaller = "no \"trace\" or a smaller \"format\", such as \"moves\"";
    return wanted;
}

static double read_expected_routes(call *asked) {
    path_list list;
    const mazed_paths_query wanted = read_query(asked, &list);
    return routes_worth(asked->grid, &wanted);
}

static void answer(call *asked) {
    path_list list;
    mazed_paths_query wanted = read_query(asked, &list);

    const int64_t start = stopwatch_switch(asked->watch, PHASE_SOLVE);
    const bool was_leased = asked->lease.terrain != NULL;
    const double worth = routes_worth(asked->grid, &wanted);
    const mazed_terrain *terrain = lease_terrain(asked, routes_repaid(worth, 1));
    const int64_t leased = was_leased ? start : mazed_now();
    const mazed_path_sink sink = begin_paths(&list, terrain, &wanted.journey);
    mazed_paths_result result;
    check_solved(asked, mazed_find_paths(&asked->pad->workspace, terrain, &wanted, sink, &result),
                 wanted.journey.entry);
    const int64_t solved = stopwatch_switch(asked->watch, PHASE_ENCODE);
    if (worth > 0)
        index_note_search(asked, solved - leased);

    writer *json = &asked->json;
    end_paths(&list, result.truncated ? "max_paths" : NULL);
    write_unreachable(&list, &result);
    if (wanted.max_trace) {
        write_cells(json, "\"trace\":{\"cells\":", result.trace.cells, result.trace.count);
        write_indexes(json, "\"parents\":", result.trace.parents, result.trace.count);
        write_end(json, '}');
    }
}

const operation paths_operation = {
    .name = "paths",
    .fields = PATH_FIELDS | WITH(SEARCH) | WITH(TRACE) | WITH(CLOSEST) | WITH(TURN_COST) |
              WITH(SMOOTH) | WITH(WITHIN),
    .answer = answer,
    .uses_terrain = true,
    .finds_entry = true,
    .expected_routes = read_expected_routes,
};

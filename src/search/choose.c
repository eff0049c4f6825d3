#include "search/choose.h"

#include "grid/cost.h"
#include "grid/walk.h"
#include "search/dijkstra.h"
#include "search/index/index.h"

#include <math.h>

enum {
    WORTH_A_PROBE = 1 << 15, /* cells */
    FEW_EXITS = 16,          /* up to this many are routed to one by one when there is a graph */
    VAST_GRID = 4 << 20,     /* where the rays from the start may be long */
    NEARBY = 128,            /* there, a window is quicker for an exit this close */
};

typedef struct {
    mz_trip *trip;
    const mazed_paths_query *query;

    size_t hopeful_count; /* listed exits not known to be out of reach */
    mazed_cell hopeful[FEW_EXITS];
    size_t wanted;
    mz_findings findings;
} choice;

int mz_compare_hits(const void *a, const void *b) {
    const mz_hit *one = a;
    const mz_hit *other = b;
    const int order = MZ_COMPARE(one->cost, other->cost);
    return order ? order : mz_compare_cells(&one->cell, &other->cell);
}

static void survey_exits(choice *search) {
    mz_trip *trip = search->trip;
    const mazed_journey *asked = &trip->asked;
    const mz_runs *components = trip->index->components;
    for (size_t i = 0; i < asked->exits.cells.count; i++) {
        const mazed_cell exit = asked->exits.cells.items[i];
        if (!mz_trip_may_reach(trip, exit))
            continue;
        if (search->hopeful_count < FEW_EXITS)
            search->hopeful[search->hopeful_count] = exit;
        search->hopeful_count++;
    }
    search->wanted = asked->max_paths + 1;
    if (asked->exits.border)
        return;
    search->wanted = MZ_MIN(search->wanted, search->hopeful_count);
    if (components && asked->blocked.count == 0 && search->hopeful_count > asked->max_paths) {
        trip->result->truncated = true;
        search->wanted = asked->max_paths;
    }
}

static void add_routed_hit(choice *search, mazed_cell exit, mz_route route) {
    mz_trip *trip = search->trip;
    const double turns = route.count ? (double)(route.count - 1) : 0;
    const double cost = mz_route_ticks(trip->terrain, trip->asked.entry, &route) / MZ_STRAIGHT +
                        turns * search->query->turn_cost;
    MZ_PUSH(&trip->workspace->arena, search->findings.hits,
            (mz_hit){.cell = exit, .cost = mazed_round_cost(cost), .route = route});
}

static const mz_jump_graph *graph_toward(const choice *search, mazed_cell exit) {
    mz_trip *trip = search->trip;
    const bool window_is_quicker =
        mazed_grid_size(&trip->terrain->grid) > VAST_GRID &&
        mz_open_ticks(trip->asked.entry, exit, 8) < NEARBY * (int64_t)MZ_STRAIGHT;
    return search->query->turn_cost == 0 && !window_is_quicker ? trip->index->graph : NULL;
}

/* A route found without the blocked cells is still the best if it keeps clear of them. */
static bool route_one_by_one(choice *search) {
    mz_trip *trip = search->trip;
    const mazed_cell entry = trip->asked.entry;
    if (search->hopeful_count > FEW_EXITS ||
        (search->hopeful_count && !mz_is_uniform(trip->terrain)))
        return false;
    for (size_t i = 0; i < search->hopeful_count; i++) {
        const mazed_cell exit = search->hopeful[i];
        const mz_jump_graph *graph = graph_toward(search, exit);
        mz_route route = {0};
        const bool found =
            graph ? MZ_BEST(mz_route_by_jumps, trip->workspace, graph, trip->index->landmarks,
                            entry, exit, &route)
                  : mz_route_directly(&trip->workspace->arena, trip->terrain, entry, exit, &route);
        if (!found || !mz_keeps_clear(&trip->obstacles, entry, &route))
            return false;
        add_routed_hit(search, exit, route);
    }
    return true;
}

static bool attempt_from_exit(const mz_board *board, void *context) {
    choice *search = context;
    const mazed_cell *entry = &search->trip->asked.entry;
    const mz_task task = {.entry = search->hopeful[0],
                          .exits = {entry, mz_contains(board->rect, *entry)},
                          .wanted = 1};
    mz_findings findings;
    if (!board->window.whole && mz_search_front(board, &task, &findings) &&
        findings.hits.count == 0)
        search->hopeful_count = 0;
    return true;
}

/* An exit that is boxed in shows it at once, where the entry's side would be searched in full. */
static void rule_out_boxed_exit(choice *search) {
    mz_trip *trip = search->trip;
    const mazed_terrain *terrain = trip->terrain;
    if (search->hopeful_count != 1 || mazed_grid_size(&terrain->grid) < WORTH_A_PROBE ||
        mz_connectivity(terrain) != 4)
        return;
    mz_search_boards(trip->workspace, &trip->obstacles,
                      mz_bounds_of((mazed_cells){search->hopeful, 1}), attempt_from_exit, search);
}

static mazed_cell on_board(const mz_board *board, mazed_cell cell) {
    return mz_cell(cell.row - board->rect.top, cell.col - board->rect.left);
}

/* This engine does not notice the rim, but a route that passes it is longer by a known amount. */
static bool search_jumps(const mz_board *board, const mz_jump_graph *graph, choice *search) {
    const mazed_cell entry = search->trip->asked.entry;
    const mazed_cell exit = search->hopeful[0];
    mz_route route = {0};

    if (!MZ_BEST(mz_route_by_jumps, board->workspace, graph, NULL, on_board(board, entry),
                 on_board(board, exit), &route))
        return board->window.whole;
    const double length = mz_route_ticks(board->terrain, entry, &route) / board->terrain->min_price;
    const double detour = 2 * board->window.margin * (MZ_DIAGONAL - MZ_STRAIGHT);
    if (!board->window.whole && length > (double)mz_open_ticks(entry, exit, 8) + detour)
        return false;
    add_routed_hit(search, exit, route);
    return true;
}

static bool attempt_shortest(const mz_board *board, void *context) {
    choice *search = context;
    const mazed_journey *asked = &search->trip->asked;
    const bool aimed = search->hopeful_count == 1;
    const bool even = mz_is_uniform(board->terrain) && search->query->turn_cost == 0;
    search->findings = (mz_findings){0};
    if (even && aimed && mz_has_diagonals(board->terrain) && mz_suits_jumps(board->terrain)) {
        const mz_jump_graph graph = MZ_BEST(mz_jump_graph_of, board->arena, &board->open, 8);
        if (!mz_is_cluttered(&graph))
            return search_jumps(board, &graph, search);
    }

    const mz_task task = {
        .entry = asked->entry,
        .exits = aimed ? (mazed_cells){search->hopeful, 1}
                       : mz_board_exits(board, asked->exits, &asked->entry),
        .exits_absorb = asked->exits.border,
        .aimed = aimed,
        .wanted = search->wanted,
    };
    if (even && !mz_has_diagonals(board->terrain))
        return mz_search_front(board, &task, &search->findings);
    const mz_field_plan plan = {.sources = {&asked->entry, 1},
                                .turn_ticks = search->query->turn_cost * MZ_STRAIGHT,
                                .enough_ticks = INFINITY,
                                .task = &task};
    return MZ_BEST(mz_search_field, board, &plan, &search->findings);
}

static void keep_trace(const choice *search, const mz_walk_log *log) {
    mz_trip *trip = search->trip;
    const size_t found = log->exits.count;
    size_t count = log->visits;
    const bool cuts_partial = search->query->closest && found == trip->asked.max_paths &&
                              found < trip->asked.exits.cells.count;
    if (found > trip->asked.max_paths || cuts_partial)
        count = log->exits.items[trip->asked.max_paths - 1].visits;
    mz_require(count <= search->query->max_trace, MAZED_TOO_LARGE);
    trip->result->trace = (mazed_trace){log->cells.items, log->parents.items, count};
}

static bool attempt_walk(const mz_board *board, void *context) {
    choice *search = context;
    const mazed_journey *asked = &search->trip->asked;
    const bool traced = search->query->max_trace > 0;
    /* A trace covers all that can be reached unless every listed exit turns up. */
    const bool exhaustive = traced && search->hopeful_count <= asked->max_paths &&
                            search->hopeful_count < asked->exits.cells.count;
    const mz_walk_plan plan = {
        .rect = board->rect,
        .moves = mz_board_moves(board),
        .neighbors = mz_direction_count(board->terrain),
        .order = search->query->order,
        .directions = asked->directions,
        .entry = asked->entry,
        .exits = mz_board_exits(board, asked->exits, &asked->entry),
        .rim = board->rim,
        .exits_absorb = asked->exits.border,
        .stop_after = exhaustive ? 0 : search->wanted,
        .max_trace = search->query->max_trace,
        .traced_exits = traced ? asked->max_paths : 0,
    };
    mz_walk_log log;
    if (!mz_walk(board->workspace, &plan, &log))
        return false;

    search->findings =
        mz_findings_in(board->arena, (mz_tree){board->rect, 0, log.marks, asked->entry});
    for (size_t i = 0; i < log.exits.count; i++) {
        const mazed_cell exit = log.exits.items[i].cell;
        MZ_PUSH(board->arena, search->findings.hits,
                (mz_hit){.cell = exit, .node = mz_index_in(board->rect, exit), .cost = -1});
    }
    if (traced)
        keep_trace(search, &log);
    return true;
}

mz_findings mz_find_hits(mz_trip *trip, const mazed_paths_query *query) {
    choice search = {.trip = trip, .query = query};
    survey_exits(&search);
    const mazed_cell ends[2] = {trip->asked.entry, search.hopeful[0]};
    if (query->order != MAZED_ANY_ORDER) {
        if (search.wanted > 0 || query->max_trace > 0)
            mz_search_boards(trip->workspace, &trip->obstacles,
                              mz_bounds_of((mazed_cells){ends, 1}), attempt_walk, &search);
        return search.findings;
    }
    if (trip->asked.exits.border || !route_one_by_one(&search)) {
        rule_out_boxed_exit(&search);
        if (trip->asked.exits.border || search.hopeful_count > 0)
            mz_search_boards(trip->workspace, &trip->obstacles,
                              mz_bounds_of((mazed_cells){ends, 1 + (search.hopeful_count == 1)}),
                              attempt_shortest, &search);
    }
    if (search.findings.hits.count > 1)
        qsort(search.findings.hits.items, search.findings.hits.count, sizeof(mz_hit),
              mz_compare_hits);
    return search.findings;
}

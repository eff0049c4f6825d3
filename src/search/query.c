#include "search/query.h"

#include "search/index/index.h"

#include <math.h>

mazed_journey mazed_default_journey(mazed_cell entry) {
    return (mazed_journey){.entry = entry,
                           .exits = {.border = true},
                           .directions = MAZED_DEFAULT_DIRECTIONS,
                           .max_paths = 100};
}

void mz_query_begin(mz_query *query, const mazed_journey *journey) {
    mz_require(journey->max_paths >= 1 && (!journey->has_max_cost || journey->max_cost >= 0),
               MAZED_INVALID);
    mz_validate_directions(journey->directions);
    query->arena = &query->workspace->arena;
    query->index = mz_index_of(query->terrain);
    query->journey = *journey;
    query->journey.max_paths = MZ_MIN(journey->max_paths, SIZE_MAX - 1);
    query->journey.max_cost = journey->has_max_cost ? journey->max_cost : INFINITY;

    mazed_exits *exits = &query->journey.exits;
    exits->border &= !exits->doors;
    exits->cells = exits->border || exits->doors ? (mazed_cells){0} : exits->cells;
    mz_validate_cells(&query->terrain->grid, exits->cells);
    exits->cells = mz_sorted_cells(query->arena, exits->cells);
    query->obstacles = mz_obstacles_of(query->workspace, &query->terrain->moves, journey->blocked,
                                       &journey->entry);
}

mz_graph *mz_query_graph(mz_query *query) {
    return mz_graph_new(&query->obstacles, &query->terrain->prices,
                        (mazed_cells){&query->journey.entry, 1}, false);
}

bool mz_may_reach(mz_query *query, mazed_cell cell) {
    const mz_moves *moves = &query->terrain->moves;
    const mazed_journey *journey = &query->journey;
    mz_spend(query->workspace, 2);
    if (journey->has_max_cost && !query->in_order && moves->board.links.count == 0 &&
        mz_unhindered_ticks(moves, journey->entry, mz_rect_at(cell)) *
                query->terrain->prices.least >
            mz_most_ticks(journey->max_cost))
        return false;
    return mz_can_stand(&query->obstacles, cell) &&
           mz_may_be_joined(query->index, journey->entry, cell);
}

bool mz_deliver(mz_query *query, mazed_path *path) {
    if (query->delivered == query->journey.max_paths) {
        query->result->truncated = true;
        return false;
    }
    query->delivered++;
    path->entry = query->journey.entry;
    path->terrain = query->terrain;
    mz_require(query->sink.take(query->sink.context, path), MAZED_TOO_LARGE);
    mz_spend(query->workspace, 16 + (query->journey.skip_legs ? path->leg_count : path->steps));
    return true;
}

mazed_cells mz_missed_exits(mz_query *query, mazed_cells reached) {
    const mazed_cells listed = query->journey.exits.cells;
    mazed_cell *missed = MZ_NEW(query->arena, mazed_cell, listed.count - reached.count);
    size_t count = 0;
    for (size_t i = 0; i < listed.count; i++) {
        const size_t next = i - count;
        if (next == reached.count || !mz_same_cell(listed.items[i], reached.items[next]))
            missed[count++] = listed.items[i];
    }
    assert(count == listed.count - reached.count);
    return (mazed_cells){missed, count};
}

void mz_report_unreachable(mz_query *query, mazed_cells missed) {
    mazed_unreachable *list = MZ_NEW(query->arena, mazed_unreachable, missed.count);
    for (size_t i = 0; i < missed.count; i++) {
        list[i] =
            (mazed_unreachable){missed.items[i], !mz_can_stand(&query->obstacles, missed.items[i])};
        mz_spend(query->workspace, 4);
    }
    query->result->unreachable = list;
    query->result->unreachable_count = missed.count;
}

#include "search/trip.h"

#include "search/index/index.h"

void mz_trip_begin(mz_trip *trip, const mazed_journey *journey) {
    mz_arena *arena = &trip->workspace->arena;
    mz_require(journey->max_paths >= 1, MAZED_INVALID);
    mz_validate_directions(journey->directions);
    trip->index = mz_index_of(trip->terrain);
    trip->asked = *journey;
    trip->asked.max_paths = MZ_MIN(journey->max_paths, SIZE_MAX - 1);
    const mazed_cells listed = journey->exits.border ? (mazed_cells){0} : journey->exits.cells;
    mz_validate_cells(&trip->terrain->grid, listed);
    trip->asked.exits.cells = mz_sorted_cells(arena, listed);
    trip->obstacles =
        mz_obstacles_of(trip->workspace, trip->terrain, journey->blocked, &journey->entry);
}

bool mz_trip_may_reach(mz_trip *trip, mazed_cell cell) {
    const mz_runs *components = trip->index->components;
    mz_spend(trip->workspace, 2);
    return mz_can_stand(&trip->obstacles, cell) &&
           (!components ||
            mz_group_at(components, cell) == mz_group_at(components, trip->asked.entry));
}

bool mz_trip_deliver(mz_trip *trip, mazed_path *path) {
    if (trip->delivered == trip->asked.max_paths) {
        trip->result->truncated = true;
        return false;
    }
    trip->delivered++;
    path->entry = trip->asked.entry;
    mz_require(trip->sink.take(trip->sink.context, path), MAZED_TOO_LARGE);
    mz_spend(trip->workspace, 16 + (trip->asked.skip_legs ? path->leg_count : path->steps));
    return true;
}

mazed_cells mz_trip_missed(mz_trip *trip, mazed_cells reached) {
    const mazed_cells listed = trip->asked.exits.cells;
    mazed_cell *missed = MZ_NEW(&trip->workspace->arena, mazed_cell, listed.count - reached.count);
    size_t count = 0;
    for (size_t i = 0; i < listed.count; i++) {
        const size_t next = i - count;
        if (next == reached.count || !mz_same_cell(listed.items[i], reached.items[next]))
            missed[count++] = listed.items[i];
    }
    return (mazed_cells){missed, count};
}

void mz_trip_report_unreachable(mz_trip *trip, mazed_cells missed) {
    mazed_unreachable *list = MZ_NEW(&trip->workspace->arena, mazed_unreachable, missed.count);
    for (size_t i = 0; i < missed.count; i++) {
        list[i] =
            (mazed_unreachable){missed.items[i], !mz_can_stand(&trip->obstacles, missed.items[i])};
        mz_spend(trip->workspace, 4);
    }
    trip->result->unreachable = list;
    trip->result->unreachable_count = missed.count;
}

mazed_journey mazed_default_journey(mazed_cell entry) {
    return (mazed_journey){.entry = entry,
                           .exits = {.border = true},
                           .directions = MAZED_DEFAULT_DIRECTIONS,
                           .max_paths = 100};
}

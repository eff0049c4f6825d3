#include "api/store/index_record.h"

#include "api/stopwatch.h"
#include "api/store/grid_version.h"

enum {
    SHARE_TO_EARN = 5,      /* routes earn an index once they have cost this fraction of it */
    LARGE_GRID = 256 << 10, /* cells, where a search for what is out of reach takes a millisecond */
};

/* Spent on routes, before an index that did not fit is tried again. */
#define RETRY_AFTER (10 * SECOND)

static int64_t time_to_earn(const terrain_slot *slot, size_t routes) {
    const int64_t cost = mazed_terrain_index_cost(slot->terrain, routes);
    if (cost == 0)
        return NEVER;
    if (!index_may_fit(&slot->index, routes))
        return MZ_MAX(RETRY_AFTER, cost);
    /* The basic index keeps local questions local, and is cheap beside an upload. */
    const grid_version *owner = slot->owner;
    if (routes == BASIC_INDEX && owner->is_upload &&
        mazed_grid_size(&owner->decoded.grid) >= MZ_THRESHOLD(LARGE_GRID))
        return 1;
    return cost / SHARE_TO_EARN + 1;
}

/* A modest index is no step on the way to a full one, so it is only for when that does not fit. */
static size_t second_best(const index_record *record) {
    return index_may_fit(record, FULL_INDEX) ? BASIC_INDEX : MODEST_INDEX;
}

size_t index_earned(terrain_slot *slot) {
    const size_t choices[] = {FULL_INDEX, second_best(&slot->index), BASIC_INDEX};
    for (size_t i = 0; i < MZ_COUNT(choices); i++)
        if (slot->index.spent >= time_to_earn(slot, choices[i]))
            return choices[i];
    return 0;
}

mazed_status index_build(terrain_slot *slot, mazed_workspace *workspace, size_t routes) {
    index_record *record = &slot->index;
    assert(record->is_claimed);
    /* The basic index tells whether some routes repay a dear part. A full one does it better. */
    mazed_status status = MAZED_OK;
    if (routes != FULL_INDEX)
        status = mazed_terrain_index(workspace, slot->terrain, BASIC_INDEX);
    if (status == MAZED_OK && mazed_terrain_index_cost(slot->terrain, routes) > 0) {
        do
            status = mazed_terrain_index(workspace, slot->terrain, routes);
        while (status == MAZED_NO_MEMORY && terrains_drop_one(slot->owner->terrains));
        if (status == MAZED_OK)
            terrains_note_index(slot);
    }
    if (status == MAZED_NO_MEMORY) {
        record->too_many = routes;
        record->spent = 0;
    } else if (status == MAZED_OK && !index_may_fit(record, routes)) {
        record->too_many = 0;
    }
    return status;
}

void index_unclaim(terrain_slot *slot) {
    index_record *record = &slot->index;
    if (record->is_begun && slot->owner->kept) {
        const int64_t lesser =
            MZ_MIN(time_to_earn(slot, BASIC_INDEX), time_to_earn(slot, second_best(record)));
        record->due = MZ_MIN(lesser, time_to_earn(slot, FULL_INDEX));
        if (record->due == NEVER)
            record->spent = 0;
    }
    record->is_claimed = false;
}

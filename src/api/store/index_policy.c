/*
 * A posted grid is indexed for a batch with enough long routes. A kept grid is indexed for its
 * first route, unless it is so large that this would hold up a route which is short and quick.
 */
#include "api/store/index_policy.h"

#include <stdlib.h>

enum {
    SLOW_TO_INDEX = 4 << 20,       /* cells, which take some tenths of a second */
    SLOW_SEARCH = 5 * MILLISECOND, /* many times what a search near its entry takes */
    /* After memory was short: until other requests have surely ended, or, if it was not for them,
     * until the grid's other terrains may have gone. */
    SECONDS_WHEN_BUSY = 60,
    SECONDS_WHEN_FULL = 3600,
};

double routes_worth(const mazed_grid *grid, const mazed_paths_query *wanted) {
    const mazed_journey *journey = &wanted->journey;
    if (wanted->order != MAZED_ANY_ORDER || journey->exits.cells.count == 0)
        return 0;
    /* With its detours, a search covers a square about four times as wide as its span. */
    const mazed_cell exit = journey->exits.cells.items[0];
    const double side =
        4.0 * (abs(exit.row - journey->entry.row) + abs(exit.col - journey->entry.col) + 8);
    return MZ_MIN(side * side / (double)mazed_grid_size(grid), 1);
}

/* Whether the caller is now the one to build. After a try that ran out, only with twice the time.
 */
static bool claim(terrain_cache *cache, index_record *record, int64_t allowance) {
    pthread_mutex_lock(&cache->lock);
    const bool claimed = !record->building && !record->built && allowance > 2 * record->too_short &&
                         mazed_now() >= record->retry_after;
    record->building |= claimed;
    pthread_mutex_unlock(&cache->lock);
    return claimed;
}

static void note_outcome(terrain_cache *cache, index_record *record, int64_t allowance,
                         mazed_status status) {
    pthread_mutex_lock(&cache->lock);
    record->building = false;
    record->built = status == MAZED_OK;
    if (status == MAZED_TIME_LIMIT)
        record->too_short = MZ_MAX(record->too_short, allowance);
    else if (status == MAZED_NO_MEMORY)
        record->retry_after =
            mazed_now() +
            (last_refusal_was_final() ? SECONDS_WHEN_FULL : SECONDS_WHEN_BUSY) * SECOND;
    pthread_mutex_unlock(&cache->lock);
}

/* The index gets half of the time left, so that the search can still do without it. */
static void build_index(call *asked, size_t routes) {
    mazed_workspace *workspace = &asked->pad->workspace;
    terrain_cache *cache = &asked->version->terrains;
    index_record *record = &asked->lease.slot->index;
    const int64_t deadline = mz_deadline(workspace);
    const int64_t time_left =
        asked->hurried ? (int64_t)asked->time_limit_ms * MILLISECOND : deadline - mazed_now();
    const int64_t allowance = time_left / 2;
    if (!claim(cache, record, allowance))
        return;
    if (asked->hurried) {
        note_outcome(cache, record, 0, MZ_DEFERRED);
        mz_throw(MZ_DEFERRED);
    }
    mz_move_deadline(workspace, deadline - allowance);
    const mazed_status status = mazed_terrain_index(workspace, asked->lease.terrain, routes);
    mz_move_deadline(workspace, deadline);
    note_outcome(cache, record, mz_is_cancelled(workspace) ? 0 : allowance, status);
}

void index_if_it_pays(call *asked, double routes) {
    if (!asked->lease.slot || routes == 0 || asked->on_trial)
        return;
    if (!asked->version->kept) {
        if (routes >= MAZED_ROUTES_WORTH_AN_INDEX)
            build_index(asked, (size_t)routes);
    } else if (routes >= 1 || asked->lease.slot->index.slow ||
               mazed_grid_size(asked->grid) <= MZ_THRESHOLD(SLOW_TO_INDEX)) {
        build_index(asked, SIZE_MAX);
    }
}

void index_note_search(const call *asked, int64_t nanoseconds) {
    if (asked->lease.slot && nanoseconds > SLOW_SEARCH)
        asked->lease.slot->index.slow = true;
}

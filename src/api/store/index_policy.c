#include "api/store/index_policy.h"

#include <stdlib.h>

enum {
    FEWEST_CELLS = 128, /* a smaller grid is searched in a microsecond, and its index dwarfs it */
    EXITS_SAMPLED = 64,
    ROUTES_FOR_A_COPY = 4, /* of an index that cannot be shared */
    /* Routes that have cost so many times their index show that no worker is ever idle for long. */
    OVERDUE = 10,
};

double routes_worth(const mazed_grid *grid, const mazed_paths_query *wanted) {
    const mazed_journey *journey = &wanted->journey;
    const mazed_cells exits = journey->exits.cells;
    if (wanted->order != MAZED_ANY_ORDER || mazed_grid_size(grid) < MZ_THRESHOLD(FEWEST_CELLS))
        return 0;
    if (exits.count == 0)
        return journey->exits.doors;
    const size_t samples = MZ_MIN(exits.count, EXITS_SAMPLED);
    double sum = 0;
    double least = 1;
    for (size_t i = 0; i < samples; i++) {
        const mazed_cell exit = exits.items[i * exits.count / samples];
        const int span = abs(exit.row - journey->entry.row) + abs(exit.col - journey->entry.col);
        /* With its detours, a search covers a square about four times as wide as its span. */
        const double side = 4 * (MZ_MAX(span - wanted->within, 0) + 8);
        const double worth = MZ_MIN(side * side / (double)mazed_grid_size(grid), 1);
        sum += worth;
        least = MZ_MIN(least, worth);
    }
    return journey->max_paths < exits.count ? least * (double)journey->max_paths
                                            : sum / (double)samples * (double)exits.count;
}

/*
 * Without an index, one pass over the grid answers a query, however many exits it has. The dear
 * part takes about as many passes as the root of its routes: they are kept to half the queries.
 */
double routes_repaid(double worth, size_t queries) {
    const double passes = (double)queries / 2;
    return MZ_MIN(worth, MZ_MAX(passes * passes, BASIC_INDEX));
}

/* An index gets half of the time left, so that the search can still do without it. */
static int64_t allowance_of(const call *asked) {
    return asked->hurried ? (int64_t)asked->time_limit_ms * MILLISECOND / 2
                          : (mz_deadline(&asked->pad->workspace) - mazed_now()) / 2;
}

static void derive(call *asked, terrain_kin kin, size_t routes) {
    mazed_workspace *workspace = &asked->pad->workspace;
    terrain_slot *heir = asked->lease.slot;
    const int64_t deadline = mz_deadline(workspace);
    if (!asked->hurried)
        mz_move_deadline(workspace, deadline - allowance_of(asked));
    /* All later versions of a branch gain by it, however few routes this one has. */
    if (kin.is_forebear)
        routes = MZ_MAX(routes, ROUTES_FOR_A_COPY);
    heir->index.spent = kin.slot->index.spent;
    heir->index.too_many = kin.slot->index.too_many;
    const int64_t built_at = kin.slot->index.built_at;
    if (mazed_terrain_derive_index(workspace, heir->terrain, kin.slot->terrain, routes,
                                   kin.is_taken) == MAZED_OK)
        heir->index.built_at = built_at;
    mz_move_deadline(workspace, deadline);
}

/* Returns false if a worker must do it: a slice of time might end with the index lost. */
static bool inherit(call *asked, size_t routes) {
    const terrain_kin kin = terrains_borrow_kin(asked->lease.slot, !asked->hurried);
    if (kin.slot && !asked->hurried)
        derive(asked, kin, routes);
    if (kin.slot)
        terrains_return(kin.slot);
    if (kin.slot && asked->hurried)
        return false;
    terrains_succeed(asked->lease.slot);
    return true;
}

void index_begin(call *asked, terrain_slot *original, double routes) {
    terrain_slot *slot = asked->lease.slot;
    if (!index_claim(&slot->index))
        return;
    if (!slot->index.is_begun && original && original->index.built_at)
        derive(asked, (terrain_kin){.slot = original}, (size_t)routes);
    const bool is_begun =
        slot->index.is_begun || !slot->owner->kept || inherit(asked, (size_t)routes);
    slot->index.is_begun = is_begun;
    index_unclaim(slot);
    mz_require(is_begun, MZ_DEFERRED);
}

/* The index that a request builds for a kept grid when no other thread will; 0 for none. */
static size_t overdue_index(const call *asked) {
    const terrain_slot *slot = asked->lease.slot;
    if (!slot->owner->kept)
        return 0;
    if (!asked->pad->crew)
        return FULL_INDEX;
    if (!index_is_due(&slot->index))
        return 0;
    const int64_t cost = mazed_terrain_index_cost(slot->terrain, MODEST_INDEX);
    return slot->index.spent / OVERDUE > MZ_MAX(cost, MILLISECOND) ? MODEST_INDEX : 0;
}

void index_if_it_pays(call *asked, double expected_routes) {
    terrain_slot *slot = asked->lease.slot;
    index_record *record = &slot->index;
    const size_t overdue = overdue_index(asked);
    const size_t routes = MZ_MAX((size_t)expected_routes, overdue);
    if (routes < BASIC_INDEX || asked->on_trial || !record->is_begun || record->is_claimed ||
        !index_may_fit(record, routes) || mazed_terrain_index_cost(slot->terrain, routes) == 0)
        return;
    /* After a try that ran out, only with twice the time. */
    const int64_t allowance = allowance_of(asked);
    if (allowance <= 2 * record->too_short)
        return;
    mz_require(!asked->hurried, MZ_DEFERRED);
    if (!index_claim(record))
        return;
    mazed_workspace *workspace = &asked->pad->workspace;
    const int64_t deadline = mz_deadline(workspace);
    mz_move_deadline(workspace, deadline - allowance);
    if (index_build(slot, workspace, routes) == MAZED_TIME_LIMIT && !mz_is_cancelled(workspace))
        record->too_short = allowance;
    mz_move_deadline(workspace, deadline);
    index_unclaim(slot);
}

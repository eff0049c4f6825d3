/* A route found with every price at the least is the cheapest of all if it meets no dearer cell. */
#include "search/engines.h"

#include "search/sidestep.h"

/* Lists the dearer cells that a route meets, up to one more than a few. */
static mazed_cells dear_cells_on(const mz_query *query, const mz_route *route,
                                 mazed_cell room[MZ_FEW + 1]) {
    const mazed_terrain *terrain = query->terrain;
    mazed_cell at = query->journey.entry;
    size_t count = 0;
    for (size_t i = 0; i < route->count; i++) {
        const mazed_leg leg = route->items[i];
        for (int step = 0; step < leg.steps && count <= MZ_FEW; step++) {
            at = mazed_advance(at, leg.direction, 1);
            if (MZ_UNLIKELY(mz_price_at(terrain, at) != terrain->prices.least))
                room[count++] = at;
        }
        mz_spend(query->workspace, leg.steps);
    }
    return (mazed_cells){room, count};
}

/* Whether an arrival's route is on even ground, or can be moved onto it at the same length. */
static bool keep_to_even_ground(const mz_task *task, mz_arrival *arrival, mz_route *traced) {
    const mz_query *query = task->query;
    const mazed_cell entry = query->journey.entry;
    mazed_cell room[MZ_FEW + 1];
    const mazed_cells dear = dear_cells_on(query, mz_route_of(task, arrival, traced), room);
    if (dear.count == 0 || dear.count > MZ_FEW || task->retrace || !(task->traits & MZ_FREE_TURNS))
        return dear.count == 0;
    const mz_obstacles mud = {.workspace = query->workspace,
                              .moves = &query->terrain->moves,
                              .blocked = mz_sorted_cells(query->arena, dear),
                              .exempt = mz_cell_key(entry)};
    return mz_sidestep(&mud, entry, &arrival->route) &&
           mz_keeps_clear(&query->obstacles, entry, &arrival->route) &&
           dear_cells_on(query, &arrival->route, room).count == 0;
}

bool mz_run_even_ground(mz_task *task) {
    const unsigned traits = task->traits;
    task->traits ^= MZ_MOSTLY_EVEN | MZ_UNIFORM;
    bool answered = mz_run_engine_for(task, MZ_UNIFORM);
    task->traits = traits;
    mz_route traced = {0};
    for (size_t i = 0; answered && i < task->arrivals.count; i++)
        answered = keep_to_even_ground(task, &task->arrivals.items[i], &traced);
    return answered;
}

/* A route found with every price at the least is the cheapest of all if it meets no dearer cell. */
#include "search/engines.h"

static bool is_on_even_ground(const mz_query *query, const mz_route *route) {
    const mz_prices prices = query->terrain->prices;
    const ptrdiff_t cols = prices.codes.cols;
    size_t at = mz_index_in(mz_whole(&prices.codes), query->journey.entry);
    for (size_t i = 0; i < route->count; i++) {
        const mazed_leg leg = route->items[i];
        const ptrdiff_t offset =
            mazed_row_step(leg.direction) * cols + mazed_col_step(leg.direction);
        bool even = true;
        for (int step = 0; step < leg.steps; step++)
            even &= prices.by_code[mazed_grid_code(&prices.codes, at += (size_t)offset)] ==
                    prices.least;
        mz_spend(query->workspace, leg.steps);
        if (!even)
            return false;
    }
    return true;
}

static bool all_are_on_even_ground(const mz_task *task) {
    mz_route traced = {0};
    for (size_t i = 0; i < task->arrivals.count; i++)
        if (!is_on_even_ground(task->query, mz_route_of(task, &task->arrivals.items[i], &traced)))
            return false;
    return true;
}

bool mz_run_even_ground(mz_task *task) {
    const unsigned traits = task->traits;
    task->traits ^= MZ_MOSTLY_EVEN | MZ_UNIFORM;
    const bool answered = mz_run_engine_for(task, MZ_UNIFORM) && all_are_on_even_ground(task);
    task->traits = traits;
    return answered;
}

#include "search/delivery.h"

#include "search/centring.h"

#include <stdlib.h>

/* Valid until the next. */
static mz_route route_to(mz_delivery *delivery, const mz_arrival *arrival) {
    const mz_task *task = delivery->task;
    const mz_route route = *mz_route_of(task, arrival, &delivery->traced);
    /* Routes on even ground are straight enough as they come, and turns that cost are few. */
    const unsigned even = MZ_SQUARE | MZ_LOCAL | MZ_UNIFORM | MZ_OCTILE;
    const unsigned free_order = MZ_CHEAPEST | MZ_FREE_TURNS;
    if ((task->traits & free_order) != free_order || (task->traits & even) == even)
        return route;
    const bool is_taut =
        !task->retrace && mz_has(&task->query->terrain->moves, MZ_SQUARE | MZ_LOCAL);
    return mz_straighten(task->query, route, is_taut, &delivery->straightening);
}

static double cost_of(const mz_query *query, const mz_route *route) {
    return mazed_round_cost(mz_route_ticks(query->terrain, query->journey.entry, route) /
                            MZ_STRAIGHT);
}

static void measure_in_tree(mz_delivery *delivery, mz_arrival *arrival) {
    const mz_task *task = delivery->task;
    const mz_milestone way =
        mz_measure_way(task->query->workspace, task->tree, &delivery->milestones, arrival->state);
    arrival->steps = way.steps;
    if (arrival->cost < 0)
        arrival->cost = mazed_round_cost(way.ticks / MZ_STRAIGHT);
}

void mz_drop_dear_arrivals(mz_delivery *delivery) {
    const mazed_journey *journey = &delivery->task->query->journey;
    mz_arrivals *arrivals = &delivery->task->arrivals;
    if (!journey->has_max_cost)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < arrivals->count; i++) {
        assert(arrivals->items[i].cost >= 0);
        if (arrivals->items[i].cost <= journey->max_cost)
            arrivals->items[kept++] = arrivals->items[i];
    }
    arrivals->count = kept;
}

void mz_centre_arrivals(mz_delivery *delivery) {
    mz_task *task = delivery->task;
    mz_query *query = task->query;
    const mz_moves *moves = &query->terrain->moves;
    const mz_plane open =
        mz_standing_room(query->arena, &query->obstacles, mz_all_of(&moves->lattice));
    const size_t count = MZ_MIN(task->arrivals.count, query->journey.max_paths);
    for (size_t i = 0; i < count; i++) {
        mz_arrival *arrival = &task->arrivals.items[i];
        mz_route route = route_to(delivery, arrival);
        route.items = mz_alloc_copy(query->arena, route.items, route.count, sizeof *route.items);
        route.capacity = route.count;
        mz_centre_route(query->workspace, &open, mz_direction_count(moves), moves->corners,
                        query->journey.entry, &route);
        arrival->route = route;
        arrival->steps = 0;
        arrival->cost = cost_of(query, &route);
    }
    task->retrace = NULL;
    task->tree = NULL;
    if (count > 1)
        qsort(task->arrivals.items, count, sizeof(mz_arrival), mz_compare_arrivals);
}

static void describe(mz_delivery *delivery, mz_arrival *arrival, mazed_path *path) {
    const mz_task *task = delivery->task;
    mz_query *query = task->query;
    const bool needs_legs = !query->journey.skip_legs || task->options->smooth;
    if (!needs_legs && task->tree) {
        measure_in_tree(delivery, arrival);
    } else if (needs_legs || !arrival->steps) {
        const mz_route route = route_to(delivery, arrival);
        path->legs = route.items;
        path->leg_count = route.count;
        arrival->steps = mz_route_steps(&route);
        arrival->cost = arrival->cost < 0 ? cost_of(query, &route) : arrival->cost;
    }
    path->steps = arrival->steps;
    path->cost = arrival->cost;
    if (task->options->smooth)
        path->smoothed = mz_smooth(&query->obstacles, path, &delivery->smoothing);
}

void mz_deliver_arrivals(mz_delivery *delivery) {
    const mz_arrivals arrivals = delivery->task->arrivals;
    mz_query *query = delivery->task->query;
    for (size_t i = 0; i < arrivals.count; i++) {
        mazed_path path = {.entry = query->journey.entry,
                           .exit = arrivals.items[i].exit,
                           .end = arrivals.items[i].end,
                           .partial = delivery->partial,
                           .terrain = query->terrain};
        if (query->delivered < query->journey.max_paths)
            describe(delivery, &arrivals.items[i], &path);
        if (!mz_deliver(query, &path))
            return;
    }
}

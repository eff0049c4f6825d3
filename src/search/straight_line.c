/* On even ground with nothing in the way, a shortest route has two legs and needs no search. */
#include "search/engines.h"

static bool find_route(mz_task *task, mazed_cell end, mz_route *route) {
    const mz_moves *moves = &task->query->terrain->moves;
    mazed_cell at = task->query->journey.entry;
    mazed_leg legs[2];
    mz_legs_between(at, end, mz_direction_count(moves), legs);
    for (int i = 0; i < 2; i++) {
        if (!mz_can_walk(&moves->open, moves->corners, at, legs[i]))
            return false;
        mz_route_add(task->query->arena, route, legs[i].direction, legs[i].steps);
        at = mazed_advance(at, legs[i].direction, legs[i].steps);
    }
    return true;
}

bool mz_run_straight_line(mz_task *task) {
    return mz_route_one_by_one(task, find_route);
}

/* Steps in a direction for as long as each step comes nearer to the end. */
static void approach(mz_query *query, mazed_cell *at, int direction, mazed_cell end,
                     mz_route *route) {
    const mz_moves *moves = &query->terrain->moves;
    double left = mz_unhindered_ticks(moves, *at, mz_rect_at(end));
    for (mazed_cell next; mz_try_step(&query->obstacles, *at, direction, &next); *at = next) {
        const double then = mz_unhindered_ticks(moves, next, mz_rect_at(end));
        if (then >= left)
            return;
        left = then;
        mz_route_add(query->arena, route, direction, 1);
        mz_spend(query->workspace, 4);
    }
}

/* Every step is as long as any other, so a route on which each comes nearer is a shortest. */
bool mz_run_hex_line(mz_task *task) {
    mz_query *query = task->query;
    const mz_moves *moves = &query->terrain->moves;
    if (mz_has(moves, MZ_SQUARE) || moves->board.links.count)
        return false;
    const mazed_cell end = task->goals.cells.items[0];
    mz_route route = {0};
    for (mazed_cell at = query->journey.entry; !mz_same_cell(at, end);) {
        const mazed_cell before = at;
        for (unsigned left = moves->directions; left; left &= left - 1)
            approach(query, &at, mz_lowest_bit(left), end, &route);
        if (mz_same_cell(at, before))
            return false;
    }
    mz_arrive_by_route(task, end, route);
    return true;
}

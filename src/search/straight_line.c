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

#include "search/sidestep.h"

/* Steps by which a leg is moved aside. Most obstacles are single cells. */
static const int shifts[] = {1, 2, 3, 4, 6, 10, 16};

static bool can_take(const mz_obstacles *obstacles, mazed_cell at, mazed_leg *legs, size_t count) {
    if (!mz_keeps_clear(obstacles, at, &(mz_route){legs, count, count}))
        return false;
    for (size_t i = 0; i < count; at = mazed_advance(at, legs[i].direction, legs[i].steps), i++) {
        mz_spend(obstacles->workspace, legs[i].steps);
        if (!mz_can_walk(&obstacles->moves->open, obstacles->moves->corners, at, legs[i]))
            return false;
    }
    return true;
}

/* Moves some steps of one of two legs to the far side of the other, which so shifts sideways. */
static bool reorder(const mz_obstacles *obstacles, mazed_cell at, mazed_leg first, mazed_leg second,
                    mazed_leg legs[3]) {
    for (size_t i = 0; i < MZ_COUNT(shifts); i++) {
        for (int moved = 0; moved < 2; moved++) {
            const mazed_leg split = moved ? first : second;
            const int ahead = moved ? split.steps - shifts[i] : shifts[i];
            if (shifts[i] > split.steps)
                continue;
            legs[0] = (mazed_leg){(uint16_t)ahead, split.direction};
            legs[1] = moved ? second : first;
            legs[2] = (mazed_leg){(uint16_t)(split.steps - ahead), split.direction};
            if (can_take(obstacles, at, legs, 3))
                return true;
        }
    }
    return false;
}

bool mz_sidestep(const mz_obstacles *obstacles, mazed_cell start, mz_route *route) {
    mz_arena *arena = &obstacles->workspace->arena;
    assert(mz_has(obstacles->moves, MZ_PLAIN));
    mz_route clear = {0};
    for (size_t i = 0; i < route->count; i++) {
        mazed_leg legs[3] = {route->items[i]};
        if (!mz_keeps_clear(obstacles, start, &(mz_route){legs, 1, 1})) {
            const mazed_leg leg = route->items[i];
            if (i + 1 < route->count && reorder(obstacles, start, leg, route->items[i + 1], legs)) {
                i++;
            } else {
                if (clear.count == 0)
                    return false;
                const mazed_leg before = clear.items[--clear.count];
                start = mazed_advance(start, before.direction, -before.steps);
                if (!reorder(obstacles, start, before, leg, legs))
                    return false;
            }
        }
        for (size_t k = 0; k < MZ_COUNT(legs); k++) {
            if (legs[k].steps)
                mz_route_add(arena, &clear, legs[k].direction, legs[k].steps);
            start = mazed_advance(start, legs[k].direction, legs[k].steps);
        }
    }
    *route = clear;
    return true;
}

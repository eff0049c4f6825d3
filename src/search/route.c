#include "search/route.h"

#include "grid/cost.h"

void mz_route_reverse(mz_route *route) {
    for (size_t low = 0, high = route->count; low + 1 < high; low++, high--) {
        const mazed_leg leg = route->items[low];
        route->items[low] = route->items[high - 1];
        route->items[high - 1] = leg;
    }
}

bool mz_route_directly(mz_arena *arena, const mazed_terrain *terrain, mazed_cell from,
                       mazed_cell to, mz_route *route) {
    mazed_leg legs[2];
    mz_legs_between(from, to, mz_direction_count(terrain), legs);
    if (!mz_can_walk(&terrain->open, terrain->rules.corners, from, legs[0]) ||
        !mz_can_walk(&terrain->open, terrain->rules.corners,
                     mazed_advance(from, legs[0].direction, legs[0].steps), legs[1]))
        return false;
    for (int i = 0; i < 2; i++)
        mz_route_add(arena, route, legs[i].direction, legs[i].steps);
    return true;
}

uint32_t mz_route_steps(const mz_route *route) {
    uint32_t steps = 0;
    for (size_t i = 0; i < route->count; i++)
        steps += route->items[i].steps;
    return steps;
}

double mz_route_ticks(const mazed_terrain *terrain, mazed_cell start, const mz_route *route) {
    if (mz_is_uniform(terrain)) {
        uint32_t diagonal = 0;
        for (size_t i = 0; i < route->count; i++)
            diagonal += mz_is_diagonal(route->items[i].direction) ? route->items[i].steps : 0;
        const uint32_t straight = mz_route_steps(route) - diagonal;
        return (straight * MZ_STRAIGHT + diagonal * MZ_DIAGONAL) * terrain->min_price;
    }
    double ticks = 0;
    for (size_t i = 0; i < route->count; i++) {
        const mazed_leg leg = route->items[i];
        for (int step = 0; step < leg.steps; step++) {
            start = mazed_advance(start, leg.direction, 1);
            ticks += mz_price_at(terrain, start) * mz_step_ticks(leg.direction);
        }
    }
    return ticks;
}

#include "search/route.h"

#include <stdlib.h>

void mz_route_reverse(mz_route *route) {
    for (size_t low = 0, high = route->count; low + 1 < high; low++, high--) {
        const mazed_leg leg = route->items[low];
        route->items[low] = route->items[high - 1];
        route->items[high - 1] = leg;
    }
}

uint32_t mz_route_steps(const mz_route *route) {
    uint32_t steps = 0;
    for (size_t i = 0; i < route->count; i++)
        steps += route->items[i].steps;
    return steps;
}

double mz_even_ticks(const mazed_terrain *terrain, const mz_route *route) {
    uint32_t diagonal = 0;
    for (size_t i = 0; i < route->count; i++)
        diagonal += mz_is_diagonal(route->items[i].direction) ? route->items[i].steps : 0;
    const uint32_t straight = mz_route_steps(route) - diagonal;
    return (straight * MZ_STRAIGHT + diagonal * terrain->moves.diagonal_ticks) *
           terrain->prices.least;
}

double mz_route_ticks(const mazed_terrain *terrain, mazed_cell start, const mz_route *route) {
    const mz_moves *moves = &terrain->moves;
    if (mz_has(moves, MZ_UNIFORM | MZ_LOCAL))
        return mz_even_ticks(terrain, route);
    double ticks = 0;
    for (size_t i = 0; i < route->count; i++) {
        const mazed_leg leg = route->items[i];
        for (int step = 0; step < leg.steps; step++) {
            start = mz_follow(moves, start, leg.direction);
            ticks += mz_move_ticks(terrain, leg.direction, start);
        }
    }
    return ticks;
}

static bool is_clear_between(const mz_obstacles *obstacles, mazed_cell a, mazed_cell b) {
    return mz_is_clear(obstacles, mz_bounds_of((mazed_cells){(mazed_cell[]){a, b}, 2}));
}

bool mz_keeps_clear(const mz_obstacles *obstacles, mazed_cell start, const mz_route *route) {
    assert(mz_has(obstacles->moves, MZ_SQUARE | MZ_LOCAL));
    for (size_t i = 0; obstacles->blocked.count && i < route->count; i++) {
        const mazed_leg leg = route->items[i];
        const mazed_cell end = mazed_advance(start, leg.direction, leg.steps);
        if (!is_clear_between(obstacles, start, end))
            for (int step = 0; step < leg.steps; step++)
                if (!is_clear_between(obstacles, mazed_advance(start, leg.direction, step),
                                      mazed_advance(start, leg.direction, step + 1)))
                    return false;
        start = end;
    }
    return true;
}

void mazed_path_cells(const mazed_path *path, mazed_cell *cells) {
    const mz_moves *moves = &path->terrain->moves;
    const mazed_leg *leg = path->legs;
    mazed_cell at = cells[0] = path->entry;
    /* One loop over all steps: legs in a maze are too short and uneven for a loop each. */
    for (size_t step = 0, leg_start = 0; step < path->steps;) {
        at = cells[++step] = mz_follow(moves, at, leg->direction);
        const size_t turns = step - leg_start == leg->steps;
        leg_start += (step - leg_start) & -turns;
        leg += turns;
    }
}

size_t mz_list_waypoints(const mazed_path *path, mazed_cell *cells, bool *leaps) {
    const mz_moves *moves = &path->terrain->moves;
    mazed_cell at = cells[0] = path->entry;
    size_t count = 1;
    for (size_t i = 0; i < path->leg_count; i++) {
        const mazed_leg leg = path->legs[i];
        if (mz_has(moves, MZ_SQUARE | MZ_LOCAL)) {
            at = cells[count++] = mazed_advance(at, leg.direction, leg.steps);
            continue;
        }
        for (int step = 1; step <= leg.steps; step++) {
            const mazed_cell from = at;
            at = mz_follow(moves, from, leg.direction);
            const bool leap = mz_is_link(leg.direction) || abs(at.row - from.row) > 1 ||
                              abs(at.col - from.col) > 1;
            if (leap && !mz_same_cell(from, cells[count - 1]))
                cells[count++] = from;
            if (leap && leaps)
                leaps[count] = true;
            if (leap || step == leg.steps)
                cells[count++] = at;
        }
    }
    return count;
}

size_t mazed_path_waypoints(const mazed_path *path, mazed_cell *cells) {
    return mz_list_waypoints(path, cells, NULL);
}

size_t mz_farthest_shortcut(size_t from, size_t last, bool is_start,
                            bool (*can_skip)(void *context, size_t from, size_t to),
                            void *context) {
    /* A detour's turns may hide an end that is in plain sight. */
    if (is_start && last > from + 1 && can_skip(context, from, last))
        return last;
    size_t seen = from + 1;
    size_t hidden = last + 1;
    while (seen + 1 < hidden) {
        const size_t next = hidden > last ? MZ_MIN(2 * seen - from, last) : (seen + hidden) / 2;
        if (can_skip(context, from, next))
            seen = next;
        else
            hidden = next;
    }
    return seen;
}

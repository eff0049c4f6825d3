/*
 * From each kept point, the farthest turn in sight is found by doubling and then halving the
 * number of legs skipped, so a path of n steps takes about n log n.
 */
#include "search/smooth.h"

#include "grid/moves.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    mazed_workspace *workspace;
    mz_obstacles *obstacles;
    const mazed_cell *turns;
    const mazed_leg *legs;
    double max_price; /* that the line now tried may cross */
} smoother;

static double cheapest_skipped(const smoother *smooth, size_t from, size_t to) {
    const mazed_terrain *terrain = smooth->obstacles->terrain;
    if (mz_is_uniform(terrain))
        return terrain->min_price;
    double cheapest = INFINITY;
    for (size_t i = from; i < to; i++) {
        const mazed_leg leg = smooth->legs[i];
        for (int step = i == from; step < leg.steps; step++) {
            const mazed_cell cell = mazed_advance(smooth->turns[i], leg.direction, step);
            cheapest = MZ_MIN(cheapest, mz_price_at(terrain, cell));
        }
        mz_spend(smooth->workspace, leg.steps);
    }
    return cheapest;
}

static bool can_stand(const smoother *smooth, int row, int col) {
    return mz_can_stand(smooth->obstacles, mz_cell(row, col));
}

/* Walks every cell that the line between the centres passes through. */
static bool is_in_sight(const smoother *smooth, mazed_cell from, mazed_cell to) {
    const mazed_terrain *terrain = smooth->obstacles->terrain;
    const int rows = abs(to.row - from.row);
    const int cols = abs(to.col - from.col);
    const int down = to.row > from.row ? 1 : -1;
    const int right = to.col > from.col ? 1 : -1;
    mz_spend(smooth->workspace, (size_t)rows + (size_t)cols);
    /* Above zero, the line meets the next column before the next row; at zero, a corner. */
    for (int lead = cols - rows, row = from.row, col = from.col;;) {
        if (lead == 0 &&
            !mz_corner_allows(terrain->rules.corners, can_stand(smooth, row + down, col),
                              can_stand(smooth, row, col + right)))
            return false;
        const bool across = lead >= 0;
        const bool along = lead <= 0;
        col += across ? right : 0;
        row += along ? down : 0;
        lead += (along ? 2 * cols : 0) - (across ? 2 * rows : 0);
        if (row == to.row && col == to.col)
            return true;
        if (!can_stand(smooth, row, col) ||
            (!mz_is_uniform(terrain) &&
             mz_price_at(terrain, mz_cell(row, col)) > smooth->max_price))
            return false;
    }
}

static bool can_skip(smoother *smooth, size_t from, size_t to) {
    smooth->max_price = cheapest_skipped(smooth, from, to);
    return is_in_sight(smooth, smooth->turns[from], smooth->turns[to]);
}

static size_t farthest_in_sight(smoother *smooth, size_t from, size_t last) {
    size_t seen = from + 1;
    size_t hidden = last + 1;
    while (seen + 1 < hidden) {
        const size_t next = hidden > last ? MZ_MIN(2 * seen - from, last) : (seen + hidden) / 2;
        if (can_skip(smooth, from, next))
            seen = next;
        else
            hidden = next;
    }
    return seen;
}

void mz_smooth(mazed_workspace *workspace, mz_obstacles *obstacles, mazed_cell start,
               const mz_route *route, mz_cell_list *points) {
    const size_t last = route->count;
    points->count = 0;
    MZ_RESERVE(&workspace->arena, *points, last + 1);
    mazed_cell *turns = points->items;
    turns[0] = start;
    for (size_t i = 0; i < last; i++)
        turns[i + 1] = mazed_advance(turns[i], route->items[i].direction, route->items[i].steps);

    smoother smooth = {workspace, obstacles, turns, route->items, 0};
    points->count = 1;
    for (size_t at = 0; at < last;) {
        /* A detour's turns may hide an end that is in plain sight. */
        at = at == 0 && last > 1 && can_skip(&smooth, 0, last)
                 ? last
                 : farthest_in_sight(&smooth, at, last);
        turns[points->count++] = turns[at];
    }
}

#include "search/smooth.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    mz_obstacles *obstacles;
    const mazed_terrain *terrain;
    const mazed_cell *turns;
    double max_price; /* that the line now tried may cross */
} smoother;

static double cheapest_skipped(const smoother *smooth, size_t from, size_t to) {
    if (mz_is_uniform(smooth->terrain))
        return smooth->terrain->prices.least;
    double cheapest = INFINITY;
    for (size_t i = from; i < to; i++) {
        const mazed_cell start = smooth->turns[i];
        const mazed_cell end = smooth->turns[i + 1];
        const int steps = MZ_MAX(abs(end.row - start.row), abs(end.col - start.col));
        for (int step = i == from; step < steps; step++) {
            const mazed_cell cell = mz_cell(start.row + step * MZ_COMPARE(end.row, start.row),
                                            start.col + step * MZ_COMPARE(end.col, start.col));
            cheapest = MZ_MIN(cheapest, mz_price_at(smooth->terrain, cell));
        }
        mz_spend(smooth->obstacles->workspace, (size_t)steps);
    }
    return cheapest;
}

/* A line through the very corner of four cells needs the gates on both sides of it open. */
static bool may_pass_corner(const smoother *smooth, mazed_cell from, int vertical, int horizontal) {
    const mz_moves *moves = smooth->obstacles->moves;
    const mazed_cell below = mazed_advance(from, vertical, 1);
    const mazed_cell beside = mazed_advance(from, horizontal, 1);
    return mz_corner_allows(moves->corners, mz_can_stand(smooth->obstacles, below),
                            mz_can_stand(smooth->obstacles, beside)) &&
           mz_is_gate_open(moves, from, mz_diagonal_between(vertical, horizontal)) &&
           mz_is_gate_open(moves, below, horizontal) && mz_is_gate_open(moves, beside, vertical);
}

static bool may_cross(const smoother *smooth, mazed_cell cell) {
    const mz_moves *moves = smooth->obstacles->moves;
    return mz_can_stand(smooth->obstacles, cell) && !mz_is_terminal(moves, cell) &&
           (mz_is_uniform(smooth->terrain) ||
            mz_price_at(smooth->terrain, cell) <= smooth->max_price);
}

/* Walks every cell that the line between the centres passes through. */
static bool is_in_sight(const smoother *smooth, mazed_cell at, mazed_cell to) {
    const mz_moves *moves = smooth->obstacles->moves;
    const int rows = abs(to.row - at.row);
    const int cols = abs(to.col - at.col);
    const int vertical = to.row > at.row ? MAZED_DOWN : MAZED_UP;
    const int horizontal = to.col > at.col ? MAZED_RIGHT : MAZED_LEFT;
    mz_spend(smooth->obstacles->workspace, (size_t)rows + (size_t)cols);
    /* Above zero, the line meets the next column before the next row; at zero, a corner. */
    for (int lead = cols - rows; rows + cols > 0;) {
        const bool across = lead >= 0;
        const bool along = lead <= 0;
        if ((across && !mz_is_gate_open(moves, at, horizontal)) ||
            (along && !mz_is_gate_open(moves, at, vertical)) ||
            (lead == 0 && !may_pass_corner(smooth, at, vertical, horizontal)))
            return false;
        at = mazed_advance(mazed_advance(at, horizontal, across), vertical, along);
        lead += (along ? 2 * cols : 0) - (across ? 2 * rows : 0);
        if (mz_same_cell(at, to))
            return true;
        if (!may_cross(smooth, at))
            return false;
    }
    return false;
}

static bool can_skip(void *context, size_t from, size_t to) {
    smoother *smooth = context;
    smooth->max_price = cheapest_skipped(smooth, from, to);
    return is_in_sight(smooth, smooth->turns[from], smooth->turns[to]);
}

mazed_cells mz_smooth(mz_obstacles *obstacles, const mazed_path *path, mz_smoothing *room) {
    mz_arena *arena = &obstacles->workspace->arena;
    const size_t most = 1 + (mz_has(obstacles->moves, MZ_LOCAL) ? path->leg_count : path->steps);
    MZ_RESERVE(arena, room->points, most);
    MZ_RESERVE(arena, room->leaps, most);
    mazed_cell *turns = room->points.items;
    bool *leaps = memset(room->leaps.items, false, most);
    const size_t last = mz_list_waypoints(path, turns, leaps) - 1;

    smoother smooth = {obstacles, path->terrain, turns, 0};
    size_t count = 1;
    for (size_t at = 0, end = 0; at < last;) {
        const bool is_start = at >= end;
        for (end = MZ_MAX(at, end); end < last && !leaps[end + 1];)
            end++;
        at = at == end ? at + 1 : mz_farthest_shortcut(at, end, is_start, can_skip, &smooth);
        turns[count++] = turns[at];
    }
    return (mazed_cells){turns, count};
}

#include "search/obstacles.h"

/* The first blocked cell at or after a place, row by row. */
static size_t first_from(mazed_cells cells, int row, int col) {
    const uint64_t key = (uint64_t)row << 16 | (uint64_t)col;
    size_t low = 0;
    for (size_t high = cells.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (mz_cell_key(cells.items[middle]) < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The first blocked cell in the rectangle from index `i` on, or the count. */
static size_t next_within(const mz_obstacles *obstacles, mazed_rect rect, size_t i) {
    const mazed_cells blocked = obstacles->blocked;
    while (i < blocked.count && blocked.items[i].row < rect.top + rect.rows) {
        const mazed_cell cell = blocked.items[i];
        if (cell.row < rect.top || cell.col < rect.left)
            i = first_from(blocked, MZ_MAX(cell.row, rect.top), rect.left);
        else if (cell.col >= rect.left + rect.cols)
            i = first_from(blocked, cell.row + 1, rect.left);
        else if (mz_cell_key(cell) == obstacles->exempt)
            i++;
        else
            return i;
    }
    return blocked.count;
}

/* The cells that the walker covers when it stands anywhere in a rectangle. */
static mazed_rect footprint(const mz_obstacles *obstacles, mazed_rect rect) {
    const mazed_terrain *terrain = obstacles->terrain;
    const int extra = MZ_MIN(terrain->rules.agent_size - 1, MAZED_MAX_SIDE);
    rect.rows = MZ_MIN(rect.rows + extra, terrain->grid.rows - rect.top);
    rect.cols = MZ_MIN(rect.cols + extra, terrain->grid.cols - rect.left);
    return rect;
}

/* A binary search for each row of the walker that has a blocked cell. */
static size_t lookup_cost(const mz_obstacles *obstacles) {
    return 8 * MZ_MIN((size_t)obstacles->terrain->rules.agent_size, obstacles->blocked.count);
}

static bool is_clear_between(const mz_obstacles *obstacles, mazed_cell a, mazed_cell b) {
    mz_spend(obstacles->workspace, lookup_cost(obstacles));
    const mazed_rect rect = mz_bounds_of((mazed_cells){(mazed_cell[]){a, b}, 2});
    return next_within(obstacles, footprint(obstacles, rect), 0) == obstacles->blocked.count;
}

bool mz_can_stand(mz_obstacles *obstacles, mazed_cell cell) {
    const mazed_terrain *terrain = obstacles->terrain;
    if (obstacles->blocked.count == 0 || !mz_is_open(terrain, cell))
        return mz_is_open(terrain, cell);
    if (!obstacles->room.bits && obstacles->asking_cost > mazed_grid_size(&terrain->grid) / 16)
        obstacles->room =
            mz_standing_room(&obstacles->workspace->arena, obstacles, mz_whole(&terrain->grid));
    if (obstacles->room.bits)
        return mz_plane_get(&obstacles->room, cell.row, cell.col);
    obstacles->asking_cost += lookup_cost(obstacles);
    return is_clear_between(obstacles, cell, cell);
}

mz_obstacles mz_obstacles_of(mazed_workspace *workspace, const mazed_terrain *terrain,
                             mazed_cells blocked, const mazed_cell *entry) {
    mz_validate_cells(&terrain->grid, blocked);
    mz_validate_cells(&terrain->grid, (mazed_cells){entry, entry != NULL});
    mz_obstacles obstacles = {.workspace = workspace,
                              .terrain = terrain,
                              .blocked = mz_sorted_cells(&workspace->arena, blocked),
                              .exempt = entry ? mz_cell_key(*entry) : UINT32_MAX};
    mz_require(!entry || mz_can_stand(&obstacles, *entry), MAZED_ENTRY_BLOCKED);
    return obstacles;
}

bool mz_keeps_clear(const mz_obstacles *obstacles, mazed_cell start, const mz_route *route) {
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

mz_plane mz_standing_room(mz_arena *arena, const mz_obstacles *obstacles, mazed_rect rect) {
    const mazed_terrain *terrain = obstacles->terrain;
    const mazed_rect covered = footprint(obstacles, rect);
    size_t i = next_within(obstacles, covered, 0);
    const bool untouched = i == obstacles->blocked.count;
    if (untouched && mz_area(rect) == mazed_grid_size(&terrain->grid))
        return terrain->open;
    const mz_plane room = mz_plane_crop(arena, &terrain->open, rect);
    if (untouched)
        return room;

    mz_plane clear = mz_plane_new(arena, covered.rows, covered.cols);
    mz_plane_invert(&clear);
    for (; i < obstacles->blocked.count; i = next_within(obstacles, covered, i + 1)) {
        const mazed_cell cell = obstacles->blocked.items[i];
        mz_plane_clear(&clear, cell.row - rect.top, cell.col - rect.left);
    }
    mz_fit_square(&clear, terrain->rules.agent_size);
    for (int row = 0; row < room.rows; row++)
        for (int word = 0; word < room.words; word++)
            mz_plane_row(&room, row)[word] &= mz_plane_row(&clear, row)[word];
    return room;
}

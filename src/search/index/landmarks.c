#include "search/index/landmarks.h"

#include <math.h>
#include <string.h>

enum { CACHE_LINE = 64 };

size_t mz_table_size(const mz_landmarks *landmarks, const mazed_grid *grid) {
    return (size_t)mz_pages_along(grid->rows) * mz_pages_along(grid->cols) * MZ_PAGE_NODES *
           (size_t)landmarks->lanes * sizeof *landmarks->table;
}

mz_landmarks *mz_landmarks_new(mazed_allocator allocator, const mz_landmarks *model,
                               const mazed_grid *grid) {
    const uint32_t across = mz_pages_along(grid->cols);
    const size_t size = sizeof *model + CACHE_LINE + mz_table_size(model, grid);
    mz_landmarks *landmarks = allocator.resize(allocator.context, NULL, 0, size);
    mz_require(landmarks, MAZED_NO_MEMORY);
    char *table = (char *)(landmarks + 1);
    *landmarks = (mz_landmarks){.holders = 1,
                                .allocator = allocator,
                                .size = size,
                                .count = model->count,
                                .lanes = model->lanes,
                                .unit = model->unit,
                                .shift = model->shift,
                                .flat_price = model->flat_price,
                                .directed = model->directed,
                                .pages_across = across,
                                .table = (void *)(table + -(uintptr_t)table % CACHE_LINE)};
    return landmarks;
}

void mz_landmarks_release(mz_landmarks *landmarks) {
    if (landmarks && atomic_fetch_sub(&landmarks->holders, 1) == 1)
        landmarks->allocator.resize(landmarks->allocator.context, landmarks, landmarks->size, 0);
}

mz_bearing mz_bearing_of(const mz_landmarks *landmarks, const mazed_terrain *terrain,
                         mazed_cells cells) {
    mz_bearing bearing = {.least_price = INFINITY};
    memset(bearing.low, 0xFF, sizeof bearing.low);
    for (size_t i = 0; i < cells.count; i++) {
        const uint16_t *lanes = mz_lanes_at(landmarks, cells.items[i]);
        for (int lane = 0; lane < landmarks->lanes; lane++) {
            bearing.low[lane] = MZ_MIN(bearing.low[lane], lanes[lane]);
            bearing.high[lane] = MZ_MAX(bearing.high[lane], lanes[lane]);
        }
        bearing.least_price = MZ_MIN(bearing.least_price, mz_price_at(terrain, cells.items[i]));
    }
    for (int lane = 0; landmarks->directed && lane < MZ_LANES; lane++) {
        bearing.high[lane] = MZ_FAR; /* the differences that say nothing come out as 0 */
        bearing.low[MZ_LANES + lane] = 0;
    }
    return bearing;
}

mz_graph *mz_two_way_graph(mazed_workspace *workspace, const mazed_terrain *terrain) {
    mz_arena *arena = &workspace->arena;
    mz_moves *moves = MZ_NEW(arena, mz_moves, 1);
    *moves = mz_moves_both_ways(arena, &terrain->moves);
    mz_obstacles *none = MZ_NEW(arena, mz_obstacles, 1);
    *none = (mz_obstacles){.workspace = workspace, .moves = moves};
    return mz_graph_new(none, &terrain->prices, (mazed_cells){0}, false);
}

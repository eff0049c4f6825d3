/* The landmarks' lanes at the corners alone, side by side, so that jumps find them in the cache. */
#include "search/index/index.h"

#include <string.h>

enum { NANOSECONDS_PER_CORNER = 10 };

static double cost(const mazed_terrain *terrain, const mz_index *index, size_t routes) {
    (void)terrain, (void)routes;
    if (index->corner_lanes || !index->jumps || index->hierarchy || !index->landmarks ||
        index->landmarks->flat_price == 0)
        return 0;
    return (double)index->jumps->corners.count * NANOSECONDS_PER_CORNER;
}

static void build(mz_indexing *job) {
    const mz_numbered *corners = &job->index.jumps->corners;
    const mazed_cells cells = mz_numbered_cells(&job->workspace->arena, corners);
    const size_t size = MZ_LANES * sizeof(uint16_t);
    /* Aligned, so that no corner's lanes lie across two cache lines. */
    char *room = mz_alloc(&job->terrain->index_arena, cells.count + 1, size);
    uint16_t *lanes = (uint16_t *)(room + -(uintptr_t)room % size);
    for (const mazed_cell *cell = cells.items; cell != MZ_END(cells); cell++)
        memcpy(lanes + (size_t)mz_number_at(corners, cell->row, cell->col) * MZ_LANES,
               mz_lanes_at(job->index.landmarks, *cell), size);
    job->index.corner_lanes = lanes;
    mz_publish_index(job);
}

const mz_index_part mz_corner_lanes_part = {.cost = cost, .build = build};

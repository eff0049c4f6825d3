/* Which cells are joined at all: a route between two that are not needs no search. */
#include "search/index/index.h"

static double cost(const mazed_terrain *terrain, const mz_index *index, size_t routes) {
    (void)routes;
    return index->components ? 0 : (double)mazed_grid_size(&terrain->grid) + 1000;
}

static void build(mz_indexing *job) {
    const mz_moves *moves = &job->terrain->moves;
    mz_arena *arena = &job->terrain->index_arena;
    const int neighbors = mz_has(moves, MZ_SQUARE) ? mz_direction_count(moves) : 4;
    const mz_runs components = mz_find_components(job->workspace, arena, &moves->open,
                                                  &moves->board, neighbors, moves->corners);
    job->index.components = mz_alloc_copy(arena, &components, 1, sizeof components);
    mz_publish_index(job);
}

const mz_index_part mz_components_part = {.cost = cost, .build = build};

/* The planes of jump point search for the whole grid, and a memory of where each jump leads. */
#include "search/index/index.h"

enum {
    MAX_REMEMBERED_CORNERS = 4 << 20, /* whose jumps take 450 MB */
    FILLED_AT_ONCE = 1 << 20, /* cells; a larger graph learns its jumps as routes need them */
};

static bool fills(const mazed_terrain *terrain, size_t routes) {
    return routes == SIZE_MAX && mazed_grid_size(&terrain->grid) <= MZ_THRESHOLD(FILLED_AT_ONCE);
}

static double cost(const mazed_terrain *terrain, const mz_index *index, size_t routes) {
    if (index->jumps_tried || !mz_suits_jumps(&terrain->moves))
        return 0;
    return (double)mazed_grid_size(&terrain->grid) * (fills(terrain, routes) ? 20 : 0.5) + 1000;
}

static void build(mz_indexing *job) {
    const mz_moves *moves = &job->terrain->moves;
    mz_arena *arena = &job->terrain->index_arena;
    mz_jump_graph graph = MZ_BEST(mz_jump_graph_of, arena, &moves->open, mz_direction_count(moves));
    const bool tiles_win =
        graph.neighbors == 4 && !mz_has(moves, MZ_CORRIDORS) && mz_is_cluttered(&graph);
    if (tiles_win || graph.corners.count > MAX_REMEMBERED_CORNERS) {
        mz_arena_release(arena, job->published);
    } else {
        /* An edited terrain may be gone again in a moment. */
        MZ_BEST(mz_remember_jumps, job->workspace, arena, &graph,
                !job->original && fills(job->terrain, job->routes));
        job->index.jumps = mz_alloc_copy(arena, &graph, 1, sizeof graph);
        job->index.islands = MZ_BEST(mz_count_islands, &graph);
    }
    job->index.jumps_tried = true;
    mz_publish_index(job);
}

const mz_index_part mz_jumps_part = {.cost = cost, .build = build};

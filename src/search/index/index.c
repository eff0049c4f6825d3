#include "search/index/index.h"

#include <math.h>

enum {
    MAX_REMEMBERED_CORNERS = 4 << 20,
    MIN_LANDMARKS = 3,
    FILLED_AT_ONCE = 1 << 20,  /* cells; a larger graph learns its jumps as routes need them */
    LANDMARK_CELLS = 16 << 20, /* searched for all landmarks together, at most */

    MIN_GUIDED_CORNERS = 32, /* fewer are searched through at once anyway */
    ROUTES_PER_LANDMARK = 3, /* that repay one, were every cell a corner */
};

typedef struct {
    mazed_workspace *workspace;
    mazed_terrain *terrain;
    size_t routes;
    mz_arena *arena;
    mz_index index;
    mz_mark published;
} indexing;

/* Each part is put to use as it is finished, and stays if a later one fails. */
static void publish(indexing *job) {
    const mz_index *copy = mz_alloc_copy(job->arena, &job->index, 1, sizeof job->index);
    job->published = mz_arena_mark(job->arena);
    atomic_store_explicit(&job->terrain->index, copy, memory_order_release);
}

static void add_components(indexing *job) {
    const mz_moves *moves = &job->terrain->moves;
    const int neighbors = mz_has(moves, MZ_SQUARE) ? mz_direction_count(moves) : 4;
    const mz_runs components = mz_find_components(job->workspace, job->arena, &moves->open,
                                                  &moves->board, neighbors, moves->corners);
    job->index.components = mz_alloc_copy(job->arena, &components, 1, sizeof components);
    publish(job);
}

static void add_graph(indexing *job) {
    mz_jump_graph graph = MZ_BEST(mz_jump_graph_of, job->arena, &job->terrain->moves.open,
                                  mz_direction_count(&job->terrain->moves));
    const bool tiles_win = graph.neighbors == 4 && !mz_has(&job->terrain->moves, MZ_CORRIDORS) &&
                           mz_is_cluttered(&graph);
    if (tiles_win || graph.corners.count > MAX_REMEMBERED_CORNERS)
        return;
    const bool fill =
        job->routes == SIZE_MAX && mazed_grid_size(&job->terrain->grid) <= FILLED_AT_ONCE;
    MZ_BEST(mz_remember_jumps, job->workspace, job->arena, &graph, fill);
    job->index.jumps = mz_alloc_copy(job->arena, &graph, 1, sizeof graph);
    publish(job);
}

/* The first cell of the component with the most runs. */
static mazed_cell mainland(mz_arena *scratch, const mz_runs *components) {
    uint32_t *sizes = MZ_ZEROED(scratch, uint32_t, components->group_count);
    uint32_t largest = 0;
    for (uint32_t run = 0; run < components->starts.count; run++)
        if (++sizes[components->groups[run]] > sizes[largest])
            largest = components->groups[run];
    uint32_t first = 0;
    while (components->groups[first] != largest)
        first++;
    return mz_numbered_cells(scratch, &components->starts).items[first];
}

/* A landmark costs a search over all cells, and saves an ever smaller part of each over corners. */
static void add_landmarks(indexing *job) {
    const double cells = (double)mazed_grid_size(&job->terrain->grid);
    const uint32_t corners = job->index.jumps->corners.count;
    const double repaid = (double)job->routes / ROUTES_PER_LANDMARK * corners / cells;
    const double useful = MZ_MIN(sqrt((double)job->routes) / 2, MZ_MAX_LANDMARKS);
    const int count = (int)MZ_MIN(MZ_MIN(repaid, useful), LANDMARK_CELLS / cells);
    if (count < MIN_LANDMARKS || corners < MIN_GUIDED_CORNERS)
        return;
    const mazed_cell start = mainland(&job->workspace->arena, job->index.components);
    job->index.landmarks = mz_place_landmarks(job->workspace, job->arena, job->terrain,
                                              job->index.jumps, start, count);
    publish(job);
}

static void build_index(void *context) {
    indexing *job = context;
    if (job->routes < MAZED_ROUTES_WORTH_AN_INDEX)
        return;
    if (!job->index.components)
        add_components(job);
    if (!job->index.jumps && mz_has(&job->terrain->moves, MZ_JUMPABLE))
        add_graph(job);
    if (job->index.jumps && !job->index.landmarks)
        add_landmarks(job);
}

mazed_status mazed_terrain_index(mazed_workspace *workspace, mazed_terrain *terrain,
                                 size_t expected_routes) {
    mz_arena *arena = &terrain->index_arena;
    indexing job = {workspace,           terrain, expected_routes, arena, *mz_index_of(terrain),
                    mz_arena_mark(arena)};
    const mazed_status status = mz_run_aside(workspace, build_index, &job);
    mz_arena_release(arena, job.published);
    mz_arena_trim(arena, 0);
    return status;
}

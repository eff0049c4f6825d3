#include "search/index.h"

enum {
    MAX_NODES = 3000000,
    MAX_ROUTES = 1000000,
    EFFORT_PER_CELL = 600,
    MAX_EFFORT = 1000000000,
};

typedef struct {
    mazed_workspace *workspace;
    mazed_terrain *terrain;
    size_t routes;
    mz_mark published;
} indexing;

static void publish(indexing *job, mz_index index) {
    mz_arena *arena = &job->terrain->index_arena;
    const mz_index *copy = mz_alloc_copy(arena, &index, 1, sizeof index);
    job->published = mz_arena_mark(arena);
    atomic_store_explicit(&job->terrain->index, copy, memory_order_release);
}

static void find_components(indexing *job) {
    const mazed_rules *rules = &job->terrain->rules;
    /* Only squeezing reaches a cell that straight steps cannot. */
    const mz_grouping grouping = {
        .members = job->terrain->open,
        .neighbors = rules->corners == MAZED_CORNERS_SQUEEZE ? rules->neighbors : 4};
    publish(job, (mz_index){.components = MZ_BEST(mz_group_runs)(
                                job->workspace, &job->terrain->index_arena, &grouping)});
}

static void build_graph(indexing *job) {
    mazed_terrain *terrain = job->terrain;
    mz_arena *arena = &terrain->index_arena;
    mz_graph *graph = MZ_NEW(arena, mz_graph, 1);
    if (!MZ_BEST(mz_find_corners)(arena, &terrain->open, mz_direction_count(terrain), MAX_NODES,
                                  graph))
        return;
    const size_t repaid = MZ_MIN(job->routes, MAX_ROUTES) * graph->corners.count * 2;
    const size_t affordable = MZ_MIN(mazed_grid_size(&terrain->grid) * EFFORT_PER_CELL, MAX_EFFORT);
    mz_contract(job->workspace, arena, graph, MZ_MIN(repaid, affordable));
    publish(job, (mz_index){mz_index_of(terrain)->components, graph});
}

static void build_index(void *context) {
    indexing *job = context;
    if (job->routes < MAZED_ROUTES_WORTH_AN_INDEX)
        return;
    if (!mz_index_of(job->terrain))
        find_components(job);
    if (!mz_index_of(job->terrain)->graph && mz_suits_corner_graph(job->terrain))
        build_graph(job);
}

mazed_status mazed_terrain_index(mazed_workspace *workspace, mazed_terrain *terrain,
                                 size_t expected_routes) {
    indexing job = {workspace, terrain, expected_routes, mz_arena_mark(&terrain->index_arena)};
    const mazed_status status = mz_run(workspace, build_index, &job);
    mz_arena_release(&terrain->index_arena, job.published);
    mz_arena_trim(&terrain->index_arena, 0);
    return status == MAZED_TOO_LARGE ? MAZED_OK : status;
}

#include "search/index/index.h"

static const mz_index_part *const parts[] = {&mz_components_part, &mz_jumps_part,
                                             &mz_hierarchy_part, &mz_landmarks_part,
                                             &mz_corner_lanes_part};

static void release_landmarks(mazed_terrain *terrain) {
    const mz_landmarks *last = NULL;
    for (const mz_index *index = terrain->index; index; index = index->earlier) {
        if (index->landmarks != last)
            mz_landmarks_release(index->landmarks);
        last = index->landmarks;
    }
}

void mz_publish_index(mz_indexing *job) {
    mazed_terrain *terrain = job->terrain;
    job->index.earlier = terrain->index;
    const mz_index *copy = mz_alloc_copy(&terrain->index_arena, &job->index, 1, sizeof job->index);
    job->published = mz_arena_mark(&terrain->index_arena);
    job->unfinished = NULL;
    terrain->release_index = release_landmarks;
    atomic_store_explicit(&terrain->index, copy, memory_order_release);
}

static void make_parts(void *context) {
    mz_indexing *job = context;
    const mz_mark mark = mz_arena_mark(&job->workspace->arena);
    for (size_t i = 0; i < MZ_COUNT(parts); i++) {
        if (job->original && parts[i]->derive)
            parts[i]->derive(job);
        else if (job->routes >= MAZED_ROUTES_WORTH_AN_INDEX &&
                 parts[i]->cost(job->terrain, &job->index, job->routes) > 0)
            parts[i]->build(job);
        mz_arena_release(&job->workspace->arena, mark);
    }
}

static mazed_status run(mz_indexing job) {
    mz_arena *arena = &job.terrain->index_arena;
    job.index = *mz_index_of(job.terrain);
    job.published = mz_arena_mark(arena);
    const mazed_status status = mz_run_aside(job.workspace, make_parts, &job);
    mz_landmarks_release(job.unfinished);
    mz_arena_release(arena, job.published);
    mz_arena_trim(arena, 0);
    return status;
}

mazed_status mazed_terrain_index(mazed_workspace *workspace, mazed_terrain *terrain,
                                 size_t expected_routes) {
    return run(
        (mz_indexing){.workspace = workspace, .terrain = terrain, .routes = expected_routes});
}

mazed_status mazed_terrain_derive_index(mazed_workspace *workspace, mazed_terrain *edited,
                                        mazed_terrain *original, size_t expected_routes,
                                        bool hand_over) {
    if (edited == original || edited->index)
        return MAZED_INVALID;
    return run((mz_indexing){.workspace = workspace,
                             .terrain = edited,
                             .routes = expected_routes,
                             .original = original,
                             .hands_over = hand_over});
}

int64_t mazed_terrain_index_cost(const mazed_terrain *terrain, size_t expected_routes) {
    double cost = 0;
    for (size_t i = 0; expected_routes >= MAZED_ROUTES_WORTH_AN_INDEX && i < MZ_COUNT(parts); i++)
        cost += parts[i]->cost(terrain, mz_index_of(terrain), expected_routes);
    return (int64_t)cost;
}

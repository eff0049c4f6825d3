#include "mazed/distances.h"

#include "grid/border.h"
#include "search/spread.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(MAZED_PATCH_SIDE == MZ_PAGE_SIDE, "a patch is a page of the graph");

typedef struct {
    mazed_workspace *workspace;
    const mazed_terrain *terrain;
    const mazed_distances_query *query;
    mazed_distances *result;
} distances_job;

mazed_distances_query mazed_default_distances(mazed_cell entry) {
    return (mazed_distances_query){.entry = entry, .max_cost = INFINITY};
}

static mazed_cells sources_of(const distances_job *job) {
    const mazed_distances_query *query = job->query;
    mz_arena *arena = &job->workspace->arena;
    if (!query->to_exits)
        return (mazed_cells){&query->entry, 1};
    if (query->exits.border || query->exits.doors) {
        mz_cell_list border = {0};
        mz_list_border(arena, &job->terrain->moves, mz_whole(&job->terrain->grid), &border);
        return (mazed_cells){border.items, border.count};
    }
    mz_validate_cells(&job->terrain->grid, query->exits.cells);
    return mz_sorted_cells(arena, query->exits.cells);
}

static void find_farthest(mazed_distances *result, const double *highest_by_patch) {
    double highest = 0;
    for (size_t i = 0; i < result->patch_count; i++)
        highest = MZ_MAX(highest, highest_by_patch[i]);
    const double nearly = highest / MZ_WRITTEN_APART;
    result->farthest_cost = mazed_round_cost(highest);
    result->farthest = mz_cell(UINT16_MAX, UINT16_MAX);
    for (size_t i = 0; i < result->patch_count; i++) {
        const mazed_patch *patch = &result->patches[i];
        for (int at = 0; highest_by_patch[i] >= nearly && at < MZ_PAGE_NODES; at++) {
            const double cost = patch->costs[at];
            if (cost < nearly || cost > highest || mazed_round_cost(cost) != result->farthest_cost)
                continue;
            const mazed_cell cell =
                mz_cell(patch->rect.top + at / MZ_PAGE_SIDE, patch->rect.left + at % MZ_PAGE_SIDE);
            if (mz_compare_cells(&cell, &result->farthest) < 0)
                result->farthest = cell;
            break;
        }
    }
}

static void list_patches(const distances_job *job, const mz_spread *found) {
    const mz_graph *graph = found->graph;
    mazed_distances *result = job->result;
    mazed_patch *patches = MZ_NEW(graph->arena, mazed_patch, graph->page_count);
    double *highest = MZ_NEW(graph->arena, double, graph->page_count);
    result->patches = patches;
    for (uint32_t place = 0; place < graph->page_places; place++) {
        if (!graph->directory[place])
            continue;
        const uint32_t page = graph->directory[place] - 1;
        highest[result->patch_count] = MZ_BEST(mz_tally_page, found, page, &result->reached);
        if (highest[result->patch_count] >= 0)
            patches[result->patch_count++] = (mazed_patch){
                mz_page_rect(graph, page), found->costs + (size_t)page * MZ_PAGE_NODES,
                job->query->flow ? MZ_BEST(mz_spell_page, found, page) : NULL};
        mz_spend(job->workspace, MZ_PAGE_NODES / 4);
    }
    if (result->reached)
        find_farthest(result, highest);
}

static mazed_rect bounds_of_patches(const mazed_distances *result) {
    const mazed_rect last = result->patches[result->patch_count - 1].rect;
    mazed_rect window = result->patches[0].rect;
    int right = 0;
    for (size_t i = 0; i < result->patch_count; i++) {
        window.left = MZ_MIN(window.left, result->patches[i].rect.left);
        right = MZ_MAX(right, result->patches[i].rect.left + result->patches[i].rect.cols);
    }
    return (mazed_rect){window.top, window.left, last.top + last.rows - window.top,
                        right - window.left};
}

static void copy_into_window(const distances_job *job) {
    mz_arena *arena = &job->workspace->arena;
    mazed_distances *result = job->result;
    const size_t area = mz_area(result->window);
    double *costs = MZ_NEW(arena, double, area);
    char *flow = job->query->flow ? memset(MZ_NEW(arena, char, area), '.', area) : NULL;
    for (size_t i = 0; result->reached < area && i < area; i++)
        costs[i] = INFINITY;
    for (const mazed_patch *patch = result->patches; patch < result->patches + result->patch_count;
         patch++) {
        const size_t cols = (size_t)patch->rect.cols;
        for (size_t row = 0; row < (size_t)patch->rect.rows; row++) {
            const uint32_t at =
                mz_index_in(result->window, mz_cell(patch->rect.top + (int)row, patch->rect.left));
            memcpy(costs + at, patch->costs + row * MZ_PAGE_SIDE, cols * sizeof *costs);
            if (flow)
                memcpy(flow + at, patch->flow + row * MZ_PAGE_SIDE, cols);
        }
        mz_spend(job->workspace, MZ_PAGE_NODES / 4);
    }
    result->costs = costs;
    result->flow = flow;
}

static void find_distances(void *context) {
    const distances_job *job = context;
    const mazed_distances_query *query = job->query;
    mz_require(query->max_cost >= 0 && (query->to_exits || !query->flow), MAZED_INVALID);
    const mz_obstacles obstacles =
        mz_obstacles_of(job->workspace, &job->terrain->moves, query->blocked,
                        query->to_exits ? NULL : &query->entry);
    const mazed_cells sources = sources_of(job);
    mz_spread found = {
        .graph = mz_graph_new(&obstacles, &job->terrain->prices, sources, query->to_exits),
        .max_cost = query->max_cost,
        .wants_marks = query->flow,
    };
    mz_run_spread_engine(&found);
    list_patches(job, &found);
    if (job->result->reached == 0)
        return;
    job->result->window = bounds_of_patches(job->result);
    if (!query->in_patches)
        copy_into_window(job);
}

mazed_status mazed_find_distances(mazed_workspace *workspace, const mazed_terrain *terrain,
                                  const mazed_distances_query *query, mazed_distances *result) {
    *result = (mazed_distances){0};
    return mz_run(workspace, find_distances, &(distances_job){workspace, terrain, query, result});
}

#include "mazed/regions.h"

#include "grid/geometry.h"
#include "grid/pack.h"
#include "regions/joining.h"
#include "regions/lines.h"
#include "regions/measure.h"

typedef struct {
    mazed_workspace *workspace;
    const mazed_grid *grid;
    const mazed_regions_query *query;
    mazed_regions_result *result;
} regions_job;

static bool has_several_members(const mazed_grid *grid, const bool *members) {
    int count = 0;
    for (uint32_t code = 0; code < grid->code_count && count < 2; code++)
        count += !members || members[code];
    return count > 1;
}

static mz_plane read_members(const regions_job *job) {
    const mazed_grid *grid = job->grid;
    const mazed_regions_query *query = job->query;
    mz_plane members = mz_plane_new(&job->workspace->arena, grid->rows, grid->cols);
    if (query->members)
        MZ_BEST(mz_pack_selected, job->workspace, grid, mz_whole(grid),
                (mz_selection){.members = query->members}, &members);
    else
        mz_plane_invert(&members);
    mz_cut_to_outline(&members, mz_whole(grid), &query->joining.board);
    const mazed_cells blocked = query->joining.blocked;
    for (size_t i = 0; i < blocked.count; i++)
        mz_plane_clear(&members, blocked.items[i].row, blocked.items[i].col);
    return members;
}

static void find_regions(void *context) {
    const regions_job *job = context;
    mazed_workspace *workspace = job->workspace;
    const mazed_regions_query *query = job->query;
    const mazed_joining *joining = &query->joining;
    mz_validate_joining(job->grid, joining, query->neighbors);
    mz_require(!query->min_line || joining->board.hex == MAZED_SQUARES, MAZED_INVALID);

    const bool by_code = !query->mixed && has_several_members(job->grid, query->members);
    mz_grouping grouping = mz_grouping_on(workspace, read_members(job), &joining->board,
                                          mz_connecting(query->neighbors, joining->cells_beside),
                                          by_code ? job->grid : NULL);
    const mz_plane *members = &grouping.members;
    mz_lines lines = {0};
    if (query->min_line)
        lines = mz_keep_lines(workspace, &grouping, query->min_line);
    mz_runs runs = MZ_BEST(mz_group_runs, workspace, &workspace->arena, &grouping);
    if (query->min_size > 1)
        MZ_BEST(mz_drop_small_groups, workspace, members, &runs, query->min_size);

    const uint32_t listed = (uint32_t)MZ_MIN(runs.group_count, query->max_regions);
    mazed_region *regions =
        MZ_BEST(mz_measure_groups, workspace, members, &runs, listed, query->max_runs);
    if (query->min_line)
        mz_list_lines(workspace, &lines, &grouping, query->min_line, &runs, regions, listed);
    *job->result = (mazed_regions_result){
        .count = runs.group_count,
        .regions = regions,
        .listed = listed,
        .labels = query->labels ? MZ_BEST(mz_label_cells, workspace, members, &runs) : NULL,
    };
}

mazed_status mazed_find_regions(mazed_workspace *workspace, const mazed_grid *grid,
                                const mazed_regions_query *query, mazed_regions_result *result) {
    *result = (mazed_regions_result){0};
    return mz_run(workspace, find_regions, &(regions_job){workspace, grid, query, result});
}

mazed_regions_query mazed_default_regions(void) {
    return (mazed_regions_query){.neighbors = 4, .min_size = 1, .max_regions = 1000};
}

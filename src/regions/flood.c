#include "mazed/regions.h"

#include "regions/fill.h"
#include "regions/flooded.h"
#include "regions/joining.h"
#include "regions/ordered_flood.h"

typedef struct {
    mazed_workspace *workspace;
    const mazed_grid *grid;
    const mazed_flood_query *query;
    mazed_flood_result *result;
} flood_job;

static void flood(void *context) {
    const flood_job *job = context;
    const mazed_flood_query *query = job->query;
    mz_validate_joining(job->grid, &query->joining, query->neighbors);
    mz_validate_cells(job->grid, (mazed_cells){&query->entry, 1});
    mz_validate_directions(query->directions);

    mz_sectors sectors = mz_sectors_new(job->workspace, job->grid, query);
    const mz_sector *home = mz_sector_at(&sectors, query->entry.row, query->entry.col);
    mz_require(mz_tiles_hold(home->members, query->entry), MAZED_ENTRY_BLOCKED);
    MZ_BEST(mz_fill, &sectors);
    MZ_BEST(mz_sum_up_flood, &sectors, job->result);
    if (query->order != MAZED_ANY_ORDER)
        mz_walk_region(job->workspace, job->grid, query, job->result);
}

mazed_status mazed_flood(mazed_workspace *workspace, const mazed_grid *grid,
                         const mazed_flood_query *query, mazed_flood_result *result) {
    *result = (mazed_flood_result){0};
    return mz_run(workspace, flood, &(flood_job){workspace, grid, query, result});
}

mazed_flood_query mazed_default_flood(mazed_cell entry) {
    return (mazed_flood_query){
        .entry = entry, .neighbors = 4, .directions = MAZED_DEFAULT_DIRECTIONS};
}

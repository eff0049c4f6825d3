#include "regions/ordered_flood.h"

#include "grid/pack.h"
#include "search/ordered_walk.h"

static mz_plane members_in(mazed_workspace *workspace, const mazed_grid *grid,
                           const mazed_flood_query *query, mazed_rect rect) {
    mz_plane members = mz_plane_new(&workspace->arena, rect.rows, rect.cols);
    MZ_BEST(mz_pack_selected, workspace, grid, rect,
            (mz_selection){query->members, mazed_grid_at(grid, query->entry)}, &members);
    mz_cut_to_outline(&members, rect, &query->joining.board);
    const mazed_cells blocked = query->joining.blocked;
    for (const mazed_cell *cell = blocked.items; cell < blocked.items + blocked.count; cell++)
        if (mz_contains(rect, *cell) && !mz_same_cell(*cell, query->entry))
            mz_plane_clear(&members, cell->row - rect.top, cell->col - rect.left);
    return members;
}

void mz_walk_region(mazed_workspace *workspace, const mazed_grid *grid,
                    const mazed_flood_query *query, mazed_flood_result *result) {
    const mazed_region *region = &result->region;
    mz_require(!query->max_trace || region->size <= query->max_trace, MAZED_TOO_LARGE);
    const mazed_rect bounds =
        mz_bounds_of((mazed_cells){(mazed_cell[]){region->top_left, region->bottom_right}, 2});
    mazed_rules rules = mazed_default_rules(NULL);
    rules.neighbors = query->neighbors;
    rules.corners = (mazed_corners)(MAZED_CORNERS_SQUEEZE - query->joining.cells_beside);
    rules.board = query->joining.board;
    const mz_moves moves = mz_moves_of(workspace, &workspace->arena, grid, &rules, bounds,
                                       members_in(workspace, grid, query, bounds));
    const mz_obstacles none = {.workspace = workspace, .moves = &moves};
    const mz_walk_log log = MZ_BEST(
        mz_walk, &(mz_walk_plan){
                     .graph = mz_graph_new(&none, NULL, (mazed_cells){&query->entry, 1}, false),
                     .order = query->order,
                     .directions = query->directions,
                     .max_trace = query->max_trace,
                 });
    assert(log.visits == region->size);
    result->trace = (mazed_trace){log.cells.items, log.parents.items, log.cells.count};
    result->waves = log.waves.items;
    result->wave_count = log.waves.count;
}

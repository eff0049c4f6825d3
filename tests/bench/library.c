/* WORK FILE ROWS COLS REPEATS: the best time in ms of a library call, with its terrain. */
#include "bench/raw_grid.h"
#include "mazed/mazed.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool discard_path(void *context, const mazed_path *path) {
    (void)context, (void)path;
    return true;
}

static mazed_status search(const char *work, mazed_workspace *workspace,
                           const mazed_terrain *terrain, mazed_cell far_corner) {
    if (strstr(work, "distances"))
        return mazed_find_distances(workspace, terrain,
                                    &(mazed_distances_query){.max_cost = INFINITY},
                                    &(mazed_distances){0});
    mazed_journey journey = mazed_default_journey((mazed_cell){0, 0});
    journey.exits = (mazed_exits){.cells = {&far_corner, 1}};
    const mazed_path_sink sink = {discard_path, NULL};
    mazed_paths_result result;
    if (strstr(work, "all"))
        return mazed_all_paths(
            workspace, terrain,
            &(mazed_all_paths_query){journey, strstr(work, "cheapest"), MAZED_ANY_LENGTH}, sink,
            &result);
    const mazed_paths_query query = {.journey = journey,
                                     .order = strstr(work, "dfs") ? MAZED_DFS : MAZED_ANY_ORDER};
    return mazed_find_paths(workspace, terrain, &query, sink, &result);
}

static mazed_status run(const char *work, mazed_workspace *workspace, const mazed_grid *grid) {
    const int neighbors = strchr(work, '8') ? 8 : 4;
    if (strstr(work, "flood")) {
        mazed_flood_query query = mazed_default_flood((mazed_cell){0, 0});
        query.neighbors = neighbors;
        return mazed_flood(workspace, grid, &query, &(mazed_flood_result){0});
    }
    if (strstr(work, "regions")) {
        mazed_regions_query query = mazed_default_regions();
        query.neighbors = neighbors;
        return mazed_find_regions(workspace, grid, &query, &(mazed_regions_result){0});
    }
    mazed_rules rules = mazed_default_rules((const double[256]){1});
    rules.neighbors = neighbors;
    mazed_terrain *terrain;
    mazed_status status =
        mazed_terrain_create(workspace, mazed_system_allocator(), grid, &rules, &terrain);
    if (status == MAZED_OK)
        status = search(work, workspace, terrain,
                        (mazed_cell){(uint16_t)(grid->rows - 1), (uint16_t)(grid->cols - 1)});
    mazed_terrain_destroy(terrain);
    return status;
}

int main(int argc, char **argv) {
    if (argc != 6)
        return EXIT_FAILURE;
    const mazed_grid grid = read_raw_grid(argv + 2);
    mazed_workspace *workspace = mazed_workspace_create(mazed_system_allocator());
    double best = INFINITY;
    for (int repeat = number_in(argv[5]); repeat > 0; repeat--) {
        const int64_t start = mazed_now();
        if (run(argv[1], workspace, &grid) != MAZED_OK)
            return EXIT_FAILURE;
        best = fmin(best, ms_since(start));
    }
    printf("%f\n", best);
    return EXIT_SUCCESS;
}

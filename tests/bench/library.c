/*
 * WORK FILE ROWS COLS REPEATS: the best time in ms of a library call, with its terrain. WORK holds
 * words for the call and its rules, such as "distances8 wrap".
 */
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
    if (strncmp(work, "all", 3) == 0)
        return mazed_all_paths(
            workspace, terrain,
            &(mazed_all_paths_query){journey, strstr(work, "cheapest"), MAZED_ANY_LENGTH}, sink,
            &result);
    const mazed_paths_query query = {.journey = journey,
                                     .order = strstr(work, "dfs") ? MAZED_DFS : MAZED_ANY_ORDER};
    return mazed_find_paths(workspace, terrain, &query, sink, &result);
}

/* `link` is where the board's one link is held. */
static mazed_board board_for(const char *work, const mazed_grid *grid, mazed_link *link) {
    static const uint8_t shut[256] = {0, 1 << MAZED_UP};
    *link = (mazed_link){{0, 0}, {0, (uint16_t)(grid->cols / 2)}, 1, true};
    return (mazed_board){
        .hex = strstr(work, "hex") ? MAZED_HEX_ODD_ROWS : MAZED_SQUARES,
        .wrap_x = strstr(work, "wrap"),
        .links = {link, strstr(work, "a link") != NULL},
        .thin_walls = {*grid, strstr(work, "thin walls") ? shut : NULL},
    };
}

static mazed_status run(const char *work, mazed_workspace *workspace, const mazed_grid *grid) {
    const int neighbors = strchr(work, '8') ? 8 : 4;
    mazed_link link;
    const mazed_board board = board_for(work, grid, &link);
    if (strstr(work, "flood")) {
        mazed_flood_query query = mazed_default_flood((mazed_cell){0, 0});
        query.neighbors = neighbors;
        query.joining.board = board;
        return mazed_flood(workspace, grid, &query, &(mazed_flood_result){0});
    }
    if (strstr(work, "regions")) {
        mazed_regions_query query = mazed_default_regions();
        query.neighbors = neighbors;
        query.joining.board = board;
        return mazed_find_regions(workspace, grid, &query, &(mazed_regions_result){0});
    }
    const double prices[256] = {1, board.thin_walls.shut ? 1 : 0};
    mazed_rules rules = mazed_default_rules(prices);
    rules.board = board;
    rules.radius = strstr(work, "radius") ? 0.9 : 0;
    rules.keep_away = strstr(work, "keep_away") ? (mazed_keep_away){3, 2} : (mazed_keep_away){0};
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

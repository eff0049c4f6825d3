#include "mazed/paths.h"

#include "search/network.h"

typedef struct {
    mz_trip trip;
    const mazed_all_paths_query *query;
} all_paths_job;

static void report_unreachable(const mz_network *network) {
    mz_cell_list reached = {0};
    for (size_t i = 0; i < network->exits.count; i++) {
        const mazed_cell exit = network->exits.items[i];
        if (network->kinds[mz_index_in(network->board->rect, exit)] & MZ_IS_REACHED)
            MZ_PUSH(network->board->arena, reached, exit);
    }
    mz_trip_report_unreachable(
        network->trip, mz_trip_missed(network->trip, (mazed_cells){reached.items, reached.count}));
}

static bool attempt(const mz_board *board, void *context) {
    all_paths_job *job = context;
    const uint32_t max_steps = job->query->max_steps;
    mz_network network;
    if (!mz_network_build(&network, &job->trip, board, max_steps > (uint32_t)board->window.margin))
        return false;
    if (job->query->cheapest_first)
        mz_list_cheapest(&network);
    else
        mz_backtrack_all(&network, max_steps);
    if (!job->trip.result->truncated && !job->trip.asked.exits.border &&
        max_steps == MAZED_ANY_LENGTH)
        report_unreachable(&network);
    return true;
}

static void find_all_paths(void *context) {
    all_paths_job *job = context;
    mz_require(!job->query->cheapest_first || job->query->max_steps == MAZED_ANY_LENGTH,
               MAZED_INVALID);
    mz_trip_begin(&job->trip, &job->query->journey);
    const mazed_exits exits = job->trip.asked.exits;
    size_t hopeless = 0;
    while (hopeless < exits.cells.count &&
           !mz_trip_may_reach(&job->trip, exits.cells.items[hopeless]))
        hopeless++;
    if (!exits.border && hopeless == exits.cells.count)
        mz_trip_report_unreachable(&job->trip, exits.cells);
    else
        mz_search_boards(job->trip.workspace, &job->trip.obstacles,
                          mz_bounds_of((mazed_cells){&job->trip.asked.entry, 1}), attempt, job);
}

mazed_status mazed_all_paths(mazed_workspace *workspace, const mazed_terrain *terrain,
                             const mazed_all_paths_query *query, mazed_path_sink sink,
                             mazed_paths_result *result) {
    *result = (mazed_paths_result){0};
    all_paths_job job = {
        .trip = {.workspace = workspace, .terrain = terrain, .sink = sink, .result = result},
        .query = query};
    return mz_run(workspace, find_all_paths, &job);
}

#include "mazed/paths.h"

#include "search/dijkstra.h"
#include "search/simple_paths.h"

enum {
    FIRST_SURVEY = 512,      /* nodes: enough for the first paths to an exit a dozen steps away */
    SURVEY_GROWTH = 8,       /* so all surveys before the last add a seventh */
    CELLS_PER_SURVEYED = 16, /* past that share, opening every page is cheaper than going on */
};

/* Keeps a survey's end off the round numbers that paths cost, where rounding could split ties. */
#define OFF_ROUND (1 - 1e-9)

typedef struct {
    mz_query query;
    const mazed_all_paths_query *options;
} all_paths_job;

/*
 * Opens the pages around the entry, about `budget` nodes of them. Returns the ticks from which a
 * path may need others: INFINITY when no path that is wanted does.
 */
static double survey(const all_paths_job *job, mz_graph *graph, size_t budget) {
    const mazed_journey *journey = &job->query.journey;
    if (budget * CELLS_PER_SURVEYED > mazed_grid_size(&job->query.terrain->grid)) {
        mz_open_all(graph);
        return INFINITY;
    }
    const bool in_steps = job->options->max_steps != MAZED_ANY_LENGTH;
    const mz_dijkstra_plan plan = {
        .graph = graph,
        .sources = {&journey->entry, 1},
        .in_steps = in_steps,
        .enough_ticks = mz_most_ticks(in_steps ? job->options->max_steps : journey->max_cost),
        .most_taken = budget};
    return MZ_BEST(mz_dijkstra, &plan).cut_from * OFF_ROUND;
}

static void enumerate(all_paths_job *job, mz_path_space *space) {
    mz_query *query = &job->query;
    const mz_mark mark = mz_arena_mark(query->arena);
    for (size_t budget = MZ_MAX(MZ_THRESHOLD(FIRST_SURVEY), 1);
         space->until_ticks < INFINITY && !query->result->truncated; budget *= SURVEY_GROWTH) {
        mz_arena_release(query->arena, mark);
        mz_graph *graph = mz_query_graph(query);
        const double complete_below = survey(job, graph, budget);
        if (job->options->cheapest_first) {
            space->from_ticks = space->until_ticks;
            space->until_ticks = complete_below;
            mz_confine_paths(space, graph);
            MZ_BEST(mz_list_cheapest, space);
        } else if (complete_below == INFINITY) {
            mz_confine_paths(space, graph);
            MZ_BEST(mz_backtrack_all, space, job->options->max_steps);
            return;
        }
    }
}

static void find_all_paths(void *context) {
    all_paths_job *job = context;
    mz_query *query = &job->query;
    const bool any_length = job->options->max_steps == MAZED_ANY_LENGTH;
    mz_require(any_length || !job->options->cheapest_first, MAZED_INVALID);
    mz_query_begin(query, &job->options->journey);
    const mz_goals goals = mz_goals_of(query, 0, false);
    const size_t listed = goals.border ? 0 : goals.count;
    mz_path_space space = {query, &goals, .reached = MZ_ZEROED(query->arena, bool, listed)};
    if (goals.count > 0)
        enumerate(job, &space);
    if (query->result->truncated || query->journey.exits.cells.count == 0 ||
        (!any_length && goals.count > 0))
        return;

    mz_cell_list reached = {0};
    for (size_t goal = 0; goal < listed; goal++)
        if (space.reached[goal])
            MZ_PUSH(query->arena, reached, goals.exits[goal]);
    mz_report_unreachable(query,
                          mz_missed_exits(query, (mazed_cells){reached.items, reached.count}));
}

mazed_status mazed_all_paths(mazed_workspace *workspace, const mazed_terrain *terrain,
                             const mazed_all_paths_query *query, mazed_path_sink sink,
                             mazed_paths_result *result) {
    *result = (mazed_paths_result){0};
    all_paths_job job = {
        {.workspace = workspace, .terrain = terrain, .sink = sink, .result = result}, query};
    return mz_run(workspace, find_all_paths, &job);
}

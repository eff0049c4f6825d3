#include "search/index/landmarks.h"

#include "grid/cost.h"
#include "search/dijkstra.h"

#include <math.h>

typedef struct {
    mz_landmarks landmarks;
    mz_bearings *bearings;
    mazed_cells cells; /* the open ones */
    uint16_t *nearest; /* for each, the distance to the nearest landmark so far */
    mazed_cell next;
} survey;

/* No two cells are farther apart than twice the farthest is from the first landmark. */
static void choose_unit(survey *job, const mz_costs *costs, int neighbors) {
    double farthest = MZ_STRAIGHT;
    for (size_t i = 0; i < job->cells.count; i++) {
        const double ticks = mz_ticks_at(costs, job->cells.items[i]);
        farthest = ticks < INFINITY && ticks > farthest ? ticks : farthest;
    }
    const double finest = ceil(2 * farthest / UINT16_MAX);
    const bool whole_steps = neighbors == 4 && finest <= MZ_STRAIGHT;
    job->landmarks.unit = (int64_t)(whole_steps ? MZ_STRAIGHT : finest);
    job->landmarks.rounding = whole_steps ? 0 : job->landmarks.unit + 1;
}

static void add_landmark(survey *job, const mz_obstacles *none, int number) {
    static const mz_prices unit_prices = {.least = 1, .most = 1, .least_paid = 1};
    mz_arena *scratch = &none->workspace->arena;
    const mz_mark mark = mz_arena_mark(scratch);
    const mazed_cells start = {&job->next, 1};
    const mz_dijkstra_plan plan = {.graph = mz_graph_new(none, &unit_prices, start, false),
                                   .sources = start,
                                   .enough_ticks = INFINITY};
    const mz_costs found = MZ_BEST(mz_dijkstra, &plan);
    const mz_costs *costs = &found;
    if (number == 0)
        choose_unit(job, costs, mz_direction_count(none->moves));
    const double unit = (double)job->landmarks.unit;
    uint16_t loneliest = 0;
    for (size_t i = 0; i < job->cells.count; i++) {
        const double ticks = mz_ticks_at(costs, job->cells.items[i]);
        const uint16_t distance = ticks < INFINITY ? (uint16_t)(ticks / unit) : 0;
        job->bearings[i].distances[number] = distance;
        job->nearest[i] = number == 0 ? distance : MZ_MIN(job->nearest[i], distance);
        if (job->nearest[i] > loneliest) {
            loneliest = job->nearest[i];
            job->next = job->cells.items[i];
        }
    }
    mz_arena_release(scratch, mark);
}

const mz_landmarks *mz_place_landmarks(mazed_workspace *workspace, mz_arena *arena,
                                       const mazed_terrain *terrain, const mz_jump_graph *graph,
                                       mazed_cell start, int count) {
    survey job = {.landmarks.open_cells = mz_number_by_rows(arena, terrain->moves.open),
                  .next = start};
    const size_t open_count = job.landmarks.open_cells.count;
    job.landmarks.by_open_cell = job.bearings = MZ_ZEROED(arena, mz_bearings, open_count);
    mz_bearings *by_corner = MZ_NEW(arena, mz_bearings, graph->corners.count);
    job.landmarks.by_corner = by_corner;
    job.nearest = MZ_NEW(&workspace->arena, uint16_t, open_count);
    job.cells = mz_numbered_cells(&workspace->arena, &job.landmarks.open_cells);

    const mz_obstacles none = {.workspace = workspace, .moves = &terrain->moves};
    for (int number = 0; number < count; number++)
        add_landmark(&job, &none, number);
    for (size_t i = 0; i < open_count; i++) {
        const mazed_cell cell = job.cells.items[i];
        if (mz_plane_get(&graph->corners.plane, cell.row, cell.col))
            by_corner[mz_number_at(&graph->corners, cell.row, cell.col)] = job.bearings[i];
    }
    return mz_alloc_copy(arena, &job.landmarks, 1, sizeof job.landmarks);
}

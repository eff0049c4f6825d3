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
    int count;
} survey;

/* No two cells are farther apart than twice the farthest is from the first landmark. */
static void choose_unit(survey *job, const mz_field *field, int neighbors) {
    double farthest = MZ_STRAIGHT;
    for (size_t i = 0; i < job->cells.count; i++) {
        const double ticks = field->ticks[mz_index_in(field->rect, job->cells.items[i])];
        farthest = ticks < INFINITY && ticks > farthest ? ticks : farthest;
    }
    const double finest = ceil(2 * farthest / UINT16_MAX);
    const bool whole_steps = neighbors == 4 && finest <= MZ_STRAIGHT;
    job->landmarks.unit = (int64_t)(whole_steps ? MZ_STRAIGHT : finest);
    job->landmarks.rounding = whole_steps ? 0 : job->landmarks.unit + 1;
}

static void add_landmark(survey *job, const mz_board *board, int number) {
    const mz_mark mark = mz_arena_mark(board->arena);
    const mz_field_plan plan = {
        .sources = {&job->next, 1}, .in_steps = true, .enough_ticks = INFINITY};
    const mz_field *field = MZ_BEST(mz_search_field, board, &plan, NULL);
    if (number == 0)
        choose_unit(job, field, mz_direction_count(board->terrain));
    const double unit = (double)job->landmarks.unit;
    uint16_t loneliest = 0;
    for (size_t i = 0; i < job->cells.count; i++) {
        const double ticks = field->ticks[mz_index_in(field->rect, job->cells.items[i])];
        const uint16_t distance = ticks < INFINITY ? (uint16_t)(ticks / unit) : 0;
        job->bearings[i].distances[number] = distance;
        job->nearest[i] = number == 0 ? distance : MZ_MIN(job->nearest[i], distance);
        if (job->nearest[i] > loneliest) {
            loneliest = job->nearest[i];
            job->next = job->cells.items[i];
        }
    }
    mz_arena_release(board->arena, mark);
}

static bool add_landmarks(const mz_board *board, void *context) {
    survey *job = context;
    for (int number = 0; number < job->count; number++)
        add_landmark(job, board, number);
    return true;
}

const mz_landmarks *mz_place_landmarks(mazed_workspace *workspace, mz_arena *arena,
                                       const mazed_terrain *terrain, const mz_jump_graph *graph,
                                       mazed_cell start, int count) {

    survey job = {.landmarks.open_cells = mz_number_by_rows(arena, terrain->open),
                  .next = start,
                  .count = count};
    const size_t open_count = job.landmarks.open_cells.count;
    job.landmarks.by_open_cell = job.bearings = MZ_ZEROED(arena, mz_bearings, open_count);
    mz_bearings *by_corner = MZ_NEW(arena, mz_bearings, graph->corners.count);
    job.landmarks.by_corner = by_corner;
    job.nearest = MZ_NEW(&workspace->arena, uint16_t, open_count);
    job.cells = mz_numbered_cells(&workspace->arena, &job.landmarks.open_cells);

    mz_search_boards(workspace, &(mz_obstacles){.terrain = terrain}, mz_whole(&terrain->grid),
                      add_landmarks, &job);
    for (size_t i = 0; i < open_count; i++) {
        const mazed_cell cell = job.cells.items[i];
        if (mz_plane_get(&graph->corners.plane, cell.row, cell.col))
            by_corner[mz_number_at(&graph->corners, cell.row, cell.col)] = job.bearings[i];
    }
    return mz_alloc_copy(arena, &job.landmarks, 1, sizeof job.landmarks);
}

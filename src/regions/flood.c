#include "mazed/regions.h"

#include "grid/geometry.h"
#include "grid/pack.h"
#include "regions/fill.h"
#include "regions/measure.h"
#include "regions/ordered_flood.h"

#include <string.h>

typedef struct {
    mazed_workspace *workspace;
    const mazed_grid *grid;
    const mazed_flood_query *query;
    mazed_flood_result *result;
} flood_job;

static bool touches(const mz_plane *plane, mazed_rect rect, mazed_cells cells) {
    for (size_t i = 0; i < cells.count; i++)
        if (mz_plane_get(plane, cells.items[i].row - rect.top, cells.items[i].col - rect.left))
            return true;
    return false;
}

/* The region as a plane over `*rect`. */
static mz_plane fill_region(const flood_job *job, mazed_rect *rect) {
    mz_arena *arena = &job->workspace->arena;
    const mazed_cell entry = job->query->entry;
    const mz_selection selection = {job->query->members, mazed_grid_at(job->grid, entry)};
    mz_require(!selection.members || selection.members[selection.only], MAZED_ENTRY_BLOCKED);

    const mz_mark mark = mz_arena_mark(arena);
    mz_window window = mz_window_around(job->grid, mz_bounds_of((mazed_cells){&entry, 1}));
    for (;; mz_window_grow(&window, job->grid)) {
        *rect = window.rect;
        mz_plane plane = mz_plane_new(arena, rect->rows, rect->cols);
        MZ_BEST(mz_pack_selected, job->workspace, job->grid, *rect, selection, &plane);
        MZ_BEST(mz_keep_connected, job->workspace, &plane, entry.row - rect->top,
                entry.col - rect->left, job->query->neighbors);
        if (!touches(&plane, *rect, mz_window_rim(arena, &window, job->grid)))
            return plane;
        mz_arena_release(arena, mark);
    }
}

static uint64_t reverse_bits_in_bytes(uint64_t word) {
    word = (word & 0x5555555555555555) << 1 | (word >> 1 & 0x5555555555555555);
    word = (word & 0x3333333333333333) << 2 | (word >> 2 & 0x3333333333333333);
    return (word & 0x0F0F0F0F0F0F0F0F) << 4 | (word >> 4 & 0x0F0F0F0F0F0F0F0F);
}

static const uint8_t *pack_mask(const flood_job *job, const mz_plane *plane, mazed_rect rect) {
    const size_t row_bytes = ((size_t)job->grid->cols + 7) / 8;
    /* A row's last store spills zeros into the next row, which is written later. */
    uint8_t *mask =
        MZ_ZEROED(&job->workspace->arena, uint8_t, row_bytes * (size_t)job->grid->rows + 8);
    for (int row = 0; row < rect.rows; row++) {
        uint8_t *out = mask + (size_t)(rect.top + row) * row_bytes + rect.left / 8;
        for (int col = -(rect.left % 8); col < rect.cols; col += 64, out += 8) {
            const uint64_t bits =
                reverse_bits_in_bytes(mz_bits_from(mz_plane_row(plane, row), col));
            memcpy(out, &bits, sizeof bits);
        }
    }
    return mask;
}

static void flood(void *context) {
    const flood_job *job = context;
    const mazed_flood_query *query = job->query;
    mz_validate_grid(job->grid);
    mz_validate_cells(job->grid, (mazed_cells){&query->entry, 1});
    mz_validate_directions(query->directions);
    mz_require(query->neighbors == 4 || query->neighbors == 8, MAZED_INVALID);

    mazed_rect rect;
    const mz_plane plane = fill_region(job, &rect);
    job->result->region = MZ_BEST(mz_measure_plane, job->workspace, &plane, rect, query->max_runs);
    if (query->mask)
        job->result->mask = pack_mask(job, &plane, rect);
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

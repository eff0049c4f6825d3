/* Stands in for parts of the library that are declared and not yet built. */
#include "base/workspace.h"
#include "mazed/mazed.h"

#include <math.h>

#define AWAITED __attribute__((weak))

AWAITED void mazed_path_cells(const mazed_path *path, mazed_cell *cells) {
    *cells = path->entry;
    for (size_t i = 0; i < path->leg_count; i++)
        for (int step = 0; step < path->legs[i].steps; step++, cells++)
            cells[1] = mazed_advance(cells[0], path->legs[i].direction, 1);
}

AWAITED size_t mazed_path_waypoints(const mazed_path *path, mazed_cell *cells) {
    cells[0] = path->entry;
    for (size_t i = 0; i < path->leg_count; i++)
        cells[i + 1] = mazed_advance(cells[i], path->legs[i].direction, path->legs[i].steps);
    return path->leg_count + 1;
}

AWAITED mazed_status mazed_find_doors(mazed_workspace *workspace, const mazed_terrain *terrain,
                                      mazed_doors *doors) {
    (void)workspace, (void)terrain;
    *doors = (mazed_doors){0};
    return MAZED_OK;
}

void awaited_patches(mz_arena *arena, const mazed_grid *grid, mazed_distances *found);
void awaited_patches(mz_arena *arena, const mazed_grid *grid, mazed_distances *found) {
    if (found->patches || !found->costs)
        return;
    const mazed_rect w = found->window;
    MZ_LIST(mazed_patch) all = {0};
    for (int top = w.top / 32 * 32; top < w.top + w.rows; top += 32) {
        for (int left = w.left / 32 * 32; left < w.left + w.cols; left += 32) {
            double *costs = MZ_NEW(arena, double, 1024);
            char *flow = MZ_NEW(arena, char, 1024);
            for (int i = 0; i < 1024; i++) {
                const int row = top + i / 32 - w.top;
                const int col = left + i % 32 - w.left;
                const bool in = row >= 0 && row < w.rows && col >= 0 && col < w.cols;
                costs[i] = in ? found->costs[row * w.cols + col] : INFINITY;
                flow[i] = in && found->flow ? found->flow[row * w.cols + col] : '.';
            }
            const mazed_rect rect = {top, left, MZ_MIN(32, grid->rows - top),
                                     MZ_MIN(32, grid->cols - left)};
            MZ_PUSH(arena, all, (mazed_patch){rect, costs, found->flow ? flow : NULL});
        }
    }
    found->patches = all.items;
    found->patch_count = all.count;
}

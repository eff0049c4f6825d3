/* FILE ROWS COLS RADIUS DISTANCE: the best time in ms of a clearance, and the cells it leaves. */
#include "grid/clearance.h"
#include "bench/raw_grid.h"
#include "grid/pack.h"
#include "grid/runs.h"

#include <math.h>
#include <stdio.h>

enum { REPEATS = 5 };

int main(int argc, char **argv) {
    if (argc != 6)
        return EXIT_FAILURE;
    mazed_grid grid = read_raw_grid(argv + 1);
    grid.code_count = 2;
    mazed_rules rules = mazed_default_rules((const double[]){1, 0});
    rules.radius = strtod(argv[4], NULL);
    rules.keep_away = (mazed_keep_away){strtod(argv[5], NULL), 1};
    mazed_workspace workspace = mz_empty_workspace(mazed_system_allocator());
    mz_arena kept = {.allocator = mazed_system_allocator()};
    double best = INFINITY;
    uint32_t left = 0;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        const int64_t start = mazed_now();
        mz_plane open = mz_plane_new(&kept, grid.rows, grid.cols);
        MZ_BEST(mz_pack_selected, &workspace, &grid, mz_whole(&grid), (mz_selection){0}, &open);
        mazed_grid codes = grid;
        const double *prices = rules.prices;
        mz_apply_clearance(&workspace, &kept, &rules, &open, &codes, &prices);
        best = fmin(best, ms_since(start));
        left = mz_number_by_rows(&kept, open).count;
        mz_arena_release(&kept, (mz_mark){0});
    }
    printf("%f %u\n", best, left);
    return EXIT_SUCCESS;
}

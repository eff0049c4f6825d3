#include "grid/window.h"

enum {
    FIRST_MARGIN = 12, /* keeps the first window within a word's width and a few tiles */
    MARGIN_GROWTH = 4, /* 16 times the area, so all failed attempts add a fifteenth */
    LARGEST_SHARE = 8, /* a window past this fraction of the grid might as well be all of it */
};

static void place(mz_window *window, const mazed_grid *grid) {
    const mazed_rect rect = mz_widened(window->core, window->margin, grid);
    window->whole = mz_area(rect) * LARGEST_SHARE > mazed_grid_size(grid);
    window->rect = window->whole ? mz_whole(grid) : rect;
}

mz_window mz_window_around(const mazed_grid *grid, mazed_rect core) {
    const int side = MZ_MAX(core.rows, core.cols);
    mz_window window = {.core = core, .margin = MZ_MAX(FIRST_MARGIN, side / 4)};
    place(&window, grid);
    return window;
}

void mz_search_outward(mz_arena *arena, const mazed_grid *grid, mazed_rect core,
                       bool (*attempt)(const mz_window *window, void *context), void *context) {
    const mz_mark mark = mz_arena_mark(arena);
    mz_window window = mz_window_around(grid, core);
    while (!attempt(&window, context)) {
        assert(!window.whole);
        mz_arena_release(arena, mark);
        window.margin *= MARGIN_GROWTH;
        place(&window, grid);
    }
}

mazed_cells mz_window_rim(mz_arena *arena, const mz_window *window, const mazed_grid *grid) {
    if (window->whole)
        return (mazed_cells){0};
    const mazed_rect rect = window->rect;
    const int bottom = rect.top + rect.rows - 1;
    const int right = rect.left + rect.cols - 1;
    mazed_cell *rim = MZ_NEW(arena, mazed_cell, 2 * (rect.rows + rect.cols));
    size_t count = 0;
    for (int col = rect.left; col <= right; col++) {
        if (rect.top > 0)
            rim[count++] = mz_cell(rect.top, col);
        if (bottom < grid->rows - 1)
            rim[count++] = mz_cell(bottom, col);
    }
    for (int row = rect.top; row <= bottom; row++) {
        if (rect.left > 0)
            rim[count++] = mz_cell(row, rect.left);
        if (right < grid->cols - 1)
            rim[count++] = mz_cell(row, right);
    }
    return (mazed_cells){rim, count};
}

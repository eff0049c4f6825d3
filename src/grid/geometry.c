#include "grid/geometry.h"

#include <stdlib.h>

void mz_validate_grid(const mazed_grid *grid) {
    mz_require(grid->rows >= 1 && grid->rows <= MAZED_MAX_SIDE && grid->cols >= 1 &&
                   grid->cols <= MAZED_MAX_SIDE && mazed_grid_size(grid) <= MAZED_MAX_CELLS &&
                   grid->codes && grid->code_count >= 1,
               MAZED_INVALID);
}

void mz_validate_cells(const mazed_grid *grid, mazed_cells cells) {
    for (size_t i = 0; i < cells.count; i++)
        mz_require(mz_contains(mz_whole(grid), cells.items[i]), MAZED_OUT_OF_BOUNDS);
}

void mz_validate_directions(mazed_directions directions) {
    unsigned seen = 0;
    for (int i = 0; i < 8; i++)
        seen |= 1U << MZ_MIN(directions.order[i], 8);
    mz_require(seen == 0xFF, MAZED_INVALID);
}

int mz_compare_cells(const void *a, const void *b) {
    return MZ_COMPARE(mz_cell_key(*(const mazed_cell *)a), mz_cell_key(*(const mazed_cell *)b));
}

mazed_cells mz_sorted_cells(mz_arena *arena, mazed_cells cells) {
    size_t ordered = 1;
    while (ordered < cells.count &&
           mz_cell_key(cells.items[ordered - 1]) < mz_cell_key(cells.items[ordered]))
        ordered++;
    if (ordered >= cells.count)
        return cells;

    mazed_cell *items = mz_alloc_copy(arena, cells.items, cells.count, sizeof *items);
    qsort(items, cells.count, sizeof *items, mz_compare_cells);
    size_t count = 1;
    for (size_t i = 1; i < cells.count; i++)
        if (!mz_same_cell(items[i], items[count - 1]))
            items[count++] = items[i];
    return (mazed_cells){items, count};
}

size_t mz_first_from(const void *items, size_t count, size_t item_size, uint32_t key) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (mz_cell_key(*(const mazed_cell *)((const char *)items + middle * item_size)) < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t mz_next_within(mazed_cells cells, mazed_rect rect, size_t i) {
    while (mz_area(rect) && i < cells.count && cells.items[i].row < rect.top + rect.rows) {
        const mazed_cell cell = cells.items[i];
        if (mz_contains(rect, cell))
            return i;
        const int row = MZ_MAX(cell.row + (cell.col >= rect.left), rect.top);
        i += mz_first_from(cells.items + i, cells.count - i, sizeof cell,
                           mz_cell_key(mz_cell(row, rect.left)));
    }
    return cells.count;
}

bool mz_is_among(mazed_cells cells, mazed_cell cell) {
    return mz_next_within(cells, mz_rect_at(cell), 0) < cells.count;
}

mazed_rect mz_bounds_of(mazed_cells cells) {
    mazed_cell low = cells.items[0];
    mazed_cell high = low;
    for (size_t i = 1; i < cells.count; i++) {
        const mazed_cell cell = cells.items[i];
        low = mz_cell(MZ_MIN(low.row, cell.row), MZ_MIN(low.col, cell.col));
        high = mz_cell(MZ_MAX(high.row, cell.row), MZ_MAX(high.col, cell.col));
    }
    return (mazed_rect){low.row, low.col, high.row - low.row + 1, high.col - low.col + 1};
}

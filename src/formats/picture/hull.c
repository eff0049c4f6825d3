#include "formats/picture/hull.h"

#include <stdlib.h>

typedef struct {
    int64_t row, reach;
} corner;

/* How far a span reaches to the left (`side` -1) or the right (1). */
static int64_t reach_of(mazed_span span, int side) {
    return side < 0 ? -span.first : span.end - 1;
}

static int64_t divide_down(int64_t dividend, int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0);
}

/* Andrew's monotone chain, down one side. Returns the number of corners. */
static size_t find_corners(const mazed_span *spans, int rows, int side, corner *corners) {
    size_t count = 0;
    for (int row = 0; row < rows; row++) {
        if (spans[row].first == spans[row].end)
            continue;
        const corner next = {row, reach_of(spans[row], side)};
        for (; count >= 2; count--) {
            const corner a = corners[count - 2];
            const corner b = corners[count - 1];
            if ((b.reach - a.reach) * (next.row - a.row) > (next.reach - a.reach) * (b.row - a.row))
                break;
        }
        corners[count++] = next;
    }
    return count;
}

static void widen_side(mazed_span *spans, int side, const corner *corners, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const corner a = corners[i - 1];
        const corner b = corners[i];
        for (int64_t row = a.row; row < b.row; row++) {
            const int64_t reach =
                a.reach + divide_down((b.reach - a.reach) * (row - a.row), b.row - a.row);
            if (side < 0)
                spans[row].first = (uint16_t)-reach;
            else
                spans[row].end = (uint16_t)(reach + 1);
        }
    }
}

hull hull_around(const surveyor *survey, mazed_span *spans) {
    const int rows = survey->grid->rows;
    const mz_mark mark = mz_arena_mark(survey->arena);
    corner *left = MZ_NEW(survey->arena, corner, rows);
    corner *right = MZ_NEW(survey->arena, corner, rows);
    const size_t left_count = find_corners(spans, rows, -1, left);
    const size_t right_count = find_corners(spans, rows, 1, right);
    assert(left_count > 0);
    widen_side(spans, -1, left, left_count);
    widen_side(spans, 1, right, right_count);

    piece bounds = {0, (int)left[0].row, survey->grid->cols, (int)left[left_count - 1].row, 0};
    for (int row = bounds.top; row <= bounds.bottom; row++) {
        bounds.size += (uint32_t)(spans[row].end - spans[row].first);
        bounds.left = MZ_MIN(bounds.left, spans[row].first);
        bounds.right = MZ_MAX(bounds.right, spans[row].end - 1);
    }
    mz_arena_release(survey->arena, mark);
    mz_spend(survey->workspace, (size_t)rows * 8);
    return (hull){spans, bounds, rows};
}

mazed_cells hull_border(const surveyor *survey, const hull *shape) {
    mz_cell_list border = {0};
    for (int row = shape->bounds.top; row <= shape->bounds.bottom; row++) {
        const mazed_span span = shape->spans[row];
        for (int col = span.first; col < span.end; col++) {
            if (col == span.first || col == span.end - 1 || !hull_holds(shape, row - 1, col) ||
                !hull_holds(shape, row + 1, col)) {
                MZ_PUSH(survey->arena, border, mz_cell(row, col));
            } else { /* skip to the last cell that is covered on all sides */
                const int end = MZ_MIN(shape->spans[row - 1].end, shape->spans[row + 1].end);
                col = MZ_MIN(end, span.end - 1) - 1;
            }
        }
    }
    mz_spend(survey->workspace, border.count);
    return (mazed_cells){border.items, border.count};
}

bool meets_wall(const hull *shape, const piece_set *walls, mazed_cell from, int reach,
                const mz_plane *passed) {
    /* Half of a circle. Those of its points that lie inside add up to the way inward. */
    static const int8_t around[][2] = {{0, 5}, {2, 5},  {4, 4},  {5, 2},
                                       {5, 0}, {5, -2}, {4, -4}, {2, -5}};
    int down = 0;
    int right = 0;
    for (size_t i = 0; i < MZ_COUNT(around); i++) {
        const int pull = hull_holds(shape, from.row + around[i][0], from.col + around[i][1]) -
                         hull_holds(shape, from.row - around[i][0], from.col - around[i][1]);
        down += pull * around[i][0];
        right += pull * around[i][1];
    }
    /* Steps go to side neighbours, so that they cannot slip through a thin slanting wall. */
    int rows = 0;
    int cols = 0;
    mazed_cell way[MAX_REACH * 2];
    assert(reach <= MAX_REACH);
    while (rows * rows + cols * cols <= reach * reach) {
        const int row = from.row + (down < 0 ? -rows : rows);
        const int col = from.col + (right < 0 ? -cols : cols);
        if (!hull_holds(shape, row, col))
            return false;
        if (mz_plane_get(&walls->plane, row, col) &&
            2 * piece_length(&walls->items[piece_at(walls, row, col)]) > reach) {
            for (int step = 0; passed && step < rows + cols; step++)
                mz_plane_set(passed, way[step].row, way[step].col);
            return true;
        }
        way[rows + cols] = mz_cell(row, col);
        if ((2 * rows + 1) * abs(right) < (2 * cols + 1) * abs(down))
            rows++;
        else
            cols++;
    }
    return false;
}

/*
 * A Euclidean distance transform, for the rows that hold a target. Seen from a row, each column's
 * nearest reached cell is a parabola; one sweep builds their lower envelope and one reads it off.
 */
#include "search/closest.h"

#include "grid/cost.h"

#include <math.h>

enum { NO_ROW = -1 };

/* The nearest reached rows of one column: before the current row, and from it on. */
typedef struct {
    int above, below;
} column;

typedef struct {
    mazed_cell cell;
    int64_t offset; /* its squared distance from column 0 of the current row */
} site;

static int64_t squared_distance(mazed_cell a, mazed_cell b) {
    const int64_t rows = a.row - b.row;
    const int64_t cols = a.col - b.col;
    return rows * rows + cols * cols;
}

static mazed_cell better_for(const mz_field *field, mazed_cell target, mazed_cell a, mazed_cell b) {
    int order = MZ_COMPARE(squared_distance(a, target), squared_distance(b, target));
    if (order == 0)
        order = MZ_COMPARE(mazed_round_cost(mz_field_ticks(field, a) / MZ_STRAIGHT),
                           mazed_round_cost(mz_field_ticks(field, b) / MZ_STRAIGHT));
    if (order == 0)
        order = mz_compare_cells(&a, &b);
    return order <= 0 ? a : b;
}

static bool nearest_in_column(const mz_field *field, column *state, mazed_cell from,
                              mazed_cell *nearest) {
    const int end = field->rect.top + field->rect.rows;
    for (; state->below < end; state->below++) {
        if (mz_field_ticks(field, mz_cell(state->below, from.col)) == INFINITY)
            continue;
        if (state->below >= from.row)
            break;
        state->above = state->below;
    }
    const bool has_above = state->above != NO_ROW;
    const bool has_below = state->below < end;
    const mazed_cell above = mz_cell(has_above ? state->above : state->below, from.col);
    *nearest = has_above && has_below
                   ? better_for(field, from, above, mz_cell(state->below, from.col))
                   : above;
    return has_above || has_below;
}

/* Whether the middle one is nowhere as near as the others. One that only ties has to stay. */
static bool is_hidden(site left, site middle, site right) {
    return (middle.offset - left.offset) * (right.cell.col - middle.cell.col) >
           (right.offset - middle.offset) * (middle.cell.col - left.cell.col);
}

static size_t build_envelope(const mz_field *field, column *columns, int row, site *sites) {
    size_t count = 0;
    for (int i = 0; i < field->rect.cols; i++) {
        site next;
        if (!nearest_in_column(field, &columns[i], mz_cell(row, field->rect.left + i), &next.cell))
            continue;
        next.offset = squared_distance(next.cell, mz_cell(row, 0));
        while (count >= 2 && is_hidden(sites[count - 2], sites[count - 1], next))
            count--;
        sites[count++] = next;
    }
    return count;
}

mazed_cell *mz_closest_reached(mazed_workspace *workspace, const mz_field *field,
                               mazed_cells targets) {
    const mazed_rect rect = field->rect;
    mazed_cell *closest = MZ_NEW(&workspace->arena, mazed_cell, targets.count);
    site *sites = MZ_NEW(&workspace->arena, site, rect.cols);
    column *columns = MZ_NEW(&workspace->arena, column, rect.cols);
    for (int i = 0; i < rect.cols; i++)
        columns[i] = (column){NO_ROW, rect.top};

    size_t count = 0;
    size_t at = 0;
    for (size_t i = 0; i < targets.count; i++) {
        const mazed_cell target = targets.items[i];
        if (i == 0 || target.row != targets.items[i - 1].row) {
            count = build_envelope(field, columns, target.row, sites);
            at = 0;
            mz_spend(workspace, (size_t)rect.cols * 2);
        }
        closest[i] = sites[at].cell;
        while (at + 1 < count && squared_distance(sites[at + 1].cell, target) <=
                                     squared_distance(sites[at].cell, target))
            closest[i] = better_for(field, target, closest[i], sites[++at].cell);
        mz_spend(workspace, 2);
    }
    return closest;
}

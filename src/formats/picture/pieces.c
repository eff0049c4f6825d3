#include "formats/picture/pieces.h"

#include "grid/pack.h"

mz_plane select_pixels(const surveyor *survey, const bool *members) {
    mz_plane plane = mz_plane_new(survey->arena, survey->grid->rows, survey->grid->cols);
    MZ_BEST(mz_pack_selected, survey->workspace, survey->grid, mz_whole(survey->grid),
            (mz_selection){.members = members}, &plane);
    return plane;
}

mz_plane inverse_of(const surveyor *survey, const mz_plane *plane) {
    const mz_plane inverse = mz_plane_crop(survey->arena, plane, mz_whole(survey->grid));
    mz_plane_invert(&inverse);
    return inverse;
}

size_t count_pixels(const mz_plane *plane) {
    size_t count = 0;
    for (ptrdiff_t word = 0; word < plane->rows * mz_plane_stride(plane); word++)
        count += mz_count_bits(plane->bits[word]);
    return count;
}

double share_of_edge(const mz_plane *plane) {
    int count = 0;
    for (int row = 0; row < plane->rows; row++)
        count += mz_plane_get(plane, row, 0) + mz_plane_get(plane, row, plane->cols - 1);
    for (int col = 0; col < plane->cols; col++)
        count += mz_plane_get(plane, 0, col) + mz_plane_get(plane, plane->rows - 1, col);
    return count / (2.0 * (plane->rows + plane->cols));
}

/* The first column from `col` on whose bit differs from those of `skipped`, or the row's end. */
static inline int skip_bits(const mz_plane *plane, int row, int col, uint64_t skipped) {
    const uint64_t *words = mz_plane_row(plane, row);
    for (; col < plane->cols; col = (col | 63) + 1) {
        const uint64_t others = (words[col >> 6] ^ skipped) >> (col & 63);
        if (others)
            return col + mz_lowest_bit(others);
    }
    return plane->cols;
}

bool next_run(const piece_set *pieces, run_cursor *run) {
    const mz_plane *plane = &pieces->plane;
    run->first = skip_bits(plane, run->row, run->end, 0);
    if (run->first == plane->cols)
        return false;
    run->end = skip_bits(plane, run->row, run->first, ~UINT64_C(0));
    const uint32_t above = pieces->runs.starts.before[run->row * mz_plane_stride(plane)];
    run->piece = pieces->runs.groups[above + run->seen++];
    return true;
}

piece_set find_pieces(const surveyor *survey, mz_plane plane, int neighbors) {
    const mz_grouping grouping = {.members = plane, .neighbors = neighbors};
    piece_set pieces = {plane, MZ_BEST(mz_group_runs, survey->workspace, survey->arena, &grouping),
                        NULL, 0};
    pieces.items = MZ_NEW(survey->arena, piece, pieces.runs.group_count);
    for (int row = 0; row < plane.rows; row++) {
        run_cursor run = {.row = row};
        while (next_run(&pieces, &run)) {
            piece *part = &pieces.items[run.piece];
            if (run.piece == pieces.count) {
                *part = (piece){.top = row, .left = run.first};
                pieces.count++;
            }
            part->size += (uint32_t)(run.end - run.first);
            part->left = MZ_MIN(part->left, run.first);
            part->right = MZ_MAX(part->right, run.end - 1);
            part->bottom = row;
        }
        mz_spend(survey->workspace, (size_t)plane.words + run.seen);
    }
    return pieces;
}

mazed_cell middle_of(const piece_set *pieces, uint32_t number) {
    const piece *part = &pieces->items[number];
    const int middle_row = (part->top + part->bottom) / 2;
    const int middle_col = (part->left + part->right) / 2;
    mazed_cell nearest = {0};
    int64_t least = INT64_MAX;
    for (int row = part->top; row <= part->bottom; row++) {
        for (run_cursor run = {.row = row}; next_run(pieces, &run);) {
            const int col = MZ_MIN(MZ_MAX(middle_col, run.first), run.end - 1);
            const int64_t down = row - middle_row;
            const int64_t across = col - middle_col;
            if (run.piece == number && down * down + across * across < least) {
                least = down * down + across * across;
                nearest = mz_cell(row, col);
            }
        }
    }
    return nearest;
}

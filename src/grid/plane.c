#include "grid/plane.h"

mz_plane mz_plane_new(mz_arena *arena, int rows, int cols) {
    mz_plane plane = {.rows = rows, .cols = cols, .words = (cols + 63) / 64};
    const ptrdiff_t stride = mz_plane_stride(&plane);
    plane.bits = MZ_ZEROED(arena, uint64_t, (rows + 2) * stride + 2) + stride + 1;
    return plane;
}

mz_plane mz_plane_crop(mz_arena *arena, const mz_plane *plane, mazed_rect rect) {
    const mz_plane part = mz_plane_new(arena, rect.rows, rect.cols);
    for (int row = 0; row < rect.rows; row++) {
        const uint64_t *from = mz_plane_row(plane, rect.top + row);
        uint64_t *to = mz_plane_row(&part, row);
        for (int word = 0; word < part.words; word++)
            to[word] = mz_bits_from(from + word, rect.left);
        to[part.words - 1] &= mz_plane_last_mask(&part);
    }
    return part;
}

/* Swaps ever smaller off-diagonal quarters. */
static void transpose_block(uint64_t block[64]) {
    uint64_t low = 0xFFFFFFFF;
#pragma GCC unroll 6
    for (int half = 32; half > 0; half /= 2) {
        for (int start = 0; start < 64; start += 2 * half) {
            for (int row = start; row < start + half; row++) {
                const uint64_t differ = (block[row] >> half ^ block[row + half]) & low;
                block[row] ^= differ << half;
                block[row + half] ^= differ;
            }
        }
        low ^= low << (half / 2);
    }
}

mz_plane mz_plane_transposed(mz_arena *arena, const mz_plane *plane) {
    const mz_plane turned = mz_plane_new(arena, plane->cols, plane->rows);
    for (int top = 0; top < plane->rows; top += 64) {
        for (int left = 0; left < plane->cols; left += 64) {
            uint64_t block[64] = {0};
            for (int row = top; row < MZ_MIN(top + 64, plane->rows); row++)
                block[row - top] = mz_plane_row(plane, row)[left / 64];
            transpose_block(block);
            for (int col = left; col < MZ_MIN(left + 64, plane->cols); col++)
                mz_plane_row(&turned, col)[top / 64] = block[col - left];
        }
    }
    return turned;
}

void mz_plane_clear_span(const mz_plane *plane, int row, int first, int end) {
    end = MZ_MIN(end, plane->cols);
    for (int col = MZ_MAX(first, 0); col < end; col = (col | 63) + 1) {
        const uint64_t span = mz_bits_through(MZ_MIN(end - col, 64) - 1) << (col & 63);
        mz_plane_row(plane, row)[col >> 6] &= ~span;
    }
}

void mz_plane_invert(const mz_plane *plane) {
    for (int row = 0; row < plane->rows; row++) {
        uint64_t *bits = mz_plane_row(plane, row);
        for (int word = 0; word < plane->words; word++)
            bits[word] = ~bits[word];
        bits[plane->words - 1] &= mz_plane_last_mask(plane);
    }
}

void mz_plane_intersect(const mz_plane *plane, const mz_plane *other) {
    for (ptrdiff_t word = 0; word < plane->rows * mz_plane_stride(plane); word++)
        plane->bits[word] &= other->bits[word];
}

/* Each pass doubles the stretch that a bit stands for, so a long one takes few passes. */
void mz_plane_erode(mz_plane *plane, int direction, int length) {
    for (int covered = 1; covered < length; covered *= 2) {
        const int shift = MZ_MIN(covered, length - covered);
        const int down = shift * mazed_row_step(direction);
        const int right = shift * mazed_col_step(direction);
        for (int row = 0; row < plane->rows; row++)
            for (int word = 0; word < plane->words; word++)
                mz_plane_row(plane, row)[word] &= mz_bits_at(plane, row + down, word * 64 + right);
    }
}

void mz_plane_dilate(mz_plane *plane, int direction, int length) {
    for (int covered = 1; covered < length; covered *= 2) {
        const int shift = MZ_MIN(covered, length - covered);
        const int up = shift * mazed_row_step(direction);
        const int left = shift * mazed_col_step(direction);
        for (int row = plane->rows - 1; row >= 0; row--) {
            uint64_t *bits = mz_plane_row(plane, row);
            for (int word = plane->words - 1; word >= 0; word--)
                bits[word] |= mz_bits_at(plane, row - up, word * 64 - left);
            bits[plane->words - 1] &= mz_plane_last_mask(plane);
        }
    }
}

/*
 * One bit a cell, lowest bit first, each row starting on a new word. A margin of zeros (one row
 * above and below, one word left and right) lets loops read past any edge.
 */
#ifndef MAZED_GRID_PLANE_H
#define MAZED_GRID_PLANE_H

#include "base/arena.h"
#include "mazed/grid.h"

typedef struct {
    uint64_t *bits;
    int rows, cols;
    int words; /* that hold one row */
} mz_plane;

static inline ptrdiff_t mz_plane_stride(const mz_plane *plane) {
    return plane->words + 1;
}

static inline uint64_t *mz_plane_row(const mz_plane *plane, int row) {
    return plane->bits + row * mz_plane_stride(plane);
}

static inline bool mz_plane_get(const mz_plane *plane, int row, int col) {
    return mz_plane_row(plane, row)[col >> 6] >> (col & 63) & 1;
}

static inline void mz_plane_set(const mz_plane *plane, int row, int col) {
    mz_plane_row(plane, row)[col >> 6] |= UINT64_C(1) << (col & 63);
}

static inline void mz_plane_clear(const mz_plane *plane, int row, int col) {
    mz_plane_row(plane, row)[col >> 6] &= ~(UINT64_C(1) << (col & 63));
}

/* The 64 bits of a row from `col` on. */
static inline uint64_t mz_bits_from(const uint64_t *row, int col) {
    const uint64_t *word = row + (col >> 6);
    return word[0] >> (col & 63) | word[1] << 1 << (~col & 63);
}

/* The same from any position, with zeros outside the plane. */
static inline uint64_t mz_bits_at(const mz_plane *plane, int row, int col) {
    const bool inside = row >= 0 && row < plane->rows && col > -64 && col < plane->cols;
    return inside ? mz_bits_from(mz_plane_row(plane, row), col) : 0;
}

/* For each cell of a word, the bit of its left or right neighbour. */
static inline uint64_t mz_left_of(const uint64_t *word) {
    return word[0] << 1 | word[-1] >> 63;
}

static inline uint64_t mz_right_of(const uint64_t *word) {
    return word[0] >> 1 | word[1] << 63;
}

/* The bits of a row's last word that are cells. */
static inline uint64_t mz_plane_last_mask(const mz_plane *plane) {
    return mz_bits_through((plane->cols - 1) & 63);
}

mz_plane mz_plane_new(mz_arena *arena, int rows, int cols);
mz_plane mz_plane_crop(mz_arena *arena, const mz_plane *plane, mazed_rect rect);

mz_plane mz_plane_transposed(mz_arena *arena, const mz_plane *plane);
void mz_plane_invert(const mz_plane *plane);

/* Keeps the cells that are set in another plane of the same size too. */
void mz_plane_intersect(const mz_plane *plane, const mz_plane *other);

/* Clears a row's cells from `first` up to `end`, either of which may lie off the plane. */
void mz_plane_clear_span(const mz_plane *plane, int row, int first, int end);

/* Keeps the cells that start a stretch of `length` set cells, to the right or downward. */
void mz_plane_erode(mz_plane *plane, int direction, int length);

/* Sets such a stretch from every set cell. */
void mz_plane_dilate(mz_plane *plane, int direction, int length);

#endif

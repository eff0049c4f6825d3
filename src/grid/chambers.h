/*
 * A maze as a byte for each chamber, which tells the ways out of it.
 *
 * In a maze of blocks the cells alternate: chambers, passages between them, and posts at their
 * corners. If all posts are walls, a passage only joins two chambers, so a search can take two
 * steps at a time over a quarter of the cells. In any other grid each cell is a chamber.
 */
#ifndef MAZED_GRID_CHAMBERS_H
#define MAZED_GRID_CHAMBERS_H

#include "base/simd.h"
#include "grid/moves.h"

/* Chambers lie in upright strips this wide, so that a cache line holds a square of them. */
enum { MZ_STRIP = 8 };

/* The bits of a chamber's byte. The top two are left to the search. */
enum {
    MZ_WAYS = 0x0F, /* by direction */
    MZ_FIRST_IN_STRIP = 0x10,
    MZ_LAST_IN_STRIP = 0x20,
    MZ_CHAMBER_KINDS = 0x40,
};

typedef struct {
    uint8_t *bytes;
    int pitch;     /* steps from one to the next: 1 or 2 */
    int top, left; /* the cell of the first */
    uint32_t strip_size;
    size_t count;         /* with those that fill up the last strips */
    double passages_each; /* for an open one, judged by some rows */
} mz_chambers;

static inline bool mz_is_chamber(const mz_chambers *chambers, mazed_cell cell) {
    return !(((cell.row ^ chambers->top) | (cell.col ^ chambers->left)) & (chambers->pitch - 1));
}

static inline uint32_t mz_chamber_at(const mz_chambers *chambers, mazed_cell cell) {
    const uint32_t row = (uint32_t)(cell.row - chambers->top) >> (chambers->pitch - 1);
    const uint32_t col = (uint32_t)(cell.col - chambers->left) >> (chambers->pitch - 1);
    return col / MZ_STRIP * chambers->strip_size + row * MZ_STRIP + col % MZ_STRIP;
}

static inline mazed_cell mz_chamber_cell(const mz_chambers *chambers, uint32_t at) {
    const int row = (int)(at % chambers->strip_size / MZ_STRIP);
    const int col = (int)(at / chambers->strip_size * MZ_STRIP + at % MZ_STRIP);
    return mz_cell(chambers->top + row * chambers->pitch, chambers->left + col * chambers->pitch);
}

/* What to add to the number of a chamber with this byte, to get its neighbour's. */
static inline int32_t mz_chamber_offset(const mz_chambers *chambers, unsigned byte, int direction) {
    const int32_t to_next_strip = (int32_t)chambers->strip_size - (MZ_STRIP - 1);
    if (direction == MAZED_LEFT)
        return byte & MZ_FIRST_IN_STRIP ? -to_next_strip : -1;
    if (direction == MAZED_RIGHT)
        return byte & MZ_LAST_IN_STRIP ? to_next_strip : 1;
    return mazed_row_step(direction) * MZ_STRIP;
}

/* A walk is about to need one of the cache lines next to a chamber's. */
static inline void mz_prefetch_around(const mz_chambers *chambers, const uint8_t *byte) {
    __builtin_prefetch(byte - MZ_STRIP * MZ_STRIP);
    __builtin_prefetch(byte + MZ_STRIP * MZ_STRIP);
    __builtin_prefetch(byte - chambers->strip_size);
    __builtin_prefetch(byte + chambers->strip_size);
}

/* What the chambers of a rectangle of the grid are made from. */
typedef struct {
    const mz_plane *gates; /* of the whole grid, by direction */
    mazed_rect rect;
    mz_plane open; /* counted from its corner */
} mz_floor_plan;

/* The first finds out all but the bytes, at little cost; the second adds those. */
MZ_DECLARE_KERNEL(mz_chambers, mz_survey_chambers, const mz_floor_plan *plan);
MZ_DECLARE_KERNEL(void, mz_make_chambers, mazed_workspace *workspace, const mz_floor_plan *plan,
                  mz_chambers *chambers);

#endif

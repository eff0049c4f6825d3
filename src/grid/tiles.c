#include "grid/tiles.h"

/* Turns eight rows of 64 cells into eight tiles, and back. */
static inline void transpose_bytes(uint64_t words[8]) {
    uint64_t low = 0xFFFFFFFF;
#pragma GCC unroll 3
    for (int half = 4; half > 0; half /= 2) {
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) {
            if (i & half)
                continue;
            const uint64_t differ = (words[i] >> (8 * half) ^ words[i + half]) & low;
            words[i] ^= differ << (8 * half);
            words[i + half] ^= differ;
        }
        low ^= low << (4 * half);
    }
}

uint64_t *mz_tiles_from_plane(mz_arena *arena, const mz_plane *plane, size_t record_words) {
    const mz_tiling tiling = mz_tiling_of(plane);
    uint64_t *records = MZ_ZEROED(arena, uint64_t, tiling.count * record_words);
    for (int top = 0; top < plane->rows; top += 8) {
        for (int left = 0; left < plane->cols; left += 64) {
            uint64_t words[8];
            for (int i = 0; i < 8; i++)
                words[i] = mz_plane_row(plane, MZ_MIN(top + i, plane->rows))[left / 64];
            transpose_bytes(words);
            uint64_t *record = records + mz_tile_at(tiling, top, left) * record_words;
            for (int i = 0; i < 8 && left + 8 * i < plane->cols; i++, record += record_words)
                *record = words[i];
        }
    }
    return records;
}

void mz_tiles_subtract(mz_plane *plane, const uint64_t *records, size_t record_words) {
    const mz_tiling tiling = mz_tiling_of(plane);
    for (int top = 0; top < plane->rows; top += 8) {
        for (int left = 0; left < plane->cols; left += 64) {
            uint64_t words[8] = {0};
            const uint64_t *record = records + mz_tile_at(tiling, top, left) * record_words;
            for (int i = 0; i < 8 && left + 8 * i < plane->cols; i++, record += record_words)
                words[i] = *record;
            transpose_bytes(words);
            for (int i = 0; i < 8; i++)
                mz_plane_row(plane, MZ_MIN(top + i, plane->rows))[left / 64] &= ~words[i];
        }
    }
}

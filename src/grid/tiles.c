#include "grid/tiles.h"

#include <simde/x86/sse2.h>

/* Turns eight rows of 64 cells into eight tiles, and back. */
static inline void transpose_bytes(uint64_t words[8]) {
    simde__m128i pairs[4];
    for (size_t i = 0; i < 4; i++)
        pairs[i] = simde_mm_unpacklo_epi8(simde_mm_cvtsi64_si128((int64_t)words[2 * i]),
                                          simde_mm_cvtsi64_si128((int64_t)words[2 * i + 1]));
    const simde__m128i upper[2] = {simde_mm_unpacklo_epi16(pairs[0], pairs[1]),
                                   simde_mm_unpackhi_epi16(pairs[0], pairs[1])};
    const simde__m128i lower[2] = {simde_mm_unpacklo_epi16(pairs[2], pairs[3]),
                                   simde_mm_unpackhi_epi16(pairs[2], pairs[3])};
    for (size_t i = 0; i < 2; i++) {
        simde_mm_storeu_si128(words + 4 * i, simde_mm_unpacklo_epi32(upper[i], lower[i]));
        simde_mm_storeu_si128(words + 4 * i + 2, simde_mm_unpackhi_epi32(upper[i], lower[i]));
    }
}

void mz_fill_tiles(uint64_t *records, const mz_plane *plane, size_t record_words) {
    const mz_tiling tiling = mz_tiling_of(plane);
    for (int top = 0; top < plane->rows; top += 8) {
        const uint64_t *rows[8];
        for (int i = 0; i < 8; i++)
            rows[i] = mz_plane_row(plane, MZ_MIN(top + i, plane->rows));
        uint64_t *record = records + mz_tile_at(tiling, top, 0) * record_words;
        for (int word = 0; word < plane->words; word++) {
            uint64_t words[8];
            for (int i = 0; i < 8; i++)
                words[i] = rows[i][word];
            transpose_bytes(words);
            /* Past the last column this stores zeros, over the margin or a row yet to come. */
            for (size_t i = 0; i < 8; i++, record += record_words)
                *record = words[i];
        }
    }
}

uint64_t *mz_tiles_from_plane(mz_arena *arena, const mz_plane *plane, size_t record_words) {
    uint64_t *records = MZ_ZEROED(arena, uint64_t, mz_tiling_of(plane).count * record_words);
    mz_fill_tiles(records, plane, record_words);
    return records;
}

void mz_tiles_subtract(mz_plane *plane, const uint64_t *records, size_t record_words) {
    const mz_tiling tiling = mz_tiling_of(plane);
    for (int top = 0; top < plane->rows; top += 8) {
        uint64_t *rows[8];
        for (int i = 0; i < 8; i++)
            rows[i] = mz_plane_row(plane, MZ_MIN(top + i, plane->rows));
        const uint64_t *record = records + mz_tile_at(tiling, top, 0) * record_words;
        for (int word = 0; word < plane->words; word++) {
            uint64_t words[8];
            /* Past the last column lie the margin and the next row, which clear only zeros. */
            for (size_t i = 0; i < 8; i++, record += record_words)
                words[i] = *record;
            transpose_bytes(words);
            for (int i = 0; i < 8; i++)
                rows[i][word] &= ~words[i];
        }
    }
}

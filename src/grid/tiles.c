#include "grid/tiles.h"

#include "grid/transpose.h"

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
            mz_transpose_bytes(words);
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

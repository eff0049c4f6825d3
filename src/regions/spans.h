/* Reads the runs of one row of a plane, left to right. */
#ifndef MAZED_REGIONS_SPANS_H
#define MAZED_REGIONS_SPANS_H

#include "grid/plane.h"

/* The first and last column of each run. */
typedef struct {
    uint16_t *firsts, *lasts;
    size_t count;
} mz_spans;

static inline mz_spans mz_spans_new(mz_arena *arena, int cols) {
    return (mz_spans){.firsts = MZ_NEW(arena, uint16_t, cols + MZ_BIT_BATCH),
                      .lasts = MZ_NEW(arena, uint16_t, cols + MZ_BIT_BATCH)};
}

static inline void mz_read_spans(mz_spans *spans, const mz_plane *members, const mz_plane *starts,
                                 int row) {
    uint16_t *firsts = spans->firsts;
    uint16_t *lasts = spans->lasts;
    for (int word = 0; word < members->words; word++) {
        const uint64_t *here = mz_plane_row(members, row) + word;
        const uint64_t *cuts = mz_plane_row(starts, row) + word;
        const uint64_t closes = *here & (~mz_right_of(here) | mz_right_of(cuts));
        firsts = mz_list_bits(firsts, *cuts, word * 64);
        lasts = mz_list_bits(lasts, closes, word * 64);
    }
    spans->count = (size_t)(firsts - spans->firsts);
}

static inline uint16_t mz_span_length(const mz_spans *spans, size_t i) {
    return (uint16_t)(spans->lasts[i] - spans->firsts[i] + 1);
}

#endif

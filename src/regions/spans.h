/* Reads the runs of one row of a plane, left to right. */
#ifndef MAZED_REGIONS_SPANS_H
#define MAZED_REGIONS_SPANS_H

#include "grid/plane.h"
#include "mazed/regions.h"

/* The first and last column of each run. */
typedef struct {
    uint16_t *firsts, *lasts;
    size_t count;
} mz_spans;

enum { MZ_SPAN_BATCH = 8 };

static inline mz_spans mz_spans_new(mz_arena *arena, int cols) {
    return (mz_spans){.firsts = MZ_NEW(arena, uint16_t, cols + MZ_SPAN_BATCH),
                      .lasts = MZ_NEW(arena, uint16_t, cols + MZ_SPAN_BATCH)};
}

/* Writes whole batches, past the end if need be, to spare the processor a guess at each bit. */
static inline uint16_t *mz_list_columns(uint16_t *out, uint64_t bits, int left) {
    uint16_t *const end = out + mz_count_bits(bits);
    for (; out < end; out += MZ_SPAN_BATCH) {
#pragma GCC unroll 8
        for (int i = 0; i < MZ_SPAN_BATCH; i++, bits &= bits - 1)
            out[i] = (uint16_t)(left + mz_lowest_bit(bits | UINT64_C(1) << 63));
    }
    return end;
}

/* Without a plane of `starts`, runs are as long as they can be. */
static inline void mz_read_spans(mz_spans *spans, const mz_plane *members, const mz_plane *starts,
                                 int row) {
    uint16_t *firsts = spans->firsts;
    uint16_t *lasts = spans->lasts;
    for (int word = 0; word < members->words; word++) {
        const uint64_t *here = mz_plane_row(members, row) + word;
        const uint64_t *cuts = starts ? mz_plane_row(starts, row) + word : NULL;
        const uint64_t opens = cuts ? *cuts : *here & ~mz_left_of(here);
        const uint64_t closes = *here & (~mz_right_of(here) | (cuts ? mz_right_of(cuts) : 0));
        firsts = mz_list_columns(firsts, opens, word * 64);
        lasts = mz_list_columns(lasts, closes, word * 64);
    }
    spans->count = (size_t)(firsts - spans->firsts);
}

static inline uint16_t mz_span_length(const mz_spans *spans, size_t i) {
    return (uint16_t)(spans->lasts[i] - spans->firsts[i] + 1);
}

#endif

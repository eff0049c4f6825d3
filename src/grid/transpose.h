#ifndef MAZED_GRID_TRANSPOSE_H
#define MAZED_GRID_TRANSPOSE_H

#include <simde/x86/sse2.h>

/* Turns eight rows of 64 cells into eight tiles, and back. */
static inline void mz_transpose_bytes(uint64_t words[8]) {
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

#endif

/* For *.simd.c: picking some of eight 32-bit lanes. */
#ifndef MAZED_BASE_LANES_H
#define MAZED_BASE_LANES_H

#include "base/basics.h"

#include <simde/x86/avx2.h>

enum {
    MZ_LANES = 8,
    MZ_WIDE = 32, /* fewer items than this are quicker one by one, if they were just stored so */
};

/* By a set of lanes: its members in order. Filled before main. */
extern uint8_t mz_lane_lists[1 << MZ_LANES][MZ_LANES];

/* Writes the lanes of a set and returns how many. It overwrites MZ_LANES in any case. */
static inline size_t mz_store_lanes(uint32_t *out, simde__m256i all, unsigned set) {
    const simde__m256i members = simde_mm256_cvtepu8_epi32(simde_mm_loadu_si64(mz_lane_lists[set]));
    simde_mm256_storeu_si256(out, simde_mm256_permutevar8x32_epi32(all, members));
    return mz_count_bits(set);
}

static inline unsigned mz_first_lanes(size_t count) {
    return (1U << MZ_MIN(count, MZ_LANES)) - 1;
}

static inline unsigned mz_lanes_with_bit(simde__m256i all, int bit) {
    return (unsigned)simde_mm256_movemask_ps(
        simde_mm256_castsi256_ps(simde_mm256_sll_epi32(all, simde_mm_cvtsi32_si128(31 - bit))));
}

static inline unsigned mz_lanes_equal_to(simde__m256i all, uint32_t value) {
    return mz_lanes_with_bit(simde_mm256_cmpeq_epi32(all, simde_mm256_set1_epi32((int32_t)value)),
                             31);
}

#endif

/* The bound itself, for *.simd.c files. */
#ifndef MAZED_SEARCH_INDEX_LANDMARK_BOUND_H
#define MAZED_SEARCH_INDEX_LANDMARK_BOUND_H

#include "search/index/landmarks.h"

#include <simde/x86/avx2.h>

static inline simde__m256i mz_lanes_apart(const uint16_t *lanes, const mz_bearing *aim, int first) {
    const simde__m256i here = simde_mm256_loadu_si256(lanes + first);
    return simde_mm256_or_si256(
        simde_mm256_subs_epu16(here, simde_mm256_loadu_si256(aim->high + first)),
        simde_mm256_subs_epu16(simde_mm256_loadu_si256(aim->low + first), here));
}

/* The most units that any lane puts between a cell and the aim. */
static inline int mz_units_apart(const uint16_t *lanes, int lane_count, const mz_bearing *aim) {
    simde__m256i apart = mz_lanes_apart(lanes, aim, 0);
    if (lane_count > MZ_LANES)
        apart = simde_mm256_max_epu16(apart, mz_lanes_apart(lanes, aim, MZ_LANES));
    const simde__m128i most = simde_mm_max_epu16(simde_mm256_castsi256_si128(apart),
                                                 simde_mm256_extracti128_si256(apart, 1));
    /* There is an instruction for the least lane, but none for the greatest. */
    const simde__m128i inverted =
        simde_mm_minpos_epu16(simde_mm_xor_si128(most, simde_mm_set1_epi16(-1)));
    return (uint16_t)~simde_mm_cvtsi128_si32(inverted);
}

/* The fewest ticks from a cell with these lanes and this price to the aim. */
static inline double mz_landmark_bound(const mz_landmarks *landmarks, const uint16_t *lanes,
                                       double price, const mz_bearing *aim) {
    const double ticks = mz_units_apart(lanes, landmarks->lanes, aim) * landmarks->unit +
                         landmarks->shift * (aim->least_price - price);
    return MZ_MAX(ticks, 0);
}

#endif

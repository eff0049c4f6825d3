#include "search/spread.h"

#include <math.h>
#include <simde/x86/avx2.h>

enum { LANES = 4, CHAINS = 4 }; /* several maxima at once, as each waits for the one before */

double MZ_KERNEL(mz_tally_page)(const mz_spread *spread, uint32_t page, size_t *reached) {
    double *costs = spread->costs + (size_t)page * MZ_PAGE_NODES;
    const double max_cost = spread->max_cost;
    const double per_cost = spread->per_cost;
    for (size_t i = 0; per_cost != 1 && i < MZ_PAGE_NODES; i++)
        costs[i] /= per_cost;
    for (size_t i = 0; max_cost < INFINITY && i < MZ_PAGE_NODES; i++)
        if (costs[i] < INFINITY && !mz_is_within_cost(costs[i], max_cost))
            costs[i] = INFINITY;
    simde__m256i counts = simde_mm256_setzero_si256();
    simde__m256d highest[CHAINS] = {0};
    for (const double *at = costs; at < costs + MZ_PAGE_NODES;) {
        for (int chain = 0; chain < CHAINS; chain++, at += LANES) {
            const simde__m256d some = simde_mm256_loadu_pd(at);
            const simde__m256d finite =
                simde_mm256_cmp_pd(some, simde_mm256_set1_pd(INFINITY), SIMDE_CMP_LT_OQ);
            counts = simde_mm256_sub_epi64(counts, simde_mm256_castpd_si256(finite));
            highest[chain] = simde_mm256_max_pd(highest[chain], simde_mm256_and_pd(some, finite));
        }
    }
    size_t count = 0;
    double most = 0;
    for (int lane = 0; lane < LANES; lane++) {
        count += (size_t)counts[lane];
        for (int chain = 0; chain < CHAINS; chain++)
            most = MZ_MAX(most, highest[chain][lane]);
    }
    *reached += count;
    return count ? most : -1;
}

/* The search went against the flow, so each cell points to the one it was reached from. */
const char *MZ_KERNEL(mz_spell_page)(const mz_spread *spread, uint32_t page) {
    enum { EXIT = MZ_CAME_BY_LINK + 1, UNREACHED };
    static const char letters[16] = "DURLCZEQ@*.";
    const double *costs = spread->costs + (size_t)page * MZ_PAGE_NODES;
    uint8_t *restrict marks = spread->marks + (size_t)page * MZ_PAGE_NODES;
    for (size_t i = 0; i < MZ_PAGE_NODES; i++) {
        const uint8_t how = marks[i] & (MZ_CAME_BY | MZ_CAME_BY_LINK | MZ_SOURCE);
        const uint8_t known = MZ_MIN(how, (uint8_t)EXIT);
        marks[i] = (float)costs[i] < INFINITY ? known : UNREACHED;
    }
    for (size_t i = 0; i < MZ_PAGE_NODES; i += sizeof letters)
        simde_mm_storeu_si128(marks + i, simde_mm_shuffle_epi8(simde_mm_loadu_si128(letters),
                                                               simde_mm_loadu_si128(marks + i)));
    return (const char *)marks;
}

#ifndef MAZED_GRID_BASICS_H
#define MAZED_GRID_BASICS_H

#include <stdint.h>

#define MZ_MIN(a, b) ((a) < (b) ? (a) : (b))
#define MZ_MAX(a, b) ((a) > (b) ? (a) : (b))
#define MZ_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define MZ_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
#define MZ_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* For a function whose constant arguments must be folded into each caller's copy. */
#define MZ_SPECIALIZED static inline __attribute__((always_inline))

static inline int mz_lowest_bit(uint64_t word) {
    return __builtin_ctzll(word);
}

static inline int mz_highest_bit(uint64_t word) {
    return 63 - __builtin_clzll(word);
}

static inline uint32_t mz_count_bits(uint64_t word) {
    return (uint32_t)__builtin_popcountll(word);
}

/* Bits 0 to `bit`, inclusive. */
static inline uint64_t mz_bits_through(int bit) {
    return ~UINT64_C(0) >> (63 - bit);
}

#endif

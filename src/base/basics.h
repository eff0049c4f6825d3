#ifndef MAZED_BASE_BASICS_H
#define MAZED_BASE_BASICS_H

#include <assert.h>
#include <stddef.h>
#include <stdint.h>

#define MZ_MIN(a, b) ((a) < (b) ? (a) : (b))
#define MZ_MAX(a, b) ((a) > (b) ? (a) : (b))
#define MZ_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Just past a list's items, which may be NULL if there are none: C lets nothing be added to that.
 */
#define MZ_END(list) ((list).count ? (list).items + (list).count : (list).items)
#define MZ_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
#define MZ_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* For a function whose constant arguments must be folded into each caller's copy. */
#define MZ_SPECIALIZED static inline __attribute__((always_inline))

/*
 * A size at which the code changes its method. Tests raise the shift, which is otherwise 0, so that
 * small inputs reach what is meant for vast ones.
 */
extern int mz_threshold_shift;
#define MZ_THRESHOLD(size) ((size_t)(size) >> mz_threshold_shift)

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

enum { MZ_BIT_BATCH = 8 };

/*
 * Lists the places of a word's bits, counted from `first`, and returns the end. It writes whole
 * batches, past the end if need be, to spare the processor a guess at each bit.
 */
static inline uint16_t *mz_list_bits(uint16_t *out, uint64_t bits, int first) {
    uint16_t *const end = out + mz_count_bits(bits);
    for (; out < end; out += MZ_BIT_BATCH) {
#pragma GCC unroll 8
        for (int i = 0; i < MZ_BIT_BATCH; i++, bits &= bits - 1)
            out[i] = (uint16_t)(first + mz_lowest_bit(bits | UINT64_C(1) << 63));
    }
    return end;
}

#endif

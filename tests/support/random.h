/* Seeded random numbers (SplitMix64), the same everywhere. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} rng;

static inline uint64_t random_bits(rng *source) {
    uint64_t bits = source->state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

static inline int random_below(rng *source, int bound) {
    return (int)((random_bits(source) >> 32) * (uint64_t)bound >> 32);
}

static inline bool random_chance(rng *source, int percent) {
    return random_below(source, 100) < percent;
}

#endif

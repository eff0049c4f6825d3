/*
 * For *.simd.c: a queue of waves. A wave holds the entries whose costs lie within one width, in the
 * order in which they came, and waits in a ring that is longer than any delay.
 */
#ifndef MAZED_SEARCH_WAVE_RING_H
#define MAZED_SEARCH_WAVE_RING_H

#include "base/arena.h"
#include "base/lanes.h"

#include <math.h>
#include <string.h>

/* If steps differ by more than this factor, waves are too small to pay. */
enum { MZ_MOST_DELAY = 1020, MZ_LONGEST_RING = 1 << 16 };

typedef MZ_LIST(uint32_t) mz_wave;

typedef struct {
    mz_arena *arena;
    size_t present, last_slot; /* the number of slots is a power of 2 */
    mz_wave *waves;
    bool *filled;
} mz_wave_ring;

/* For waits of up to `longest` widths, from anywhere within a wave. */
static inline mz_wave_ring mz_wave_ring_of(mz_arena *arena, double longest) {
    const size_t slots = (size_t)2 << mz_highest_bit((uint64_t)longest + 2);
    assert(slots <= MZ_LONGEST_RING);
    return (mz_wave_ring){arena, 0, slots - 1, MZ_ZEROED(arena, mz_wave, slots),
                          MZ_ZEROED(arena, bool, slots)};
}

static inline const mz_wave *mz_present_wave(const mz_wave_ring *ring) {
    return &ring->waves[ring->present];
}

static inline size_t mz_slot_after(const mz_wave_ring *ring, uint32_t delay) {
    assert(delay <= ring->last_slot);
    return (ring->present + delay) & ring->last_slot;
}

/* Where up to `count` more entries go, with MZ_LANES to spare. */
static inline uint32_t *mz_room_in_wave(const mz_wave_ring *ring, uint32_t delay, size_t count) {
    mz_wave *wave = &ring->waves[mz_slot_after(ring, delay)];
    MZ_RESERVE(ring->arena, *wave, count + MZ_LANES);
    return wave->items + wave->count;
}

static inline void mz_add_to_wave(const mz_wave_ring *ring, uint32_t delay, size_t count) {
    const size_t slot = mz_slot_after(ring, delay);
    ring->waves[slot].count += count;
    if (count)
        ring->filled[slot] = true;
}

static inline void mz_join_wave(const mz_wave_ring *ring, uint32_t delay, uint32_t entry) {
    *mz_room_in_wave(ring, delay, 1) = entry;
    mz_add_to_wave(ring, delay, 1);
}

/* Moves the entries with the first one's delay to their wave. Returns how many are left. */
static inline size_t mz_deal_out(const mz_wave_ring *ring, uint32_t *entries, uint32_t *delays,
                                 size_t count) {
    const uint32_t delay = delays[0];
    uint32_t *const room = mz_room_in_wave(ring, delay, count);
    uint32_t *out = room;
    size_t left = 0;
    for (size_t i = 0; i < count; i += MZ_LANES) {
        const simde__m256i some_entries = simde_mm256_loadu_si256(entries + i);
        const simde__m256i some_delays = simde_mm256_loadu_si256(delays + i);
        const unsigned used = mz_first_lanes(count - i);
        const unsigned dealt = mz_lanes_equal_to(some_delays, delay) & used;
        out += mz_store_lanes(out, some_entries, dealt);
        mz_store_lanes(entries + left, some_entries, used ^ dealt);
        left += mz_store_lanes(delays + left, some_delays, used ^ dealt);
    }
    mz_add_to_wave(ring, delay, count - left);
    return left;
}

/*
 * Overwrites both arrays, which have MZ_LANES to spare. Entries that join one wave singly wait for
 * each other, so they are dealt out by delay for as long as a pass takes an eighth of them.
 */
static inline void mz_join_waves(const mz_wave_ring *ring, uint32_t *entries, uint32_t *delays,
                                 size_t count) {
    for (size_t most = count; count >= MZ_WIDE / 2 && count <= most;) {
        most = count - count / 8;
        count = mz_deal_out(ring, entries, delays, count);
    }
    for (size_t i = 0; i < count; i++)
        mz_join_wave(ring, delays[i], entries[i]);
}

/* Empties the present wave. Returns the delay of the next that holds anything, or INFINITY. */
static inline double mz_end_wave(const mz_wave_ring *ring) {
    const size_t slot = ring->present;
    ring->waves[slot].count = 0;
    ring->filled[slot] = false;
    if (ring->filled[(slot + 1) & ring->last_slot])
        return 1;
    const bool *next = memchr(ring->filled + slot, 1, ring->last_slot + 1 - slot);
    next = next ? next : memchr(ring->filled, 1, slot);
    return next ? (double)(((size_t)(next - ring->filled) - slot) & ring->last_slot) : INFINITY;
}

/* By no more than mz_end_wave returned. */
static inline void mz_turn_ring(mz_wave_ring *ring, double delay) {
    ring->present = (ring->present + (uint32_t)MZ_MIN(delay, MZ_LONGEST_RING)) & ring->last_slot;
}

#endif

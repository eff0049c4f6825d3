/*
 * For *.simd.c: lists the steps that are worth trying from a wave of nodes, given the step that led
 * to each. Most cells around a node are reached as cheaply from the one before it, so on even
 * ground little more than one step is left.
 *
 * Where two ways tie, the one that ends in a straight step is kept, and with four neighbours the
 * one that ends in a level step. So no two ways are dropped in favour of each other.
 */
#ifndef MAZED_SEARCH_ONWARD_H
#define MAZED_SEARCH_ONWARD_H

#include "base/lanes.h"
#include "grid/graph.h"

/* An entry is a node and, below it, how it was reached: by a direction, or one of these. */
enum { MZ_BY_LEAP = 8, MZ_AS_SOURCE, MZ_HOWS };

enum {
    MZ_HOW_BITS = 4,
    MZ_MOST_ENTRY_PAGES = (UINT32_MAX >> MZ_HOW_BITS) / MZ_PAGE_NODES,
    MZ_WAVE_BATCH = 128,
    MZ_MOST_STEPS = 8 * MZ_WAVE_BATCH + MZ_LANES,
};

static inline uint32_t mz_entry(uint32_t node, uint32_t how) {
    return node << MZ_HOW_BITS | how;
}

static inline uint32_t mz_node_of(uint32_t entry) {
    return entry >> MZ_HOW_BITS;
}

static inline uint8_t mz_how_of(uint32_t entry) {
    return entry & ((1 << MZ_HOW_BITS) - 1);
}

typedef struct {
    uint32_t entries[MZ_MOST_STEPS]; /* where they lead */
    uint32_t from[MZ_MOST_STEPS];    /* nodes; only when asked for */
    uint32_t lost[MZ_MOST_STEPS];    /* the caller's: 0 for a step that gains */
} mz_steps;

/*
 * A block of 2 by 2 squares is even if it lies within a page, has one price and allows every step
 * within it. Those that hold a node are noted in a byte, each in the bit of its diagonal. With four
 * neighbours that is the low byte of the node's ways, which spares a cache line.
 */
enum { MZ_BLOCK_SETS = 16 };

typedef struct {
    mz_graph *graph;
    uint32_t pages, capacity; /* of the graph, that `blocks` is ready for */
    uint8_t *blocks;
    uint32_t stride; /* from one node's byte to the next; 0 on a board where no block counts */
    uint16_t worth[MZ_HOWS][MZ_BLOCK_SETS]; /* a mask for a node's ways */
    uint32_t inner[2][8]; /* what a step adds to an entry within a page; the second if pushed */
} mz_onward;

MZ_DECLARE_KERNEL(void, mz_start_onward, mz_onward *onward, mz_graph *graph);
MZ_DECLARE_KERNEL(void, mz_find_even_blocks, mz_onward *onward);

static inline uint32_t mz_ways_onward(const mz_onward *onward, const uint16_t *ways,
                                      uint32_t entry) {
    const uint32_t node = mz_node_of(entry);
    const int even = onward->blocks[(size_t)node * onward->stride] >> MAZED_UP_LEFT;
    return ways[node] & onward->worth[mz_how_of(entry)][even];
}

/* A direction at a time for eight nodes. Those at a page's edge are moved to `rest`. */
MZ_SPECIALIZED size_t mz_list_inner_steps(const mz_onward *onward, const uint32_t *entries,
                                          size_t *count, uint32_t *rest, mz_steps *restrict steps,
                                          bool with_from) {
    const size_t all = *count;
    const unsigned directions = onward->graph->moves->directions;
    uint32_t ways[MZ_WAVE_BATCH];
    for (size_t i = 0; i < all; i++)
        ways[i] = mz_ways_onward(onward, onward->graph->ways, entries[i]);
    size_t size = 0;
    size_t left = 0;
    for (size_t i = 0; i < all; i += MZ_LANES) {
        const simde__m256i some = simde_mm256_loadu_si256(entries + i);
        const simde__m256i own_ways = simde_mm256_loadu_si256(ways + i);
        const simde__m256i class = simde_mm256_srli_epi32(own_ways, MZ_CLASS_SHIFT);
        const simde__m256i pushed =
            simde_mm256_cmpeq_epi32(class, simde_mm256_set1_epi32(MZ_PUSHED));
        const unsigned used = mz_first_lanes(all - i);
        const unsigned inner = (mz_lanes_equal_to(class, 0) | mz_lanes_with_bit(pushed, 31)) & used;
        const simde__m256i from = simde_mm256_srli_epi32(some, MZ_HOW_BITS);
        const simde__m256i base = simde_mm256_slli_epi32(from, MZ_HOW_BITS);
        left += mz_store_lanes(rest + left, some, used ^ inner);
#pragma GCC unroll 8
        for (int direction = 0; direction < 8; direction++) {
            if (!(directions >> direction & 1))
                continue;
            const unsigned going = mz_lanes_with_bit(own_ways, direction) & inner;
            const simde__m256i step = simde_mm256_blendv_epi8(
                simde_mm256_set1_epi32((int32_t)onward->inner[0][direction]),
                simde_mm256_set1_epi32((int32_t)onward->inner[1][direction]), pushed);
            if (with_from)
                mz_store_lanes(steps->from + size, from, going);
            size += mz_store_lanes(steps->entries + size, simde_mm256_add_epi32(base, step), going);
        }
    }
    *count = left;
    return size;
}

/* For up to MZ_WAVE_BATCH entries, with room for MZ_LANES behind them. It may open pages. */
MZ_SPECIALIZED size_t mz_list_steps(mz_onward *onward, const uint32_t *entries, size_t count,
                                    mz_steps *restrict steps, bool with_from) {
    mz_graph *graph = onward->graph;
    if (MZ_UNLIKELY(onward->pages < graph->page_count))
        MZ_KERNEL(mz_find_even_blocks)(onward);
    uint32_t rest[MZ_WAVE_BATCH + MZ_LANES];
    size_t size = 0;
    if (count >= MZ_WIDE) {
        size = mz_list_inner_steps(onward, entries, &count, rest, steps, with_from);
        entries = rest;
    }
    mz_graph held = *graph; /* in registers, which a vector's store cannot overwrite */
    for (size_t i = 0; i < count; i++) {
        const uint32_t node = mz_node_of(entries[i]);
        if (MZ_UNLIKELY(!mz_is_resolved(&held, node))) {
            mz_resolve(graph, node);
            held = *graph;
        }
        const unsigned ways = mz_ways_onward(onward, held.ways, entries[i]) & MZ_DIRECTIONS;
        const simde__m256i from = simde_mm256_set1_epi32((int32_t)node);
        const simde__m256i to =
            simde_mm256_add_epi32(from, simde_mm256_loadu_si256(mz_offsets_of(&held, node)));
        if (with_from)
            simde_mm256_storeu_si256(steps->from + size, from);
        size += mz_store_lanes(steps->entries + size,
                               simde_mm256_or_si256(simde_mm256_slli_epi32(to, MZ_HOW_BITS),
                                                    simde_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)),
                               ways);
    }
    return size;
}

#endif

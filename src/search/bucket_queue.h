/*
 * A queue for keys that never fall: a ring of buckets of one width, last in first out within a
 * bucket. Keys beyond the ring wait in a heap, so its size does not depend on their range.
 *
 * A search drains one bucket at a time and takes an item again when it improves. What it has
 * found below `floor` is final. If no step is shorter than the width, nothing is taken twice.
 */
#ifndef MAZED_SEARCH_BUCKET_QUEUE_H
#define MAZED_SEARCH_BUCKET_QUEUE_H

#include "search/heap.h"

#include <string.h>

enum {
    MZ_RING = 1024
}; /* prices up to 700 times the least stay in it, and it fits the first cache */

#define MZ_NO_LINK UINT32_MAX

typedef struct {
    uint32_t item, next;
} mz_link;

typedef struct {
    mz_arena *arena;
    double width, per_width;
    double base;      /* the key at which bucket 0 starts */
    double floor;     /* and the current bucket */
    uint64_t current; /* its number; the ring holds it at this modulo its size */
    MZ_LIST(mz_link) links;
    uint32_t unused; /* the first link to reuse */
    mz_heap beyond;
    uint64_t filled[MZ_RING / 64];
    uint32_t heads[MZ_RING]; /* meaningful where `filled` says so */
} mz_buckets;

static inline void mz_buckets_start(mz_buckets *queue, mz_arena *arena, double base, double width) {
    memset(queue, 0, offsetof(mz_buckets, heads));
    queue->arena = arena;
    queue->width = width;
    queue->per_width = 1 / width;
    queue->base = queue->floor = base;
    queue->unused = MZ_NO_LINK;
    MZ_RESERVE(arena, queue->links, 256);
}

static inline bool mz_buckets_reach(const mz_buckets *queue, double key) {
    return (key - queue->floor) * queue->per_width < MZ_RING - 2;
}

/* The queue's own fields stay in registers from one item to the next. */
MZ_SPECIALIZED void mz_buckets_push_all(mz_buckets *queue, const double *keys,
                                        const uint32_t *items, size_t count) {
    MZ_RESERVE(queue->arena, queue->links, count);
    mz_link *links = queue->links.items;
    const double floor = queue->floor;
    const double per_width = queue->per_width;
    const uint64_t current = queue->current;
    uint32_t unused = queue->unused;
    for (size_t i = 0; i < count; i++) {
        const double ahead = (keys[i] - floor) * per_width;
        if (MZ_UNLIKELY(!(ahead < MZ_RING - 2))) {
            mz_heap_push(queue->arena, &queue->beyond, keys[i], items[i]);
            continue;
        }
        /* The nudge keeps a key on a boundary from being rounded into the bucket before. */
        const size_t slot = (current + (uint64_t)(int64_t)MZ_MAX(ahead + 1e-9, 0)) % MZ_RING;
        uint32_t link = unused;
        if (MZ_UNLIKELY(link == MZ_NO_LINK))
            link = (uint32_t)queue->links.count++;
        else
            unused = links[link].next;
        const uint32_t empty = (uint32_t)(queue->filled[slot / 64] >> slot % 64 & 1) - 1;
        links[link] = (mz_link){items[i], queue->heads[slot] | empty};
        queue->heads[slot] = link;
        queue->filled[slot / 64] |= UINT64_C(1) << slot % 64;
    }
    queue->unused = unused;
}

static inline void mz_buckets_push(mz_buckets *queue, double key, uint32_t item) {
    mz_buckets_push_all(queue, &key, &item, 1);
}

/* Takes up to `most` items from the current bucket; returns how many. */
static inline size_t mz_buckets_take(mz_buckets *queue, uint32_t *items, size_t most) {
    const size_t slot = queue->current % MZ_RING;
    if (!(queue->filled[slot / 64] >> slot % 64 & 1))
        return 0;
    mz_link *links = queue->links.items;
    uint32_t next = queue->heads[slot];
    mz_link *last;
    size_t count = 0;
    do {
        last = &links[next];
        items[count++] = last->item;
        next = last->next;
    } while (count < most && next != MZ_NO_LINK);
    last->next = queue->unused;
    queue->unused = queue->heads[slot];
    queue->heads[slot] = next;
    queue->filled[slot / 64] ^= (uint64_t)(next == MZ_NO_LINK) << slot % 64;
    return count;
}

/* Moves to the first bucket that holds anything; false when there is none. */
static inline bool mz_buckets_advance(mz_buckets *queue) {
    uint64_t next = queue->current;
    uint64_t bits = queue->filled[next % MZ_RING / 64] >> next % 64;
    for (int word = 0; !bits && word < MZ_RING / 64; word++) {
        next = (next | 63) + 1;
        bits = queue->filled[next % MZ_RING / 64];
    }
    if (bits) {
        queue->current = next + (uint64_t)mz_lowest_bit(bits);
    } else if (queue->beyond.count) {
        queue->current = 0;
        queue->base = queue->beyond.items[0].key;
    } else {
        return false;
    }
    queue->floor = queue->base + (double)(int64_t)queue->current * queue->width;
    while (queue->beyond.count && mz_buckets_reach(queue, queue->beyond.items[0].key)) {
        const mz_keyed entry = mz_heap_pop(&queue->beyond);
        mz_buckets_push(queue, entry.key, entry.item);
    }
    return true;
}

#endif

/* A binary min-heap of numbered items. */
#ifndef MAZED_SEARCH_HEAP_H
#define MAZED_SEARCH_HEAP_H

#include "base/arena.h"

typedef struct {
    double key;
    uint32_t item;
} mz_keyed;

typedef MZ_LIST(mz_keyed) mz_heap;

static inline void mz_heap_lift(mz_heap *heap, size_t at, mz_keyed entry) {
    for (; at > 0 && heap->items[(at - 1) / 2].key > entry.key; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = entry;
}

static inline void mz_heap_push(mz_arena *arena, mz_heap *heap, double key, uint32_t item) {
    MZ_RESERVE(arena, *heap, 1);
    mz_heap_lift(heap, heap->count++, (mz_keyed){key, item});
}

/* Sinks the gap to a leaf and lifts the last entry from there, which needs no guessing. */
static inline mz_keyed mz_heap_pop(mz_heap *heap) {
    mz_keyed *items = heap->items;
    const mz_keyed least = items[0];
    const size_t count = --heap->count;
    size_t at = 0;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        child += (child + 1 < count) & (items[child + 1].key < items[child].key);
        items[at] = items[child];
        at = child;
    }
    mz_heap_lift(heap, at, items[count]);
    return least;
}

#endif

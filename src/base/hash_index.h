/*
 * An open-addressing table from hashes to the numbers of items that its owner keeps elsewhere. The
 * owner also gives the slots their memory, and decides which items with one hash are equal.
 */
#ifndef MAZED_BASE_HASH_INDEX_H
#define MAZED_BASE_HASH_INDEX_H

#include "base/basics.h"

#include <stdbool.h>
#include <string.h>

#define MZ_NO_ITEM UINT32_MAX

/* The hash spares a look at the item, and a rehash when the table grows. */
typedef struct {
    uint32_t hash, item;
} mz_slot;

typedef struct {
    mz_slot *slots;
    size_t size; /* 0, or a power of two */
} mz_hash_index;

/* The slot of an item that `matches`, or else the empty one where it belongs. */
MZ_SPECIALIZED mz_slot *mz_find_slot(mz_hash_index index, uint32_t hash,
                                     bool (*matches)(const void *context, uint32_t item),
                                     const void *context) {
    for (size_t at = hash;; at++) {
        mz_slot *slot = &index.slots[at & (index.size - 1)];
        if (slot->item == MZ_NO_ITEM ||
            (slot->hash == hash && matches && matches(context, slot->item)))
            return slot;
    }
}

/* The size that `count` items need: at most half full, probes stay short. */
static inline size_t mz_slots_for(mz_hash_index index, size_t count) {
    size_t size = MZ_MAX(index.size, 32);
    while (size < 2 * count)
        size *= 2;
    return size;
}

/* The same items in `size` new slots. */
static inline mz_hash_index mz_rehashed(mz_hash_index old, mz_slot *slots, size_t size) {
    const mz_hash_index index = {memset(slots, 0xFF, size * sizeof *slots), size};
    for (size_t i = 0; i < old.size; i++)
        if (old.slots[i].item != MZ_NO_ITEM)
            *mz_find_slot(index, old.slots[i].hash, NULL, NULL) = old.slots[i];
    return index;
}

#endif

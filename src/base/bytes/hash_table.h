/* A hash index whose slots are in a buffer. */
#ifndef MAZED_BASE_BYTES_HASH_TABLE_H
#define MAZED_BASE_BYTES_HASH_TABLE_H

#include "base/bytes/buffer.h"
#include "base/hash_index.h"

static inline mz_hash_index hash_table_index(const buffer *slots) {
    return (mz_hash_index){(mz_slot *)(void *)slots->bytes, slots->capacity / sizeof(mz_slot)};
}

/* The index, grown if need be to take `count` items. */
static inline mz_hash_index hash_table_reserve(buffer *slots, size_t count) {
    const mz_hash_index old = hash_table_index(slots);
    const size_t size = mz_slots_for(old, count);
    if (MZ_UNLIKELY(size != old.size)) {
        buffer larger = {.allocator = slots->allocator};
        buffer_resize(&larger, size * sizeof(mz_slot));
        mz_rehashed(old, hash_table_index(&larger).slots, size);
        buffer_free(slots);
        *slots = larger;
    }
    return hash_table_index(slots);
}

#endif

/* Bytes that grow in place. Failures throw MAZED_NO_MEMORY. */
#ifndef MAZED_BASE_BYTES_BUFFER_H
#define MAZED_BASE_BYTES_BUFFER_H

#include "base/basics.h"
#include "mazed/workspace.h"

#include <string.h>

typedef struct {
    mazed_allocator allocator;
    char *bytes;
    size_t length, capacity;
} buffer;

/* Sets the capacity, which must not be below the length; 0 frees. */
void buffer_resize(buffer *store, size_t capacity);
void buffer_grow(buffer *store, size_t extra);
void buffer_free(buffer *store);

/* Where `extra` more bytes may be written. */
static inline char *buffer_room(buffer *store, size_t extra) {
    if (MZ_UNLIKELY(extra >= store->capacity - store->length))
        buffer_grow(store, extra);
    return store->bytes + store->length;
}

static inline void buffer_append(buffer *store, const void *bytes, size_t length) {
    memcpy(buffer_room(store, length), bytes, length);
    store->length += length;
}

#endif

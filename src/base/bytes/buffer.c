#include "base/bytes/buffer.h"

#include "base/arena.h"

enum {
    FIRST_CAPACITY = 1000,
    DOUBLE_BELOW = 4 << 20, /* beyond, growing is a remapping, and spare room is budget wasted */
};

void buffer_resize(buffer *store, size_t capacity) {
    if (capacity == store->capacity)
        return;
    char *bytes =
        store->allocator.resize(store->allocator.context, store->bytes, store->capacity, capacity);
    mz_require(bytes || capacity == 0, MAZED_NO_MEMORY);
    store->bytes = bytes;
    store->capacity = capacity;
}

void buffer_grow(buffer *store, size_t extra) {
    const size_t step = store->capacity < DOUBLE_BELOW ? store->capacity : store->capacity / 4;
    const size_t capacity =
        MZ_MAX(store->length + extra + 1, store->capacity + MZ_MAX(step, FIRST_CAPACITY));
    buffer_resize(store, capacity < MZ_HUGE_PAGE ? capacity : mz_fill_huge_pages(capacity));
}

void buffer_free(buffer *store) {
    store->length = 0;
    buffer_resize(store, 0);
}

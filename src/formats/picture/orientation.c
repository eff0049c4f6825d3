#include "formats/picture/orientation.h"

#include <libexif/exif-data.h>
#include <string.h>

enum { MAX_EXIF_BYTES = 65535 }; /* what libexif reads, and a JPEG segment holds */

/* libexif hands its allocator neither a context nor a block's old size. */
static _Thread_local mz_arena *exif_arena;

typedef union {
    size_t size;
    max_align_t alignment;
} block_header;

static void *arena_allocate(ExifLong size) {
    block_header *header = mz_alloc_zeroed(exif_arena, 1, sizeof *header + size);
    header->size = size;
    return header + 1;
}

static void *arena_resize(void *block, ExifLong size) {
    void *moved = arena_allocate(size);
    if (block)
        memcpy(moved, block, MZ_MIN(size, ((block_header *)block)[-1].size));
    return moved;
}

static void leave_to_arena(void *block) {
    (void)block;
}

orientation exif_orientation(mz_arena *arena, const uint8_t *tiff, size_t length) {
    static const orientation by_tag[] = {
        [2] = {.from_right = true},
        [3] = {.from_bottom = true, .from_right = true},
        [4] = {.from_bottom = true},
        [5] = {.transposed = true},
        [6] = {.from_bottom = true, .transposed = true},
        [7] = {.from_bottom = true, .from_right = true, .transposed = true},
        [8] = {.from_right = true, .transposed = true},
    };
    length = MZ_MIN(length, MAX_EXIF_BYTES);
    uint8_t *segment = MZ_NEW(arena, uint8_t, sizeof EXIF_HEADER + length);
    memcpy(segment, EXIF_HEADER, sizeof EXIF_HEADER);
    memcpy(segment + sizeof EXIF_HEADER, tiff, length);

    exif_arena = arena;
    ExifData *data = exif_data_new_mem(exif_mem_new(arena_allocate, arena_resize, leave_to_arena));
    exif_data_unset_option(data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
    exif_data_load_data(data, segment, (unsigned)(sizeof EXIF_HEADER + length));
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    const bool is_short = entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2;
    const size_t tag = is_short ? exif_get_short(entry->data, exif_data_get_byte_order(data)) : 0;
    return by_tag[tag < MZ_COUNT(by_tag) ? tag : 0];
}

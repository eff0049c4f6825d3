#include "base/bytes/zstandard.h"

#define ZSTD_STATIC_LINKING_ONLY /* which is where libzstd takes an allocator */
#include <string.h>
#include <zstd.h>

struct zstd_reader {
    ZSTD_DCtx *context;
    ZSTD_inBuffer input;
    bool complete;
    char block[INFLATED_BLOCK];
};

static void *arena_allocate(void *arena, size_t size) {
    return mz_alloc(arena, size, 1);
}

static void leave_to_arena(void *arena, void *block) {
    (void)arena, (void)block;
}

zstd_reader *zstd_reader_new(mz_arena *arena) {
    zstd_reader *reader = MZ_NEW(arena, zstd_reader, 1);
    reader->context =
        ZSTD_createDCtx_advanced((ZSTD_customMem){arena_allocate, leave_to_arena, arena});
    return reader;
}

size_t zstd_reader_begin(zstd_reader *reader, byte_span frame) {
    ZSTD_DCtx_reset(reader->context, ZSTD_reset_session_only);
    reader->input = (ZSTD_inBuffer){frame.bytes, frame.length, 0};
    reader->complete = false;
    const unsigned long long size = ZSTD_getFrameContentSize(frame.bytes, frame.length);
    return size == ZSTD_CONTENTSIZE_UNKNOWN || size == ZSTD_CONTENTSIZE_ERROR ? 0 : size;
}

/* libzstd also reads the formats of its early drafts, but with malloc. */
static bool is_standard_frame(const ZSTD_inBuffer *input) {
    const uint32_t magic = ZSTD_MAGICNUMBER;
    return input->size >= sizeof magic && memcmp(input->src, &magic, sizeof magic) == 0;
}

const char *zstd_reader_next(zstd_reader *reader, byte_span *block) {
    ZSTD_inBuffer *input = &reader->input;
    if (!is_standard_frame(input))
        return "it is not zstd";
    ZSTD_outBuffer output = {reader->block, sizeof reader->block, 0};
    while (!reader->complete && output.pos < output.size) {
        const size_t wanted = ZSTD_decompressStream(reader->context, &output, input);
        if (ZSTD_isError(wanted))
            return ZSTD_getErrorName(wanted);
        reader->complete = wanted == 0;
        if (!reader->complete && input->pos == input->size && output.pos < output.size)
            return "it is cut short";
    }
    *block = (byte_span){reader->block, output.pos};
    return reader->complete && input->pos < input->size ? "more follows its end" : NULL;
}

#include "base/bytes/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

enum { EITHER_HEADER = 32 };

struct inflater {
    z_stream zlib;
    bool complete;
    unsigned char block[INFLATED_BLOCK];
};

static void *arena_allocate(void *arena, unsigned count, unsigned size) {
    return mz_alloc(arena, count, size);
}

static void leave_to_arena(void *arena, void *block) {
    (void)arena, (void)block;
}

inflater *inflater_new(mz_arena *arena) {
    inflater *stream = MZ_NEW(arena, inflater, 1);
    stream->zlib = (z_stream){.zalloc = arena_allocate, .zfree = leave_to_arena, .opaque = arena};
    stream->complete = false;
    mz_require(inflateInit2(&stream->zlib, MAX_WBITS + EITHER_HEADER) == Z_OK, MAZED_NO_MEMORY);
    return stream;
}

const char *inflater_next(inflater *stream, byte_span *input, byte_span *block) {
    z_stream *zlib = &stream->zlib;
    zlib->next_out = stream->block;
    zlib->avail_out = INFLATED_BLOCK;
    do {
        if (stream->complete && input->length == 0)
            break;
        if (stream->complete)
            inflateReset(zlib);
        const size_t offered = MZ_MIN(input->length, UINT32_MAX);
        zlib->next_in = (const unsigned char *)input->bytes;
        zlib->avail_in = (unsigned)offered;
        const int status = inflate(zlib, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
            return zlib->msg ? zlib->msg : zError(status);
        stream->complete = status == Z_STREAM_END;
        input->bytes = (const char *)zlib->next_in;
        input->length -= offered - zlib->avail_in;
    } while (input->length > 0 && zlib->avail_out > 0);
    *block = (byte_span){(const char *)stream->block, INFLATED_BLOCK - zlib->avail_out};
    return NULL;
}

bool inflater_is_complete(const inflater *stream) {
    return stream->complete;
}

#include "http/support/bodies.h"

#include "http/support/owned.h"
#include "support/suite.h"

#include <nettle/base64.h>
#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_HEADER = 16, DEFAULT_MEMORY_LEVEL = 8 };

static byte_span deflated(byte_span input, int window_bits) {
    z_stream stream = {.next_in = (const Bytef *)input.bytes, .avail_in = (uInt)input.length};
    deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, window_bits, DEFAULT_MEMORY_LEVEL,
                 Z_DEFAULT_STRATEGY);
    stream.avail_out = (uInt)deflateBound(&stream, input.length);
    char *bytes = owned(malloc(stream.avail_out));
    stream.next_out = (Bytef *)bytes;
    REQUIRE(deflate(&stream, Z_FINISH) == Z_STREAM_END, "cannot compress");
    deflateEnd(&stream);
    return (byte_span){bytes, stream.total_out};
}

byte_span gzipped(const char *text) {
    return deflated(plain(text), MAX_WBITS + GZIP_HEADER);
}

const char *packed_zeros(size_t count) {
    const byte_span packed = deflated((byte_span){owned(calloc(count, 1)), count}, MAX_WBITS);
    char *text = owned(calloc(BASE64_ENCODE_RAW_LENGTH(packed.length) + 1, 1));
    base64_encode_raw(text, packed.length, (const uint8_t *)packed.bytes);
    return text;
}

const char *repeated(const char *item, const char *separator, size_t count) {
    const size_t step = strlen(item) + strlen(separator);
    const size_t length = step * count;
    char *text = owned(malloc(length + 1));
    stpcpy(stpcpy(text, item), separator);
    for (size_t done = step; done < length; done *= 2)
        memcpy(text + done, text, MZ_MIN(done, length - done));
    text[length - strlen(separator)] = '\0';
    return text;
}

const char *open_square(size_t side, const char *fields) {
    return TEXT("{\"grid\": [[%s]], %s}", repeated(repeated("0", ",", side), "],[", side), fields);
}

const char *flood_of(size_t side) {
    return open_square(side, "\"entry\": [0, 0], \"format\": \"none\"");
}

const char *flood_form(size_t side) {
    return TEXT(FORM_PART("file", "%s") FORM_PART("entry", "[0, 0]") FORM_PART("format", "none")
                    FORM_END,
                repeated(repeated(".", "", side), "\n", side));
}

const char *flooded(size_t side) {
    return TEXT("{\"size\": %zu}", side * side);
}

static const char *batch_of_distances(size_t count) {
    const char *query = "{\"op\": \"distances\", \"entry\": [0, 0], \"format\": \"none\"}";
    return open_square(1500,
                       TEXT("\"neighbors\": 8, \"queries\": [%s]", repeated(query, ",", count)));
}

const char *long_batch(void) {
    return batch_of_distances(SANITIZED ? 3 : 20);
}

const char *endless_batch(void) {
    return batch_of_distances(10000);
}

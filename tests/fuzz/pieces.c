#include "fuzz/pieces.h"

#include <string.h>
#include <zlib.h>

enum { PIECE_SCALES = 10 };

rng random_for(byte_span input) {
    return (rng){crc32_z(0, (const Bytef *)input.bytes, input.length)};
}

byte_span next_piece(pieces *input) {
    size_t length = input->rest.length;
    if (input->cuts) {
        const int scale = 1 << random_below(input->cuts, PIECE_SCALES);
        const size_t wanted = 1 + (size_t)random_below(input->cuts, scale);
        length = MZ_MIN(length, wanted);
    }
    free(input->block);
    input->block = length ? malloc(length) : NULL;
    if (input->block)
        memcpy(input->block, input->rest.bytes, length);
    input->rest = (byte_span){input->rest.bytes + length, input->rest.length - length};
    return (byte_span){input->block, length};
}

/* A layer of an infinite map: rectangles of tiles, anywhere, with tile 0 between them. */
#ifndef MAZED_FORMATS_TILED_CHUNKS_H
#define MAZED_FORMATS_TILED_CHUNKS_H

#include "formats/packing.h"

/* As the source gave it, unchecked: NAN for what is no number. */
typedef struct {
    double x, y, width, height;
    size_t start; /* of its data, which ends where that of the next starts */
} chunk;

typedef struct {
    const chunk *items;
    size_t count;
} chunk_list;

/* These set the grid's size and origin. The data of packed chunks is bytes of `data`. */
void unpack_chunks(unpacker *source, chunk_list chunks, byte_span data);

/* That of listed chunks is cells which the sink holds already. */
void lay_out_listed_chunks(const unpacker *source, chunk_list chunks);

#endif

/* Cells as bytes: rows of little-endian numbers, perhaps compressed. */
#ifndef MAZED_FORMATS_PACKING_H
#define MAZED_FORMATS_PACKING_H

#include "base/bytes/zstandard.h"
#include "base/text/names.h"
#include "base/workspace.h"
#include "formats/cells.h"

typedef enum { AS_UNSIGNED, AS_SIGNED, AS_FLOAT, AS_COLOUR, AS_TILE } packed_meaning;
typedef enum { UNCOMPRESSED, BY_ZLIB, BY_GZIP, BY_ZSTD } compressor;

typedef struct {
    int bits; /* 1, 8, 16 or 32; it is 32 for floats, colours and tiles */
    packed_meaning meaning;
    compressor compression;
} packing;

/* By compressor, as Tiled names them. */
name_list compression_names(void);

/* No packing takes more than four bytes a cell, beyond a little overhead. */
static inline size_t most_packed_bytes(const cell_sink *cells) {
    return 5 * (cells->max_cells + 1024);
}

typedef struct {
    cell_sink *cells;
    mazed_workspace *workspace; /* for its deadline */
    mz_arena *arena;
    packing packing;

    /* Made when first needed, and used again for each chunk. */
    inflater *zlib;
    zstd_reader *zstd;
} unpacker;

/* Adds the cells of a rectangle, or refuses data of another size. At 1 bit it is the whole grid. */
void unpack(unpacker *source, byte_span data, int rows, int cols);

/* Tiled keeps a tile's flips in the top bits of its number. Any other value is left as it is. */
value tile_without_flips(value tile);

#endif

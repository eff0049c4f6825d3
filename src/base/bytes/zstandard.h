/* libzstd, with its memory in an arena. */
#ifndef MAZED_BASE_BYTES_ZSTANDARD_H
#define MAZED_BASE_BYTES_ZSTANDARD_H

#include "base/bytes/gzip.h"

typedef struct zstd_reader zstd_reader;

zstd_reader *zstd_reader_new(mz_arena *arena);

/* Begins a frame. Returns the size that its header promises, or 0 if it does not say. */
size_t zstd_reader_begin(zstd_reader *reader, byte_span frame);

/*
 * Gives the next block, which is full unless it is the last, and empty after that. Returns a
 * complaint, or NULL.
 */
const char *zstd_reader_next(zstd_reader *reader, byte_span *block);

#endif

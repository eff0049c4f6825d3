/* zlib, with its memory in an arena. */
#ifndef MAZED_BASE_BYTES_GZIP_H
#define MAZED_BASE_BYTES_GZIP_H

#include "base/arena.h"

enum { INFLATED_BLOCK = 32 << 10 };

typedef struct inflater inflater;

typedef struct {
    const char *bytes;
    size_t length;
} byte_span;

/* Reads zlib or gzip data, of one or several members. */
inflater *inflater_new(mz_arena *arena);

/*
 * Takes from `input` and gives the next block, which is empty when more input is needed.
 * Returns zlib's complaint, or NULL.
 */
const char *inflater_next(inflater *stream, byte_span *input, byte_span *block);

/* Whether the input so far ends where a member does. */
bool inflater_is_complete(const inflater *stream);

#endif

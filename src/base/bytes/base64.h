/* Base64, by OpenSSL. */
#ifndef MAZED_BASE_BYTES_BASE64_H
#define MAZED_BASE_BYTES_BASE64_H

#include "base/bytes/buffer.h"

#include <stdbool.h>

/* For text that arrives in pieces. White space is skipped, and the padding may be left out. */
typedef struct {
    char group[4]; /* the start of a group of four that a piece cut off */
    size_t held;
    bool padded;
} base64_reader;

/* These append to `out`, and return false for text that is not base64. */
bool base64_read(base64_reader *reader, const char *text, size_t length, buffer *out);
bool base64_finish(base64_reader *reader, buffer *out);

static inline size_t base64_length(size_t bytes) {
    return (bytes + 2) / 3 * 4;
}

/* Returns the end of the text, where it may write one more byte. */
char *base64_write(char *out, const void *bytes, size_t length);

#endif

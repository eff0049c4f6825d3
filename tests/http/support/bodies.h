/* Request bodies, in owned memory. */
#ifndef TESTS_HTTP_BODIES_H
#define TESTS_HTTP_BODIES_H

#include "base/bytes/gzip.h"

#include <string.h>

#define GZIP "Content-Encoding: gzip\r\n"

#define BOUNDARY "--x7"
#define FORM "Content-Type: multipart/form-data; boundary=" BOUNDARY "\r\n"
#define FORM_PART_HEAD(name)                                                                       \
    "--" BOUNDARY "\r\nContent-Disposition: form-data; name=\"" name "\"\r\n\r\n"
#define FORM_PART(name, content) FORM_PART_HEAD(name) content "\r\n"
#define FORM_END "--" BOUNDARY "--\r\n"

/* For /v1/paths, with what the reply holds. */
#define SMALL_MAZE "{\"grid\": [[1,0,1,1],[1,0,0,0],[1,1,1,1]], \"entry\": [0,1]}"
#define SMALL_MAZE_SOLVED "{\"paths\": [{\"cells\": [[0,1],[1,1],[1,2],[1,3]]}]}"

static inline byte_span plain(const char *text) {
    return (byte_span){text, strlen(text)};
}

byte_span gzipped(const char *text);

/* Base64 of that many zero bytes, compressed with zlib. */
const char *packed_zeros(size_t count);

/* `count` copies of `item`, with `separator` between them. */
const char *repeated(const char *item, const char *separator, size_t count);

/* A square of zeros, then the other fields. */
const char *open_square(size_t side, const char *fields);

/* For /v1/flood: the size of an open square, with what the reply holds. */
const char *flood_of(size_t side);
const char *flood_form(size_t side);
const char *flooded(size_t side);

/* For /v1/batch: work that outlasts any trial, with what the reply holds. */
const char *long_batch(void);
#define LONG_BATCH_DONE "{\"rows\": 1500}"

/* For /v1/batch: minutes of work in little memory. */
const char *endless_batch(void);

#endif

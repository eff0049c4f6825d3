/* A value for each cell, in the packed form of `grid`. */
#ifndef MAZED_API_OPERATIONS_PACKED_REPLY_H
#define MAZED_API_OPERATIONS_PACKED_REPLY_H

#include "api/call.h"

/* Refuses at once what could not be sent. */
static inline void expect_packed(const call *asked, size_t length) {
    writer_expect(&asked->json, length / 3 * 4);
}

/* `form` is the keys that say how the bytes are read, such as "\"bits\":1,". */
static inline void write_packed(call *asked, const char *key, const char *form, const void *bytes,
                                size_t length) {
    writer *json = &asked->json;
    write_raw(json, key);
    write_count(json, "{\"width\":", (size_t)asked->grid->cols);
    write_count(json, "\"height\":", (size_t)asked->grid->rows);
    write_raw(json, form);
    write_base64(json, "\"data\":", bytes, length);
    write_end(json, '}');
}

#endif

/* Turns the tokens of a `file` string, which is text or a base64 `data:` URL, into the bytes. */
#ifndef MAZED_FORMATS_JSON_FILE_STRING_H
#define MAZED_FORMATS_JSON_FILE_STRING_H

#include "base/bytes/base64.h"
#include "formats/json/lexer.h"

typedef enum {
    FILE_ABSENT,
    FILE_AT_START, /* it may yet turn out to be a URL */
    FILE_IN_TEXT,
    FILE_IN_BASE64,
    FILE_COMPLETE,
} file_state;

typedef struct {
    file_state state;
    buffer bytes;
    base64_reader base64;
} file_string;

static inline bool file_string_is_open(const file_string *file) {
    return file->state != FILE_ABSENT && file->state != FILE_COMPLETE;
}

void file_string_begin(file_string *file);

/* Takes a stretch of the string, or its end. */
void file_string_take(file_string *file, const token *next);

#endif

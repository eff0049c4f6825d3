/* The fields of a table's line. The separator ' ' stands for any run of blanks. */
#ifndef MAZED_FORMATS_TEXT_FIELDS_H
#define MAZED_FORMATS_TEXT_FIELDS_H

#include "formats/text/spans.h"

typedef struct {
    const char *at; /* NULL after the last field */
    const char *end;
    char separator;
} field_reader;

static inline field_reader fields_of(byte_span line, char separator) {
    if (separator == ' ')
        line = span_trimmed(line);
    return (field_reader){line.bytes, span_end(line), separator};
}

static inline bool is_quote(char byte) {
    return byte == '"' || byte == '\'';
}

/* Past the quote that closes this one; `quote` itself if it is only a character. */
const char *past_quoted(const field_reader *reader, const char *quote);

/* The next field with any quotes and the blanks after it. Past the last they are empty. */
static inline byte_span next_field(field_reader *reader) {
    const char *const end = reader->end;
    const char separator = reader->separator;
    const char *start = reader->at ? reader->at : end;
    while (start < end && is_blank(*start) && (*start != separator || separator == ' '))
        start++;
    const char *at = start < end && is_quote(*start) ? past_quoted(reader, start) : start;
    const int other = separator == ' ' ? '\t' : separator;
    while (at < end && *at != separator && *at != other)
        at++;
    reader->at = at < end ? at + 1 : NULL;
    return span_between(start, at);
}

/* Without quotes and blanks. */
byte_span field_content(byte_span field);

/* Of `count` fields, those before `first` and from `end` on are empty. An empty row's `end` is 0.
 */
typedef struct {
    size_t count, first, end;
} row_shape;

row_shape shape_of(byte_span line, char separator);

/* A line's first fields, which are enough to tell what kind of line it is. */
enum { GLIMPSE = 32 };

typedef struct {
    byte_span items[GLIMPSE]; /* their content; empty past `count` */
    size_t count;
} glimpse;

/* Of the fields from `first` up to, but not including, `end`. */
glimpse glimpse_of(byte_span line, char separator, size_t first, size_t end);

#endif

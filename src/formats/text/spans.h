/* Small steps on borrowed text. */
#ifndef MAZED_FORMATS_TEXT_SPANS_H
#define MAZED_FORMATS_TEXT_SPANS_H

#include "base/bytes/gzip.h"
#include "base/text/utf8.h"

#include <string.h>
#include <strings.h>

static inline bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

static inline bool is_line_break(char byte) {
    return byte == '\n' || byte == '\r';
}

static inline bool is_letter(char byte) {
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

static inline bool is_one_of(char byte, const char *set) {
    return byte && strchr(set, byte);
}

/* The letters of an entry or an exit. */
static inline bool is_mark(char byte) {
    return is_one_of(byte, "SEGseg");
}

static inline const char *span_end(byte_span span) {
    return span.bytes + span.length;
}

static inline byte_span span_between(const char *start, const char *end) {
    return (byte_span){start, (size_t)(end - start)};
}

static inline byte_span span_after(byte_span span, size_t count) {
    return span_between(span.bytes + MZ_MIN(count, span.length), span_end(span));
}

static inline byte_span span_up_to(byte_span span, size_t count) {
    return (byte_span){span.bytes, MZ_MIN(count, span.length)};
}

static inline bool span_equals(byte_span a, byte_span b) {
    return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0;
}

static inline bool span_holds(byte_span span, char byte) {
    return memchr(span.bytes, byte, span.length) != NULL;
}

/* These two take either letter case. */
static inline bool span_starts_with(byte_span span, const char *start) {
    return span.length >= strlen(start) && strncasecmp(span.bytes, start, strlen(start)) == 0;
}

static inline bool span_is(byte_span span, const char *word) {
    return span.length == strlen(word) && span_starts_with(span, word);
}

/* In characters. */
static inline size_t span_width(byte_span span) {
    return text_count_characters(span.bytes, span.length);
}

/* How many blanks it begins with. */
static inline size_t span_indent(byte_span span) {
    size_t indent = 0;
    while (indent < span.length && is_blank(span.bytes[indent]))
        indent++;
    return indent;
}

static inline byte_span span_trimmed_right(byte_span span) {
    while (span.length > 0 && is_blank(span.bytes[span.length - 1]))
        span.length--;
    return span;
}

static inline byte_span span_trimmed(byte_span span) {
    return span_trimmed_right(span_after(span, span_indent(span)));
}

#endif

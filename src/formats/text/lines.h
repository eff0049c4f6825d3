/* Text as numbered lines, which is how most forms see it. */
#ifndef MAZED_FORMATS_TEXT_LINES_H
#define MAZED_FORMATS_TEXT_LINES_H

#include "formats/decoder.h"
#include "formats/text/spans.h"

/* Room for the tallest grid, drawn several lines to the row. */
enum { MAX_LINES = 8 * MAZED_MAX_SIDE };

typedef struct {
    byte_span text; /* without its line break */
    size_t number;  /* in the file, from 1 */
    size_t width;   /* in characters */
} text_line;

static inline text_line line_of(byte_span text, size_t number) {
    return (text_line){text, number, span_width(text)};
}

/* Without the blanks at its end. */
static inline size_t line_visible_width(text_line line) {
    return line.width - (line.text.length - span_trimmed_right(line.text).length);
}

typedef struct {
    const text_line *items;
    size_t count;
} text_lines;

/* Lines end with LF, CRLF or CR. Empty ones at either end are left out. */
text_lines lines_of(const file_reading *file, byte_span text, size_t first_number);

size_t line_number_at(byte_span text, const char *at);

static inline bool line_is_blank(text_line line) {
    return span_indent(line.text) == line.text.length;
}

static inline text_lines lines_between(text_lines lines, size_t first, size_t end) {
    assert(first <= end && end <= lines.count);
    return (text_lines){lines.items + first, end - first};
}

/* Without blank lines at the ends. */
text_lines lines_trimmed(text_lines lines);

/* Without every second line if all those are empty, as pasting from a page can leave them. */
text_lines lines_single_spaced(const file_reading *file, text_lines lines);

/* The blanks that all lines begin with, except those that hold nothing else. */
size_t lines_indent(text_lines lines);

bool lines_are_equally_long(text_lines lines);

/* Up to `count` lines from the middle, to judge the whole by. */
text_lines lines_sample(text_lines lines, size_t count);

/* Refuses the file as `invalid_grid`. */
#define REFUSE_FILE(...) refuse(INVALID_GRID, "/file", __VA_ARGS__)

_Noreturn void refuse_second_grid(text_line between);

#endif

#include "formats/text/row_numbers.h"

enum { FEWEST_ROWS = 3, MOST_RULERS = 2 /* tens and units */, LONGEST_MARGIN = 12 };

/* How many bytes its number takes, with the blank or colon after it; 0 if it is another. */
static size_t margin_of(byte_span text, size_t expected) {
    size_t at = span_indent(text);
    const size_t start = at;
    size_t number = 0;
    for (; at < MZ_MIN(text.length, LONGEST_MARGIN) && text_is_digit(text.bytes[at]); at++)
        number = number * 10 + (size_t)(text.bytes[at] - '0');
    if (at == start || number != expected || at == text.length ||
        !is_one_of(text.bytes[at], " \t:"))
        return 0;
    return at + 1 + span_starts_with(span_after(text, at), ": ");
}

/* The widest margin, if the rows count up from `first`; else 0. */
static size_t widest_margin(text_lines rows, size_t first) {
    size_t widest = 0;
    for (size_t i = 0; i < rows.count; i++) {
        const size_t margin = margin_of(rows.items[i].text, first + i);
        if (margin == 0)
            return 0;
        widest = MZ_MAX(widest, margin);
    }
    return widest;
}

static bool is_ruler(byte_span text) {
    for (size_t i = 0; i < text.length; i++)
        if (!text_is_digit(text.bytes[i]) && !is_blank(text.bytes[i]))
            return false;
    return span_indent(text) >= 2;
}

text_lines without_row_numbers(const file_reading *file, text_lines rows) {
    text_lines numbered = lines_trimmed(rows);
    for (size_t i = 0; i < MOST_RULERS && numbered.count > 1 && is_ruler(numbered.items[0].text);
         i++)
        numbered = lines_between(numbered, 1, numbered.count);
    const size_t first = margin_of(numbered.items[0].text, 1) > 0;
    const size_t widest = numbered.count < FEWEST_ROWS ? 0 : widest_margin(numbered, first);
    if (widest == 0)
        return rows;

    /* Shorter numbers are padded on either side, or else push their rows less far out. */
    text_line *cut = mz_alloc_copy(file->arena, numbered.items, numbered.count, sizeof *cut);
    const bool is_aligned = cut[0].width == cut[numbered.count - 1].width;
    for (size_t i = 0; i < numbered.count; i++) {
        const byte_span rest = span_after(cut[i].text, margin_of(cut[i].text, first + i));
        const size_t padding = is_aligned ? widest - (cut[i].text.length - rest.length) : 0;
        cut[i] = line_of(span_after(rest, MZ_MIN(padding, span_indent(rest))), cut[i].number);
    }
    decoded_grid_skip(file->cells->out, "row and column numbers");
    return (text_lines){cut, numbered.count};
}

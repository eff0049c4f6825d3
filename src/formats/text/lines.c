#include "formats/text/lines.h"

static const char *find_or_end(const char *at, const char *end, char byte) {
    const char *found = memchr(at, byte, (size_t)(end - at));
    return found ? found : end;
}

/* Python's csv module on Windows ends lines with two CRs and a LF. */
static const char *past_line_break(const char *at, const char *end) {
    const byte_span rest = span_between(at, end);
    return at + (*at == '\n'                        ? 1
                 : span_starts_with(rest, "\r\r\n") ? 3
                 : span_starts_with(rest, "\r\n")   ? 2
                                                    : 1);
}

size_t line_number_at(byte_span text, const char *at) {
    size_t number = 1;
    for (const char *next = text.bytes; next < at;) {
        number += is_line_break(*next);
        next = is_line_break(*next) ? past_line_break(next, span_end(text)) : next + 1;
    }
    return number;
}

text_lines lines_of(const file_reading *file, byte_span text, size_t first_number) {
    const char *at = text.bytes;
    const char *end = span_end(text);
    while (at < end && is_line_break(*at))
        at++;
    while (at < end && is_line_break(end[-1]))
        end--;

    MZ_LIST(text_line) lines = {0};
    MZ_RESERVE(file->arena, lines, 1);
    size_t number = first_number - 1 + line_number_at(text, at);
    for (const char *feed = at; at < end; number++) {
        if (feed <= at)
            feed = find_or_end(at, end, '\n');
        const char *const stop = find_or_end(at, feed, '\r');
        if (lines.count == MAX_LINES)
            cells_check_size(file->cells, MAX_LINES, 0);
        MZ_PUSH(file->arena, lines, line_of(span_between(at, stop), number));
        mz_spend(file->workspace, 1 + (size_t)(stop - at) / 64);
        at = stop < end ? past_line_break(stop, end) : end;
    }
    return (text_lines){lines.items, lines.count};
}

text_lines lines_trimmed(text_lines lines) {
    size_t first = 0;
    size_t end = lines.count;
    while (first < end && line_is_blank(lines.items[first]))
        first++;
    while (first < end && line_is_blank(lines.items[end - 1]))
        end--;
    return lines_between(lines, first, end);
}

text_lines lines_single_spaced(const file_reading *file, text_lines lines) {
    enum { FEWEST_LINES = 5 }; /* one empty line is no habit */
    if (lines.count < FEWEST_LINES)
        return lines;
    for (size_t i = 1; i < lines.count; i += 2)
        if (lines.items[i].text.length > 0)
            return lines;
    const size_t count = (lines.count + 1) / 2;
    text_line *kept = MZ_NEW(file->arena, text_line, count);
    for (size_t i = 0; i < count; i++)
        kept[i] = lines.items[2 * i];
    return (text_lines){kept, count};
}

size_t lines_indent(text_lines lines) {
    size_t indent = SIZE_MAX;
    for (size_t i = 0; i < lines.count; i++)
        if (!line_is_blank(lines.items[i]))
            indent = MZ_MIN(indent, span_indent(lines.items[i].text));
    return indent;
}

bool lines_are_equally_long(text_lines lines) {

    for (size_t i = 1; i < lines.count; i++)
        if (lines.items[i].width != lines.items[0].width)
            return false;
    return true;
}

text_lines lines_sample(text_lines lines, size_t count) {
    const size_t first = (lines.count - MZ_MIN(count, lines.count)) / 2;
    return lines_between(lines, first, MZ_MIN(first + count, lines.count));
}

_Noreturn void refuse_second_grid(text_line between) {
    REFUSE_FILE(
        "Line %zu breaks the grid in two, so the file seems to hold more than one. Send one "
        "grid, with nothing between its rows.",
        between.number);
}

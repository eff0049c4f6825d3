#include "formats/text/spaced.h"

#include "base/text/utf8.h"

enum { SAMPLE_LINES = 64, WIDEST_STEP = 4 };

typedef struct {
    size_t step;            /* from one cell to the next */
    bool has_three_in_step; /* which scattered obstacles seldom have */
    bool has_blank_cell;
} spacing;

static spacing spacing_at(text_lines sample, size_t step, size_t indent) {
    spacing found = {.step = step};
    for (size_t i = 0; i < sample.count; i++) {
        const byte_span text = span_after(span_trimmed_right(sample.items[i].text), indent);
        size_t in_step = 0;
        size_t col = 0;
        for (const char *at = text.bytes; at < span_end(text); at += text_character_length(*at)) {
            if (col++ % step == 0) {
                in_step = *at == ' ' ? 0 : in_step + 1;
                found.has_three_in_step |= in_step == 3;
                /* A header is indented, over its index column. */
                found.has_blank_cell |= *at == ' ' && (i > 0 || col > span_indent(text));
            } else if (*at != ' ') {
                return (spacing){0};
            }
        }
    }
    return found;
}

/* Returns false if something stands between two cells. */
static bool close_up(const file_reading *file, byte_span *text, size_t step) {
    char *const cells = MZ_NEW(file->arena, char, text->length + 1);
    char *out = cells;
    size_t gap = 0;
    for (const char *at = text->bytes; at < span_end(*text); at++) {
        if (text_is_continuation(*at) || gap == 0) {
            *out++ = *at;
            gap = step - 1;
        } else if (*at == ' ') {
            gap--;
        } else {
            return false;
        }
    }
    mz_spend(file->workspace, text->length);
    *text = span_between(cells, out);
    return true;
}

bool close_up_spaced_rows(const file_reading *file, text_lines *rows) {
    const text_lines written = lines_trimmed(*rows);
    const size_t indent = lines_indent(written);
    spacing found = {0};
    for (size_t step = 2; step <= WIDEST_STEP && !found.has_three_in_step; step++)
        found = spacing_at(lines_sample(written, SAMPLE_LINES), step, indent);
    if (written.count < 2 || !found.has_three_in_step || !found.has_blank_cell)
        return false;

    text_line *closed = mz_alloc_copy(file->arena, written.items, written.count, sizeof *closed);
    for (size_t i = 0; i < written.count; i++) {
        byte_span text = span_after(closed[i].text, indent);
        if (!close_up(file, &text, found.step))
            return false;
        closed[i] = line_of(text, closed[i].number);
    }
    *rows = (text_lines){closed, written.count};
    return true;
}

/* Whether no two characters touch; counts them. */
static bool are_apart(byte_span text, size_t *count) {
    *count = 0;
    for (const char *at = text.bytes; at < span_end(text); at += text_character_length(*at)) {
        if (*at != ' ' && at > text.bytes && at[-1] != ' ')
            return false;
        *count += *at != ' ';
    }
    return true;
}

/* With doors that make it up to so many columns longer. */
static bool is_spaced_wall(text_line line, size_t doors) {
    enum { FEWEST_CELLS = 4 };
    const byte_span text = span_trimmed(line.text);
    size_t count;
    return are_apart(text, &count) && count >= FEWEST_CELLS && span_width(text) < 2 * count + doors;
}

void refuse_uneven_spacing(text_lines rows) {
    enum { ONE_DOOR = 2 };
    rows = lines_trimmed(rows);
    if (!is_spaced_wall(rows.items[0], ONE_DOOR) &&
        !is_spaced_wall(rows.items[rows.count - 1], ONE_DOOR))
        return;
    const text_lines sample = lines_sample(rows, SAMPLE_LINES);
    const text_line *odd = NULL;
    for (size_t i = 0, count; i < sample.count; i++) {
        if (!are_apart(sample.items[i].text, &count))
            return;
        if (!odd && !is_spaced_wall(sample.items[i], 0))
            odd = &sample.items[i];
    }
    if (odd)
        REFUSE_FILE("The characters have spaces between them, but not at even steps: see line %zu. "
                    "Part the cells with commas or, if each space is a cell, send \"form\": "
                    "\"characters\".",
                    odd->number);
}

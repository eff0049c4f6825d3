#include "formats/text/paired.h"

#include "base/text/utf8.h"

/* Emoji and East Asian characters, which take two columns. */
static bool is_wide(uint32_t character) {
    return character >= 0x1F300 || (character >= 0x2600 && character < 0x2800) ||
           (character >= 0x2B00 && character < 0xD800) ||
           (character > 0xFF00 && character <= 0xFF60);
}

typedef struct {
    bool has_wide, has_pairs, has_sure_pair;
} evidence;

/* The cell that `text` begins with, taken off it; empty if it begins with no cell. */
static byte_span take_cell(byte_span *text, evidence *seen) {
    const byte_span left = span_up_to(*text, text_character_length(*text->bytes));
    *text = span_after(*text, left.length);
    if (is_wide(text_decode(left.bytes))) {
        seen->has_wide = true;
        return left;
    }
    const byte_span right =
        text->length ? span_up_to(*text, text_character_length(*text->bytes)) : (byte_span){" ", 1};
    *text = span_after(*text, right.length);
    seen->has_pairs = true;
    if (span_equals(left, right)) {
        seen->has_sure_pair |= is_mark(*left.bytes);
        return left;
    }
    if (*left.bytes == '[' && *right.bytes == ']') {
        seen->has_sure_pair = true;
        return (byte_span){"#", 1};
    }
    if (is_mark(*left.bytes) && *right.bytes == ' ')
        return left;
    return is_mark(*right.bytes) && *left.bytes == ' ' ? right : span_up_to(left, 0);
}

static bool are_paired(const file_reading *file, text_lines rows, size_t indent) {
    evidence seen = {0};
    for (size_t i = 0; i < rows.count; i++) {
        byte_span text = span_after(span_trimmed_right(rows.items[i].text), indent);
        mz_spend(file->workspace, 1 + text.length);
        while (text.length > 0)
            if (take_cell(&text, &seen).length == 0)
                return false;
    }
    return seen.has_sure_pair || (seen.has_wide && seen.has_pairs && !lines_are_equally_long(rows));
}

text_lines halve_paired_rows(const file_reading *file, text_lines rows) {
    const text_lines written = lines_trimmed(rows);
    const size_t indent = lines_indent(written);
    if (!are_paired(file, written, indent))
        return rows;
    text_line *halved = mz_alloc_copy(file->arena, written.items, written.count, sizeof *halved);
    for (size_t i = 0; i < written.count; i++) {
        byte_span text = span_after(span_trimmed_right(halved[i].text), indent);
        char *const cells = MZ_NEW(file->arena, char, text.length + 1);
        char *out = cells;
        mz_spend(file->workspace, 1 + text.length);
        for (evidence seen = {0}; text.length > 0;) {
            const byte_span cell = take_cell(&text, &seen);
            out = mempcpy(out, cell.bytes, cell.length);
        }
        halved[i] = line_of(span_between(cells, out), halved[i].number);
    }
    return (text_lines){halved, written.count};
}

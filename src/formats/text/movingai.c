#include "formats/text/movingai.h"

#include "base/text/number.h"
#include "base/text/utf8.h"
#include "formats/json/rows.h"
#include "formats/text/lines.h"

#include <math.h>

enum { HEADER_LINES = 4, HEADER_BYTES = 80 };

static bool recognizes(byte_span bytes) {
    while (bytes.length > 0 && (is_blank(*bytes.bytes) || is_line_break(*bytes.bytes)))
        bytes = span_after(bytes, 1);
    const byte_span header = span_up_to(bytes, HEADER_BYTES);
    return span_starts_with(header, "type octile") ||
           (span_starts_with(header, "type ") && memmem(header.bytes, header.length, "height ", 7));
}

static _Noreturn void refuse_header(size_t line, const char *expected) {
    REFUSE_FILE("Line %zu should be %s: a Moving AI map begins with the lines \"type octile\", "
                "\"height H\", \"width W\" and \"map\".",
                line, expected);
}

/* The two sizes come in either order. */
static double size_named(text_lines lines, const char *name) {
    for (size_t i = 1; i <= 2; i++) {
        const byte_span line = span_trimmed(lines.items[i].text);
        const byte_span digits = span_trimmed(span_after(line, strlen(name)));
        double size;
        if (span_starts_with(line, name) && number_parse(digits.bytes, digits.length, &size) &&
            size >= 1 && size == floor(size))
            return size;
    }
    refuse_header(lines.items[*name == 'h' ? 1 : 2].number, phrase_of("the %s", name).text);
}

static void decode(const file_reading *file) {
    const text_lines lines = lines_trimmed(lines_of(file, file->bytes, 1));
    if (lines.count < HEADER_LINES)
        refuse_header(lines.count + 1, "part of the header");
    if (!span_starts_with(span_trimmed(lines.items[0].text), "type"))
        refuse_header(lines.items[0].number, "the type");
    const double height = size_named(lines, "height");
    const double width = size_named(lines, "width");
    if (!span_is(span_trimmed(lines.items[HEADER_LINES - 1].text), "map"))
        refuse_header(lines.items[HEADER_LINES - 1].number, "\"map\"");
    cells_check_size(file->cells, height, width);

    const text_lines rows = lines_trimmed(lines_between(lines, HEADER_LINES, lines.count));
    if ((double)rows.count != height)
        REFUSE_FILE("The header gives a height of %.0f, but the map has %zu rows, and ends at line "
                    "%zu. Mend the header, or send the whole map.",
                    height, rows.count, lines.items[lines.count - 1].number);
    for (size_t i = 0; i < rows.count; i++) {
        const byte_span row = span_trimmed(rows.items[i].text);
        const size_t length = span_width(row);
        if ((double)length != width)
            REFUSE_FILE("Line %zu has %zu cells, but the header gives a width of %.0f. Make them "
                        "agree.",
                        rows.items[i].number, length, width);
        rows_add_text(file->cells, row.bytes, row.length);
        cells_end_row(file->cells, NULL);
        mz_spend(file->workspace, length);
    }
}

const file_decoder movingai_decoder = {recognizes, decode};

/*
 * The work is in the spaces. They may be floor, paper round the maze, or an editor's leavings, and
 * those at the end of a row may have been lost.
 */
#include "formats/text/characters.h"

#include "base/text/utf8.h"
#include "formats/json/rows.h"

enum { SAMPLE_LINES = 64, SAMPLE_BYTES = 4096 };

/* Columns from `left` up to, but not including, `right`. */
typedef struct {
    size_t left, right;
} extent;

static extent visible_extent(text_line line) {
    return (extent){span_indent(line.text), line_visible_width(line)};
}

static extent visible_box(const file_reading *file, text_lines rows) {
    extent box = {SIZE_MAX, 0};
    for (size_t i = 0; i < rows.count; i++) {
        mz_spend(file->workspace, 1 + rows.items[i].text.length / 16);
        if (line_is_blank(rows.items[i]))
            continue;
        const extent row = visible_extent(rows.items[i]);
        box = (extent){MZ_MIN(box.left, row.left), MZ_MAX(box.right, row.right)};
    }
    return box;
}

static size_t count_visible(byte_span text) {
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += !is_blank(text.bytes[i]) && !text_is_continuation(text.bytes[i]);
    return count;
}

/* Doors may take a quarter of a wall. */
static bool is_mostly(size_t part, size_t whole) {
    return 4 * part >= 3 * whole;
}

static bool is_walled(text_lines rows, extent box) {
    const size_t width = box.right - box.left;
    if (rows.count < 3 || width < 3)
        return false;
    size_t walls =
        count_visible(rows.items[0].text) + count_visible(rows.items[rows.count - 1].text);
    for (size_t i = 1; i + 1 < rows.count; i++) {
        const extent row = visible_extent(rows.items[i]);
        walls += (size_t)(row.left == box.left) + (row.right == box.right);
    }
    return is_mostly(walls, 2 * (width + rows.count - 2));
}

/* So it is if spaces stand within the rows, or if nothing else does but walls and marks. */
static bool floor_is_space(text_lines rows) {
    const text_lines sample = lines_sample(rows, SAMPLE_LINES);
    size_t spaces = 0;
    size_t other_floor = 0;
    uint32_t wall = 0;
    bool has_one_wall = true;
    for (size_t i = 0; i < sample.count; i++) {
        const byte_span text = span_up_to(span_trimmed(sample.items[i].text), SAMPLE_BYTES);
        for (const char *at = text.bytes; at < span_end(text); at += text_character_length(*at)) {
            spaces += *at == ' ';
            other_floor += *at == '.' || *at == '0';
            if (*at == ' ' || is_mark(*at))
                continue;
            has_one_wall &= !wall || wall == text_decode(at);
            wall = text_decode(at);
        }
    }
    return spaces > other_floor || (has_one_wall && other_floor == 0);
}

static bool is_unbroken(text_line line, size_t width) {
    return count_visible(line.text) == width;
}

/* Straight across the maze: it has the only doors, and opens on to the rest. */
static bool is_corridor(text_lines rows, size_t row, size_t width) {
    return !line_is_blank(rows.items[row + 1]) && is_unbroken(rows.items[0], width) &&
           is_unbroken(rows.items[rows.count - 1], width) &&
           !(is_unbroken(rows.items[row - 1], width) && is_unbroken(rows.items[row + 1], width));
}

/* A blank line between two walls parts two mazes; elsewhere it is floor that lost its spaces. */
static void refuse_gaps(text_lines rows, extent box, bool has_space_floor) {
    const size_t width = box.right - box.left;
    for (size_t i = 1; i < rows.count; i++) {
        if (!line_is_blank(rows.items[i]) || line_is_blank(rows.items[i - 1]))
            continue;
        const byte_span above = span_trimmed(rows.items[i - 1].text);
        const bool is_wall =
            span_width(above) >= 3 && is_mostly(count_visible(above), span_width(above));
        if (!has_space_floor ||
            (is_wall && i >= 3 && rows.items[i].width < width && !is_corridor(rows, i, width)))
            refuse_second_grid(rows.items[i]);
    }
}

static void refuse_uneven_rows(text_lines rows, extent box) {
    const text_line middle = rows.items[rows.count / 2];
    const bool ends_agree =
        line_visible_width(rows.items[0]) == line_visible_width(rows.items[rows.count - 1]);
    const text_line usual = ends_agree ? rows.items[0] : middle;
    const size_t right = line_visible_width(usual);
    for (size_t i = 0; i < rows.count; i++) {
        const size_t other = line_visible_width(rows.items[i]);
        if (other != right)
            REFUSE_FILE("Line %zu has %zu characters but line %zu has %zu, and the floor is not a "
                        "space to fill it with. Make all rows the same length.",
                        rows.items[i].number, other - MZ_MIN(box.left, other), usual.number,
                        right - MZ_MIN(box.left, right));
    }
}

enum { CHARACTER_MEMO_BITS = 8 };

typedef struct {
    uint32_t bytes[1 << CHARACTER_MEMO_BITS], codes[1 << CHARACTER_MEMO_BITS];
} character_memo;

/*
 * Where one-byte floor and three-byte walls alternate at random, the processor cannot guess which
 * comes next. So both are looked up in the same way, and only a new character takes a branch.
 */
static void add_mixed_text(cell_sink *cells, character_memo *memo, byte_span text) {
    static const uint8_t keep[] = {0xFF, 0xFF, 0xFF, 0xFF, 0, 0, 0};
    const char *at = text.bytes;
    for (size_t length; span_end(text) - at >= 4; at += length) {
        uint32_t bytes;
        uint32_t mask;
        length = text_character_length(*at);
        memcpy(&bytes, at, sizeof bytes);
        memcpy(&mask, keep + sizeof mask - length, sizeof mask);
        bytes &= mask;
        const uint32_t place = bytes * 0x9E3779B1 >> (32 - CHARACTER_MEMO_BITS);
        if (MZ_UNLIKELY(memo->bytes[place] != bytes)) {
            memo->codes[place] = cells_code_of(cells, value_of_text(at, length));
            memo->bytes[place] = bytes;
        }
        cells_add(cells, memo->codes[place]);
    }
    rows_add_text(cells, at, (size_t)(span_end(text) - at));
}

static void add_row(const file_reading *file, character_memo *memo, text_line row, extent box) {
    cell_sink *cells = file->cells;
    byte_span text = span_after(row.text, box.left);
    const size_t width = box.right - box.left;
    const size_t written = row.width - (row.text.length - text.length);
    if (written > width)
        text.length -= written - width; /* only blanks lie past the box */
    if (file->form != FORM_CHARACTERS && span_holds(text, '\t'))
        REFUSE_FILE("Line %zu holds a tab, which may stand for any number of cells. Put spaces in "
                    "its place, or send \"form\": \"characters\" to count it as one.",
                    row.number);
    if (row.width == row.text.length)
        rows_add_text(cells, text.bytes, text.length);
    else
        add_mixed_text(cells, memo, text);
    for (size_t col = written; col < width; col++)
        rows_add_text(cells, " ", 1);
    cells_end_row(cells, NULL);
    mz_spend(file->workspace, width);
}

void decode_characters(const file_reading *file, text_lines rows) {
    const bool is_forced = file->form == FORM_CHARACTERS;
    const text_lines visible = lines_trimmed(rows);
    const bool has_space_floor = floor_is_space(visible);
    extent box = visible_box(file, visible);
    if (!is_forced)
        refuse_gaps(visible, box, has_space_floor);

    if (!has_space_floor && !lines_are_equally_long(visible))
        refuse_uneven_rows(visible, box);
    /* Round open ground, spaces are floor too; trailing ones only if all rows end alike. */
    const bool is_open = has_space_floor && !is_walled(visible, box);
    if (!is_open || !lines_are_equally_long(rows))
        rows = visible;
    if (is_open)
        box = (extent){0, lines_are_equally_long(rows) ? rows.items[0].width : box.right};
    cells_check_size(file->cells, (double)rows.count, (double)(box.right - box.left));
    character_memo *memo = MZ_ZEROED(file->arena, character_memo, 1);
    for (size_t i = 0; i < rows.count; i++)
        add_row(file, memo, rows.items[i], box);
}

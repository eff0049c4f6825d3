/*
 * No line is a caption by itself: "Maze" could be a row of a word search. So the lines that are
 * most surely rows are found first, and the others are judged by how they differ from those.
 */
#include "formats/text/captions.h"

#include "formats/text/prose.h"

enum {
    SAMPLE_LINES = 64, /* enough to meet a grid's usual characters */
    WALL_LETTERS = 2,  /* such as X and O; with more, the rows are themselves like words */
    LONGEST_NUMBERS = 40,
};

static bool are_wordless(text_line above, text_line line) {
    (void)above;
    return !is_wordy(line.text);
}

static bool are_equally_wide(text_line above, text_line line) {
    return line_visible_width(above) == line_visible_width(line);
}

/* The longest run of lines, none blank, each of which `goes_with` itself and the one above. */
static text_lines longest_run(text_lines lines,
                              bool (*goes_with)(text_line above, text_line line)) {
    text_lines longest = lines_between(lines, 0, 0);
    size_t first = 0;
    for (size_t i = 0; i < lines.count; i++) {
        const text_line line = lines.items[i];
        if (line_is_blank(line))
            first = i + 1;
        else if (!goes_with(lines.items[i - (i > first)], line))
            first = goes_with(line, line) ? i : i + 1;
        if (i + 1 - first > longest.count)
            longest = lines_between(lines, first, i + 1);
    }
    return longest;
}

/* What the surest rows are like. */
typedef struct {
    size_t width;
    bool holds[256];
    size_t letters; /* different ones, other than marks */
    bool has_digits;
} likeness;

static void take_in(likeness *rows, byte_span text) {
    enum { LONGEST = 4096 };
    for (size_t i = 0; i < MZ_MIN(text.length, LONGEST); i++) {
        const char byte = text.bytes[i];
        rows->letters += !rows->holds[(uint8_t)byte] && is_letter(byte) && !is_mark(byte);
        rows->has_digits |= text_is_digit(byte);
        rows->holds[(uint8_t)byte] = true;
    }
}

/* Without the much shorter lines at its ends, such as a list of coordinates. */
static text_lines widest_part(text_lines run) {
    size_t longest = 0;
    for (size_t i = 0; i < run.count; i++)
        longest = MZ_MAX(longest, run.items[i].text.length);
    size_t first = 0;
    size_t end = run.count;
    while (4 * run.items[first].text.length < longest)
        first++;
    while (4 * run.items[end - 1].text.length < longest)
        end--;
    return lines_between(run, first, end);
}

/* The ends of a run are the likeliest to be a size or a rule, so they do not count. */
static likeness likeness_of(text_lines run) {
    const text_lines sample =
        lines_sample(run, run.count > 2 ? MZ_MIN(run.count - 2, SAMPLE_LINES) : run.count);
    likeness rows = {.width = line_visible_width(run.items[run.count / 2])};
    const bool is_even = longest_run(sample, are_equally_wide).count * 2 > sample.count;
    for (size_t i = 0; i < sample.count; i++)
        if (!is_even || line_visible_width(sample.items[i]) == rows.width)
            take_in(&rows, sample.items[i].text);
    return rows;
}

/* How many different letters it has that the rows lack. */
static size_t count_strange_letters(const likeness *rows, byte_span text) {
    bool seen[256] = {0};
    size_t count = 0;
    for (size_t i = 0; i < MZ_MIN(text.length, GLANCE); i++) {
        const uint8_t byte = (uint8_t)text.bytes[i];
        count += !seen[byte] && !rows->holds[byte] && (is_letter((char)byte) || byte >= 0x80);
        seen[byte] = true;
    }
    return count;
}

/* So it does if a remark such as "<- exit" follows the cells. */
static bool begins_as_row(const likeness *rows, byte_span text) {
    size_t like = 0;
    while (like < text.length && rows->holds[(uint8_t)text.bytes[like]])
        like++;
    return text_count_characters(text.bytes, like) >= rows->width && rows->letters <= WALL_LETTERS;
}

static bool is_prose(const likeness *rows, text_line line) {
    if (!is_wordy(line.text) || begins_as_row(rows, line.text))
        return false;
    const size_t strange = count_strange_letters(rows, line.text);
    if (line_visible_width(line) != rows->width)
        return strange >= 2 || (span_holds(span_trimmed(line.text), ' ') && !rows->holds[' ']);
    /* Keys and doors in a maze are letters too, but they stand between walls. */
    const byte_span text = span_trimmed(line.text);
    const bool is_walled =
        rows->holds[(uint8_t)text.bytes[0]] && rows->holds[(uint8_t)span_end(text)[-1]];
    const bool is_title = span_holds(text, ' ')
                              ? rows->letters <= WALL_LETTERS
                              : rows->letters == 0 && count_capitalised(text) > WORD_LETTERS;
    return strange >= WORD_LETTERS && is_title && !is_walled;
}

/* Such as "21x21", whatever follows it. */
static bool begins_with_size(const likeness *rows, byte_span text) {
    size_t digits = 0;
    while (digits < text.length && text_is_digit(text.bytes[digits]))
        digits++;
    return digits > 0 && digits + 1 < text.length && text.bytes[digits] == 'x' &&
           text_is_digit(text.bytes[digits + 1]) && !(rows->holds['x'] && rows->has_digits);
}

/* A size such as "21 21" or "# 5x5", a pair of coordinates, or a ruler. */
static bool is_numbers(const likeness *rows, text_line line) {
    byte_span text = span_trimmed(line.text);
    if (span_starts_with(text, "# ") && !rows->has_digits)
        text = span_after(text, 2);
    if (begins_with_size(rows, text))
        return true;
    bool has_strange_separator = false;
    size_t number = 0;
    for (size_t i = 0; i < text.length; i++) {
        const char byte = text.bytes[i];
        const bool is_sign = byte == '-' && i > 0 && is_blank(text.bytes[i - 1]);
        if (text_is_digit(byte))
            number = number * 10 + (size_t)(byte - '0');
        else if (is_one_of(byte, " \t,;x()") || is_sign)
            has_strange_separator |= !rows->holds[(uint8_t)byte];
        else
            return false;
    }
    if (text.length == 0 || !text_is_digit(text.bytes[text.length > 1 && *text.bytes == '(']))
        return false;
    const bool is_ruler = span_starts_with(text, "0123") || span_starts_with(text, "1234");
    return (!rows->has_digits && (is_ruler || line_visible_width(line) != rows->width)) ||
           (text.length <= LONGEST_NUMBERS && has_strange_separator) ||
           (number == rows->width && text.length < rows->width);
}

/* A title's underlining, or the fence round a block of code. */
static bool is_rule(const likeness *rows, text_line line) {
    const byte_span text = span_trimmed(line.text);
    size_t same = 0;
    while (same < text.length && text.bytes[same] == text.bytes[0])
        same++;
    if (same == 0 || rows->holds[(uint8_t)text.bytes[0]])
        return false;
    if (is_one_of(text.bytes[0], "`\"'"))
        return same >= 3 || text.length <= 2;
    return same == text.length && same >= 3 && is_one_of(text.bytes[0], "=-~") &&
           line_visible_width(line) != rows->width;
}

static bool is_caption(const likeness *rows, text_line line) {
    return is_prose(rows, line) || is_numbers(rows, line) || is_rule(rows, line);
}

/* At one end. A line that begins unlike any row is a caption if one lies further in. */
static size_t count_caption_lines(const likeness *rows, text_lines lines, bool from_bottom) {
    size_t count = 0;
    for (size_t i = 0; i < lines.count; i++) {
        const text_line line = lines.items[from_bottom ? lines.count - 1 - i : i];
        if (line_is_blank(line))
            count += count == i && count > 0;
        else if (is_caption(rows, line))
            count = i + 1;
        else if (rows->holds[(uint8_t)line.text.bytes[span_indent(line.text)]] ||
                 line_visible_width(line) == rows->width)
            break;
    }
    return count;
}

captioned_rows find_rows(text_lines lines) {
    const text_lines wordless = longest_run(lines, are_wordless);
    const text_lines even = longest_run(lines, are_equally_wide);
    const text_lines surest = 2 * wordless.count > even.count ? wordless : even;
    captioned_rows found = {.rows = lines};
    /* In any writing, some two lines are equally long. */
    const bool is_by_chance =
        surest.count > wordless.count && (surest.count < 3 || 2 * surest.count < lines.count);
    if (surest.count < 2 || is_by_chance)
        return found;

    const likeness rows = likeness_of(widest_part(surest));
    const size_t first = count_caption_lines(&rows, lines, false);
    const size_t end =
        lines.count - count_caption_lines(&rows, lines_between(lines, first, lines.count), true);
    if (lines_trimmed(lines_between(lines, first, end)).count == 0)
        return found;
    found.above = first > 0;
    found.below = end < lines.count;
    for (size_t i = first; i < end && !found.between; i++)
        if (line_visible_width(lines.items[i]) != rows.width && is_prose(&rows, lines.items[i]))
            found.between = &lines.items[i];
    found.rows = lines_between(lines, first, end);
    return found;
}

void skip_captions(const file_reading *file, captioned_rows found) {
    if (found.between && file->form == FORM_NONE)
        refuse_second_grid(*found.between);
    if (found.above)
        decoded_grid_skip(file->cells->out, TEXT_ABOVE);
    if (found.below)
        decoded_grid_skip(file->cells->out, TEXT_BELOW);
}

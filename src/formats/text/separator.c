#include "formats/text/separator.h"

#include "base/text/utf8.h"
#include "formats/text/fields.h"
#include "formats/text/prose.h"
#include "formats/text/words.h"

enum { SAMPLE_LINES = 32 };

char separator_declared(text_line line) {
    const byte_span text = field_content(span_after(line.text, span_indent(line.text)));
    if (span_starts_with(line.text, "sep=\t"))
        return '\t';
    if (!span_starts_with(text, "sep=") || text.length < 5 || !is_one_of(text.bytes[4], ",;\t|:"))
        return 0;
    return text.bytes[4];
}

bool is_table_rule(byte_span line) {
    line = span_trimmed(line);
    for (size_t i = 0; i < line.length; i++)
        if (!is_one_of(line.bytes[i], line.bytes[0] == '|' ? "-=:|+ " : "-=:|+"))
            return false;
    return memmem(line.bytes, line.length, "--", 2) || memmem(line.bytes, line.length, "==", 2) ||
           span_holds(line, '+');
}

/* What stands in a cell, as against a stretch of a row of characters such as "#..#" or "XXX". */
static bool is_plain(byte_span field) {
    value number;
    if (span_width(field) <= 1 || word_as_number(field, &number))
        return true;
    if (*field.bytes == '[' && span_holds(field, ',') && span_end(field)[-1] == ']')
        return true; /* R's "[3,]" */
    bool has_digit = false;
    for (size_t i = 0; i < field.length; i++) {
        const char byte = field.bytes[i];
        if (!is_letter(byte) && !text_is_digit(byte) && byte != '_' && (uint8_t)byte < 0x80)
            return false;
        has_digit |= text_is_digit(byte);
    }
    return has_digit || is_wordy(field) || span_is(field, "NA");
}

typedef struct {
    size_t count, plain, empty;
    size_t longest; /* in bytes */
} tally;

static tally tally_of(text_line line, char separator) {
    const glimpse fields = glimpse_of(line.text, separator, 0, GLIMPSE);
    tally found = {.count = fields.count};
    for (size_t i = 0; i < fields.count; i++) {
        found.plain += is_plain(fields.items[i]);
        found.empty += fields.items[i].length == 0;
        found.longest = MZ_MAX(found.longest, fields.items[i].length);
    }
    return found;
}

/* Two points for a line of plain fields, one for other fields if its neighbour has as many. */
static size_t score(text_lines sample, char separator) {
    size_t points = 0;
    for (size_t i = 0; i < sample.count; i++) {
        const tally line = tally_of(sample.items[i], separator);
        const text_line neighbour = sample.items[i ? i - 1 : MZ_MIN(1, sample.count - 1)];
        /* A whole row of characters may have a tab before it, or a comma after. */
        if (line.count < 2 || (line.count - line.empty < 2 && line.longest > 2))
            continue;
        if (line.plain == line.count)
            points += 2;
        else
            points += shape_of(neighbour.text, separator).count ==
                      shape_of(sample.items[i].text, separator).count;
    }
    return points;
}

/* A number, a word, or the dot that stands for floor where spaces do not. */
static bool speaks_for_table(byte_span field) {
    return span_width(field) > 1 ||
           (field.length == 1 && (text_is_digit(*field.bytes) || *field.bytes == '.'));
}

/* Such as "111 1" over "1   1", where the digit draws walls. */
static bool holds_one_digit(text_lines sample) {
    char digit = 0;
    for (size_t i = 0; i < sample.count; i++) {
        const byte_span text = span_up_to(sample.items[i].text, GLANCE);
        for (const char *at = text.bytes; at < span_end(text); at++) {
            if (!digit && text_is_digit(*at))
                digit = *at;
            if (*at != digit && !is_blank(*at) && !is_mark(*at))
                return false;
        }
    }
    return true;
}

/* Spaces are floor in many a maze, so one line that is no row of values rules them out. */
static bool has_spaces_between(text_lines sample) {
    const byte_span top = span_trimmed(sample.items[0].text);
    const glimpse top_fields = glimpse_of(top, ' ', 0, GLIMPSE);
    size_t rows = 0;
    bool is_spoken_for = false;
    bool is_even = true;
    bool all_alike = true;
    for (size_t i = 0; i < sample.count; i++) {
        const byte_span text = span_trimmed(sample.items[i].text);
        const glimpse fields = glimpse_of(text, ' ', 0, GLIMPSE);
        const bool may_be_header = i == 0 && is_wordy(text);
        for (size_t at = 0; at < fields.count; at++) {
            if (!is_plain(fields.items[at]) && !may_be_header)
                return false;
            is_spoken_for |= speaks_for_table(fields.items[at]);
            all_alike &= span_equals(fields.items[at], top_fields.items[0]);
        }
        rows += fields.count >= 2;
        is_even &= fields.count == top_fields.count && span_width(text) == span_width(top);
    }
    if (2 * rows <= sample.count)
        return false;
    if (is_spoken_for)
        return is_even || !holds_one_digit(sample);
    return is_even && rows >= 2 && top_fields.count >= 3 && !all_alike;
}

/* Bars are also walls, which have floor between them and not a value each. */
static bool has_bars_between(text_lines sample) {
    size_t rows = 0;
    for (size_t i = 0; i < sample.count; i++) {
        const byte_span text = span_trimmed(sample.items[i].text);
        if (is_table_rule(text))
            continue;
        const tally line = tally_of(sample.items[i], '|');
        const size_t may_be_empty = 2U * span_starts_with(text, "|") + (rows == 0); /* a corner */
        if (line.plain < line.count || line.empty > may_be_empty || line.count - line.empty < 2 ||
            span_holds(text, '_'))
            return false;
        rows++;
    }
    return rows >= 2;
}

char separator_of(text_lines rows) {
    const text_lines sample = lines_sample(lines_trimmed(rows), SAMPLE_LINES);
    size_t written = 0;
    for (size_t i = 0; i < sample.count; i++)
        written += !line_is_blank(sample.items[i]);

    char best = 0;
    size_t most = written - 1; /* a point a line is enough */
    for (const char *candidate = "\t;,"; *candidate; candidate++) {
        const size_t points = score(sample, *candidate);
        if (points > most) {
            best = *candidate;
            most = points;
        }
    }
    if (best && most > written)
        return best;
    if (has_bars_between(sample))
        return '|';
    return (char)(has_spaces_between(sample) ? ' ' : best);
}

char likeliest_separator(text_lines rows) {
    const byte_span line = lines_sample(lines_trimmed(rows), 1).items[0].text;
    const char *candidate = "\t;,| ";
    while (*candidate != ' ' && !span_holds(line, *candidate))
        candidate++;
    return *candidate;
}

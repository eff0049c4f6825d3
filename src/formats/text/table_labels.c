/* A header row and an index column are the same thing turned, so both are judged as a series. */
#include "formats/text/table_body.h"

#include "base/text/utf8.h"
#include "formats/text/prose.h"
#include "formats/text/words.h"

enum {
    SHORTEST_COUNT = 3, /* "0,1" is two cells */
    SURE_COUNT = 5,     /* cells hardly count this far by chance */
};

/* The table's top left. */
typedef struct {
    glimpse rows[GLIMPSE];
    size_t count;
} corner;

static void look_at(corner *seen, const table_body *table) {
    seen->count = MZ_MIN(table->rows.count, GLIMPSE);
    for (size_t row = 0; row < seen->count; row++)
        seen->rows[row] =
            glimpse_of(table->rows.items[row].text, table->separator, table->first, table->end);
}

static void transpose(corner *turned, const corner *seen, size_t first_row) {
    turned->count = seen->rows[seen->count - 1].count;
    for (size_t col = 0; col < turned->count; col++) {
        turned->rows[col].count = seen->count - first_row;
        for (size_t row = first_row; row < seen->count; row++)
            turned->rows[col].items[row - first_row] = seen->rows[row].items[col];
    }
}

/* A label's place in a count: "7", "V7", "[7,]" and "G" are all 7. -1 if it has none. */
static double place_of(byte_span label, byte_span *stem) {
    while (label.length > 1 && is_one_of(span_end(label)[-1], ",]:"))
        label.length--;
    *stem = label;
    value number;
    if (word_as_number(label, &number)) {
        stem->length = 0;
        return number.number;
    }
    while (stem->length > 0 && text_is_digit(span_end(*stem)[-1]))
        stem->length--;
    if (word_as_number(span_after(label, stem->length), &number))
        return number.number;
    double place = 0;
    for (size_t i = 0; i < label.length && place >= 0; i++)
        place = label.length <= 2 && is_letter(label.bytes[i]) ? 26 * place + (label.bytes[i] & 31)
                                                               : -1;
    *stem = (byte_span){"A", 1};
    return label.length ? place : -1;
}

/* The number from which the series counts up after `skip` items, or -1. */
static double count_start(const glimpse *series, size_t skip) {
    if (series->count < skip + 2)
        return -1;
    byte_span first_stem;
    const double start = place_of(series->items[skip], &first_stem);
    for (size_t i = skip + 1; i < series->count; i++) {
        byte_span stem;
        if (place_of(series->items[i], &stem) != start + (double)(i - skip) ||
            !span_equals(stem, first_stem))
            return -1;
    }
    return start;
}

static bool counts_up(const glimpse *series, size_t skip) {
    const double start = count_start(series, skip);
    return start == 0 || start == 1;
}

/* How often a value stands in the lines from `first` on, counted to 2 at most. */
static size_t occurrences(const corner *seen, size_t first, size_t end, byte_span field) {
    size_t count = 0;
    for (size_t line = first; line < end && count < 2; line++)
        for (size_t i = 0; i < seen->rows[line].count; i++)
            count += span_equals(seen->rows[line].items[i], field);
    return count;
}

static bool repeats_after_first(const corner *seen) {
    for (size_t line = 1; line < seen->count; line++)
        for (size_t i = 0; i < seen->rows[line].count; i++)
            if (occurrences(seen, 1, seen->count, seen->rows[line].items[i]) > 1)
                return true;
    return false;
}

static bool is_name(byte_span field) {
    if (field.length == 1)
        return is_letter(*field.bytes) && !is_mark(*field.bytes);
    return value_of_word(field).kind == VALUE_TEXT && field.length > 0 &&
           (is_letter(*field.bytes) || is_wordy(field));
}

/* Whether a line's items, after `skip` of them, are names that stand nowhere else. */
static bool holds_unique_names(const corner *seen, size_t line, size_t skip) {
    const glimpse *series = &seen->rows[line];
    for (size_t i = skip; i < series->count; i++)
        if (!is_name(series->items[i]) || occurrences(seen, 0, seen->count, series->items[i]) > 1)
            return false;
    return series->count >= skip + 2;
}

typedef enum { CELLS, EITHER, LABELS } verdict;

/* On a first line that counts up, with nothing else to go by. */
static verdict judge_count(const corner *seen) {
    const glimpse *series = &seen->rows[0];
    if (seen->count < 2 || series->count < SHORTEST_COUNT || !counts_up(series, 0) ||
        count_start(&seen->rows[1], 0) >= 0) /* a slope, or cells numbered in order */
        return CELLS;
    if (series->count >= SURE_COUNT)
        return LABELS;
    if (!repeats_after_first(seen))
        return CELLS;
    return occurrences(seen, 1, seen->count, series->items[series->count - 1]) ? EITHER : LABELS;
}

/* The first row and the first column, round a corner that is no cell. */
static bool vouch_for_each_other(const table_body *table, const corner *seen,
                                 const corner *turned) {
    const glimpse *top = &seen->rows[0];
    const bool is_short = table->shapes[0].count + 1 == table->shapes[1].count &&
                          table->shapes[1].end == table->shapes[1].count;
    const bool is_blank_corner = !is_short && top->items[0].length == 0;
    const size_t skip = !is_short;
    if (!is_short && !is_blank_corner) /* a corner such as "y/x" */
        return top->items[0].length > 1 && value_of_word(top->items[0]).kind == VALUE_TEXT &&
               counts_up(top, 1) && !counts_up(top, 0) && counts_up(&turned->rows[0], 0);
    return (count_start(top, skip) >= 0 || holds_unique_names(seen, 0, skip)) &&
           (count_start(&turned->rows[0], 0) >= 0 || holds_unique_names(turned, 0, 0));
}

static bool has_header(const file_reading *file, const table_body *table, const corner *seen) {
    const verdict count = judge_count(seen);
    /* What is typed with spaces is a board, not an export. */
    if (count == EITHER && table->separator != ' ' && file->form != FORM_TABLE)
        REFUSE_FILE("Line %zu counts up like a header, but its values are also cells further down. "
                    "If it is a header, take it out; if it is a row, send \"form\": \"table\".",
                    table->rows.items[0].number);
    return count == LABELS || (holds_unique_names(seen, 0, 0) && repeats_after_first(seen));
}

/* Under any heading, places such as "(1, 2)" with plain values beside them: a line is a cell. */
static bool lists_places(const corner *turned) {
    const glimpse *places = &turned->rows[0];
    for (size_t i = 1; i < places->count; i++)
        if (!span_starts_with(places->items[i], "(") ||
            span_starts_with(turned->rows[1].items[i], "("))
            return false;
    return places->count > 1;
}

static void refuse_records(const table_body *table, const corner *turned) {
    if (turned->count >= 2 && lists_places(turned))
        REFUSE_FILE("The file seems to be a list, not a grid: from line %zu on, each line is about "
                    "one place. Save the cells in rows or, if the fields are cells, send \"form\": "
                    "\"table\".",
                    table->rows.items[1].number);
    for (size_t col = 0; col < turned->count; col++) {
        const byte_span name = turned->rows[col].items[0];
        if (holds_unique_names(turned, col, 0) && is_wordy(name))
            REFUSE_FILE("The file seems to be a list, not a grid: from line %zu on, a column holds "
                        "names such as %s, none of them twice. If they are cells, send \"form\": "
                        "\"table\".",
                        table->rows.items[0].number, quoted(name.bytes, name.length).text);
    }
}

bool table_has_header_and_index(const file_reading *file, const table_body *table) {
    const mz_mark mark = mz_arena_mark(file->arena);
    corner *seen = MZ_NEW(file->arena, corner, 1);
    corner *turned = MZ_NEW(file->arena, corner, 1);
    look_at(seen, table);
    transpose(turned, seen, 1);
    const bool both = turned->count >= 2 && vouch_for_each_other(table, seen, turned);
    mz_arena_release(file->arena, mark);
    return both;
}

void table_drop_labels(const file_reading *file, table_body *table) {
    if (table->rows.count < 2)
        return;
    corner *seen = MZ_NEW(file->arena, corner, 1);
    corner *turned = MZ_NEW(file->arena, corner, 1);
    look_at(seen, table);
    const bool both = table_has_header_and_index(file, table);
    const bool header = both || has_header(file, table, seen);
    if (header) {
        decoded_grid_skip(file->cells->out, "a header row");
        size_t first = 1;
        while (table->shapes[first].end == 0)
            first++;
        table_keep_rows(table, first, table->rows.count);
    }

    look_at(seen, table);
    transpose(turned, seen, 0);
    if (turned->count < 2)
        return;
    const glimpse *index = &turned->rows[0];
    if (both || (judge_count(turned) == LABELS &&
                 (header || index->count >= SURE_COUNT || is_name(index->items[0])))) {
        decoded_grid_skip(file->cells->out, "an index column");
        table->first++;
        look_at(seen, table);
        transpose(turned, seen, 0);
    }
    if (file->form != FORM_TABLE)
        refuse_records(table, turned);
}

/* The lines above and below a table that are no rows of it. */
#include "formats/text/table_body.h"

#include "formats/text/captions.h"
#include "formats/text/words.h"

enum {
    NEIGHBOURS = 8,      /* rows on either side of the usual one that show what cells are like */
    MOST_NOTES = 1000,   /* at one end; beyond that the file is writing with a table in it */
    NOTE_FIELDS = 2,     /* a name and its value */
    MOST_SIZE_LINES = 6, /* rows, columns, and a start and a goal */
};

void table_keep_rows(table_body *table, size_t first, size_t end) {
    table->rows = lines_between(table->rows, first, end);
    table->shapes += first;
    table->first = SIZE_MAX;
    table->end = 0;
    for (size_t i = 0; i < table->rows.count; i++) {
        if (table->shapes[i].end > 0)
            table->first = MZ_MIN(table->first, table->shapes[i].first);
        table->end = MZ_MAX(table->end, table->shapes[i].end);
    }
    table->first = MZ_MIN(table->first, table->end);
}

typedef struct {
    const table_body *table;
    row_shape usual;
    size_t first, end; /* the rows that `fields` is of */
    glimpse fields[2 * NEIGHBOURS];
} neighbourhood;

static glimpse filled_fields(const table_body *table, size_t row) {
    const row_shape shape = table->shapes[row];
    return glimpse_of(table->rows.items[row].text, table->separator, shape.first, shape.end);
}

/* Two titles may share a word, so only lines that are about as full as a row count. */
static bool is_witness(const neighbourhood *near, size_t row) {
    const row_shape shape = near->table->shapes[row];
    return shape.count + 1 >= near->usual.count &&
           (shape.end - shape.first > NOTE_FIELDS || shape.end >= near->usual.end);
}

static bool occurs_elsewhere(const neighbourhood *near, size_t row, byte_span field) {
    for (size_t other = near->first; other < near->end; other++) {
        if (other == row || !is_witness(near, other))
            continue;
        const glimpse *fields = &near->fields[other - near->first];
        for (size_t i = 0; i < fields->count; i++)
            if (span_equals(fields->items[i], field))
                return true;
    }
    return false;
}

static bool is_phrase(byte_span field) {
    return value_of_word(field).kind == VALUE_TEXT && span_width(field) >= 2;
}

/* A line that begins with words of its own, and is not as full as a row. */
static bool is_note(const neighbourhood *near, size_t row) {
    const glimpse fields = filled_fields(near->table, row);
    size_t phrases = 0;
    size_t cells = 0;
    bool begins_with_phrase = false;
    for (size_t i = 0; i < fields.count; i++) {
        if (fields.items[i].length == 0)
            continue;
        if (occurs_elsewhere(near, row, fields.items[i])) {
            cells++;
        } else if (is_phrase(fields.items[i])) {
            phrases++;
            begins_with_phrase |= i == 0 || (i == 1 && fields.items[0].length == 1 &&
                                             is_one_of(*fields.items[0].bytes, "#%;"));
        }
    }
    if (begins_with_phrase && span_starts_with(fields.items[0], "# "))
        return true; /* as savetxt writes a header */
    if (!begins_with_phrase || cells > MZ_MAX(phrases, 1))
        return false;
    const row_shape shape = near->table->shapes[row];
    const row_shape usual = near->usual;
    const size_t filled = shape.end - shape.first;
    /* Between spaces, a title has as many fields as it has words, which may be a row's number. */
    const bool is_sentence =
        near->table->separator == ' ' && phrases < fields.count && phrases >= cells;
    /* A spreadsheet pads a title with empty fields. */
    const bool is_padded =
        filled <= NOTE_FIELDS && filled + (shape.first > usual.first) < usual.end - usual.first;
    return shape.count != usual.count || is_sentence || is_padded;
}

/* R and pandas write no label over the index column. */
static bool is_short_header(const file_reading *file, const neighbourhood *near, size_t row) {
    table_body rest = *near->table;
    rest.rows = lines_between(rest.rows, row, rest.rows.count);
    rest.shapes += row;
    rest.end = near->usual.count;
    return rest.shapes[0].end > 0 && rest.shapes[0].count + 1 == rest.end &&
           table_has_header_and_index(file, &rest);
}

/* Whether a line of whole numbers holds this one. */
static bool states(const table_body *table, size_t lines, size_t size) {
    for (size_t row = 0; row < lines; row++) {
        const glimpse fields = filled_fields(table, row);
        value number;
        for (size_t i = 0; i < fields.count; i++)
            if (word_as_number(fields.items[i], &number) && number.number == (double)size)
                return true;
    }
    return false;
}

/* Short lines of numbers could be rows that lack some cells, unless they give the rest's size. */
static void drop_size(const file_reading *file, table_body *table, row_shape usual) {
    size_t first = 0;
    size_t end = table->rows.count;
    while (first < MZ_MIN(end, MOST_SIZE_LINES) && table->shapes[first].count < usual.end)
        first++;
    while (end > first && table->rows.count - end < MOST_SIZE_LINES &&
           table->shapes[end - 1].count < usual.end)
        end--;
    const bool is_lone_number = first == 1 && table->shapes[0].end == 1;
    if (first == end || !states(table, first, end - first) ||
        !(is_lone_number || states(table, first, usual.end)))
        return;
    decoded_grid_skip(file->cells->out, "numbers above the grid");
    if (end < table->rows.count)
        decoded_grid_skip(file->cells->out, "numbers below the grid");
    table_keep_rows(table, first, end);
}

/* The outermost row, going from `from` towards the usual one, that is neither empty nor a note. */
static size_t outermost_row(const neighbourhood *near, size_t from, size_t usual) {
    size_t row = from;
    for (size_t notes = 0; row != usual && notes < MOST_NOTES;
         row = row < usual ? row + 1 : row - 1) {
        const bool is_empty = near->table->shapes[row].end == 0;
        if (!is_empty && !is_note(near, row))
            break;
        notes += !is_empty;
    }
    return row;
}

static bool holds_anything(const table_body *table, size_t first, size_t end) {
    while (first < end && table->shapes[first].end == 0)
        first++;
    return first < end;
}

void table_drop_notes(const file_reading *file, table_body *table, size_t usual) {
    neighbourhood *near = MZ_NEW(file->arena, neighbourhood, 1);
    near->table = table;
    near->usual = table->shapes[usual];
    near->first = usual - MZ_MIN(usual, NEIGHBOURS);
    near->end = MZ_MIN(usual + NEIGHBOURS, table->rows.count);
    for (size_t row = near->first; row < near->end; row++)
        near->fields[row - near->first] = filled_fields(table, row);

    size_t first = outermost_row(near, 0, usual);
    first -= first > 0 && is_short_header(file, near, first - 1);
    const size_t end = outermost_row(near, table->rows.count - 1, usual) + 1;
    if (holds_anything(table, 0, first))
        decoded_grid_skip(file->cells->out, TEXT_ABOVE);
    if (holds_anything(table, end, table->rows.count))
        decoded_grid_skip(file->cells->out, TEXT_BELOW);
    table_keep_rows(table, first, end);
    drop_size(file, table, near->usual);
}

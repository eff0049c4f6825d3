#include "formats/text/table.h"

#include "base/text/utf8.h"
#include "formats/text/prose.h"
#include "formats/text/separator.h"
#include "formats/text/table_body.h"
#include "formats/text/words.h"

enum { SAMPLE_LINES = 9 };

static bool begins_with_digit(text_line line) {
    return !line_is_blank(line) && text_is_digit(line.text.bytes[span_indent(line.text)]);
}

/* A row of numbers may end in a comment, or in MATLAB's semicolon. */
static text_line without_ending(const file_reading *file, text_line line, char separator) {
    byte_span text = line.text;
    const char *slash = memchr(text.bytes, '/', text.length);
    if (slash && begins_with_digit(line) &&
        span_starts_with(span_between(slash, span_end(text)), "// ")) {
        decoded_grid_skip(file->cells->out, "comments");
        line = line_of(span_between(text.bytes, slash), line.number);
    }
    text = span_trimmed_right(line.text);
    const char *end = span_end(text);
    if (separator != ';' && text.length > 1 && end[-1] == ';' && text_is_digit(end[-2]))
        return line_of(span_up_to(text, text.length - 1), line.number);
    return line;
}

/* Only between rows of numbers is "#" surely no wall. */
static bool is_comment(text_lines lines, size_t index) {
    const byte_span text = span_trimmed(lines.items[index].text);
    return (span_starts_with(text, "# ") || span_starts_with(text, "//")) && is_wordy(text) &&
           index > 0 && index + 1 < lines.count && begins_with_digit(lines.items[index - 1]) &&
           begins_with_digit(lines.items[index + 1]);
}

static table_body measure(const file_reading *file, text_lines lines, char separator) {
    text_line *rows = MZ_NEW(file->arena, text_line, lines.count);
    row_shape *shapes = MZ_NEW(file->arena, row_shape, lines.count);
    size_t count = 0;
    for (size_t i = 0; i < lines.count; i++) {
        const text_line line = without_ending(file, lines.items[i], separator);
        mz_spend(file->workspace, 1 + line.text.length);

        if (is_comment(lines, i)) {
            decoded_grid_skip(file->cells->out, "comments");
            continue;
        }
        rows[count] = line;
        shapes[count] = shape_of(line.text, separator);
        const bool sets_header_off = count == 1 && shapes[1].end == 0 && shapes[1].count <= 1;
        count += !sets_header_off && !(separator == '|' && is_table_rule(line.text));
    }
    return (table_body){.separator = separator, .rows = {rows, count}, .shapes = shapes};
}

/* How surely a row is one: it is full, and those near it have as many fields. */
static size_t merit_of(const table_body *table, size_t row) {
    const row_shape shape = table->shapes[row];
    const size_t end = MZ_MIN(row + SAMPLE_LINES, table->rows.count);
    size_t alike = 0;
    for (size_t other = row - MZ_MIN(row, SAMPLE_LINES); other < end; other++)
        alike += table->shapes[other].count == shape.count;
    return alike * (shape.end - shape.first);
}

/* The surest of the middle ones among the likely rows; failing those, any that is not empty. */
static size_t usual_row(const table_body *table, text_lines likely_rows) {
    const text_lines sample = lines_sample(lines_trimmed(likely_rows), SAMPLE_LINES);
    const size_t first_line = sample.items[0].number;
    const size_t last_line = sample.items[sample.count - 1].number;
    size_t usual = SIZE_MAX;
    size_t best = 0;
    for (size_t row = 0; row < table->rows.count; row++) {
        const size_t line = table->rows.items[row].number;
        const size_t merit = line >= first_line && line <= last_line ? merit_of(table, row) : 0;
        if (merit >= best && table->shapes[row].end > 0) {
            usual = row;
            best = merit;
        }
    }
    if (usual == SIZE_MAX)
        REFUSE_FILE("The table's fields are all empty. Send one that holds a grid.");
    return usual;
}

/* So it is if some cells are empty, or none is the usual floor. */
static bool floor_is_empty(const table_body *table) {
    const text_lines sample = lines_sample(table->rows, GLIMPSE);
    bool has_other_floor = false;
    for (size_t i = 0; i < sample.count; i++) {
        const row_shape shape = table->shapes[sample.items + i - table->rows.items];
        const glimpse fields =
            glimpse_of(sample.items[i].text, table->separator, table->first, shape.end);
        for (size_t col = 0; col < fields.count; col++) {
            if (fields.items[col].length == 0)
                return true;
            has_other_floor |= *fields.items[col].bytes == '0' || *fields.items[col].bytes == '.';
        }
    }
    return !has_other_floor;
}

static _Noreturn void refuse_uneven(const table_body *table, size_t row, size_t other) {
    const bool is_short = table->shapes[row].count < table->end;
    const size_t count = is_short ? table->shapes[row].count : table->shapes[row].end;
    REFUSE_FILE(
        "Line %zu has %zu value%s but line %zu has %zu. Make all rows the same length or, if "
        "each character is a cell, send \"form\": \"characters\".",
        table->rows.items[row].number, count, count == 1 ? "" : "s",
        table->rows.items[other].number, table->shapes[other].end);
}

/* A row may end in empty cells only if it has a field for each, as the other rows do. */
static void check_rows(const table_body *table) {
    size_t longest = 0;
    while (table->shapes[longest].end < table->end)
        longest++;
    const bool has_empty_floor = floor_is_empty(table);
    const bool may_be_trimmed = has_empty_floor && table->separator == '\t'; /* by an editor */
    for (size_t row = 0; row < table->rows.count; row++) {
        const row_shape shape = table->shapes[row];
        if (shape.end == 0 && (!has_empty_floor || shape.count <= 1))
            refuse_second_grid(table->rows.items[row]);
        /* Tiled ends each row but the last with a separator. */
        const bool is_last = row + 1 == table->rows.count;
        const size_t fields_due = MZ_MAX(table->end, table->shapes[longest].count - is_last);
        if (shape.end < table->end && shape.count < fields_due && !may_be_trimmed)
            refuse_uneven(table, row, longest);
    }
}

typedef struct {
    const file_reading *file;
    char separator;
    text_line line;
} field_context;

/* Such as "1,250": a thousand and more in English, and little more than one elsewhere. */
static bool has_doubtful_comma(byte_span word) {
    const char *comma = memchr(word.bytes, ',', word.length);
    const char *digits = word.bytes + is_one_of(*word.bytes, "+-");
    return comma && span_end(word) - comma == 4 && comma > digits && comma - digits <= 3 &&
           *digits != '0';
}

static byte_span without_doubled_quotes(mz_arena *arena, byte_span text, char quote) {
    char *const copy = MZ_NEW(arena, char, text.length);
    char *out = copy;
    for (size_t i = 0; i < text.length; i += text.bytes[i] == quote ? 2 : 1)
        *out++ = text.bytes[i];
    return span_between(copy, out);
}

static value value_of_field(const void *context, byte_span field) {
    const field_context *place = context;
    byte_span word = field_content(field);
    if (word.bytes != field.bytes && span_holds(word, *field.bytes))
        word = without_doubled_quotes(place->file->arena, word, *field.bytes);
    const value meaning = value_of_word(word);
    if (meaning.kind == VALUE_NUMBER && place->separator != ';' && has_doubtful_comma(word))
        REFUSE_FILE(
            "Line %zu holds %s, whose comma may be a decimal one or mark thousands. Save the "
            "numbers with a decimal point and no other mark.",
            place->line.number, quoted(word.bytes, word.length).text);
    return meaning;
}

/* Runs ahead over fields of one byte or none, the commonest by far. Returns how many. */
static size_t add_short_fields(cell_sink *cells, field_reader *reader, size_t most) {
    if (!reader->at || cells->out->values.count > 256)
        return 0;
    const char *at = reader->at;
    const char *const end = reader->end;
    const char separator = reader->separator;
    uint8_t *room = cells_room(cells, most);
    size_t count = 0;
    while (count < most && end - at >= 2) {
        const uint32_t code = cells->byte_codes[(uint8_t)*at]; /* the separator's is that of " " */
        const size_t length = *at != separator;
        if (!code || at[length] != separator)
            break;
        room[count++] = (uint8_t)(code - 1);
        at += length + 1;
    }
    cells_commit(cells, count);
    reader->at = at;
    return count;
}

static void add_row(word_sink *words, const table_body *table, byte_span line) {
    cell_sink *cells = words->file->cells;
    field_reader reader = fields_of(line, table->separator);
    for (size_t col = 0; col < table->first; col++)
        next_field(&reader);
    /* Where fields are of mixed lengths, running ahead would stop too often to pay. */
    bool is_terse = line.length <= 2 * table->end;
    for (size_t col = table->first; col < table->end; col++) {
        if (is_terse && (col += add_short_fields(cells, &reader, table->end - col)) == table->end)
            break;
        const byte_span field = next_field(&reader);
        words_add(words, field);
        is_terse &= field.length == 1 ? !is_quote(*field.bytes)
                                      : field.length == 0 && table->separator != ' ';
        if (is_terse && cells->out->values.count <= 256)
            cells_learn_byte(cells, *(field.length ? field.bytes : &table->separator),
                             value_of_word(field));
    }
    words_end_row(words);
    mz_spend(words->file->workspace, line.length + table->end);
}

/* Different numbers may be heights or prices; different words are a list. */
static void refuse_if_nothing_repeats(const file_reading *file, const table_body *table) {
    const value_table *values = &file->cells->out->values;
    for (uint32_t code = 0; code < values->count && values->count == file->cells->count; code++) {
        const value *cell = values_at(values, code);
        if (cell->kind == VALUE_TEXT && cell->length > 1 && is_letter(cell->text[0]))
            REFUSE_FILE("The file seems to be a list, not a grid: from line %zu on it holds words "
                        "such as %s, and no value twice. If they are cells, send \"form\": "
                        "\"table\".",
                        table->rows.items[0].number, value_shown(cell).text);
    }
}

void decode_table(const file_reading *file, text_lines lines, text_lines likely_rows,
                  char separator) {
    file->cells->out->style.separator = separator;
    table_body table = measure(file, lines_trimmed(lines), separator);
    table_drop_notes(file, &table, usual_row(&table, likely_rows));
    table_drop_labels(file, &table);
    check_rows(&table);
    cells_check_size(file->cells, (double)table.rows.count, (double)(table.end - table.first));

    field_context place = {.file = file, .separator = separator};
    word_sink words = words_start(file, value_of_field, &place);
    for (size_t row = 0; row < table.rows.count; row++) {
        place.line = table.rows.items[row];
        add_row(&words, &table, place.line.text);
    }
    if (file->form != FORM_TABLE)
        refuse_if_nothing_repeats(file, &table);
}

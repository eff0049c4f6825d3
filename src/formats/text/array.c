#include "formats/text/array.h"

#include "base/text/utf8.h"
#include "formats/json/grid_text.h"
#include "formats/text/array_search.h"
#include "formats/text/line_forms.h"
#include "formats/text/words.h"

enum { OPENING_BYTES = 64 << 10 }; /* in which the array must begin */

/* Or a list of them. */
static bool is_json_object(byte_span bytes, mazed_workspace *workspace) {
    source_reader reader = source_of(bytes, workspace);
    source_token first = source_next(&reader);
    if (span_is(first.text, "["))
        first = source_next(&reader);
    return first.kind == SOURCE_OPEN && *first.text.bytes == '{' &&
           source_next(&reader).kind == SOURCE_STRING &&
           source_next(&reader).kind == SOURCE_BINDING;
}

/* A caption may hold "(1, 1), (5, 5)", and a table's title may be in quotes. */
static bool recognizes(byte_span bytes) {
    const byte_span opening = span_up_to(bytes, OPENING_BYTES);
    bool has_bracket_or_quote = false;
    for (const char *byte = "[{(\"'`"; *byte; byte++)
        has_bracket_or_quote |= span_holds(opening, *byte);
    if (!has_bracket_or_quote)
        return false;
    mazed_workspace untimed = mz_empty_workspace((mazed_allocator){0});
    const found_array array = search_arrays(source_of(opening, &untimed)).best;
    if (array.kind == ARRAY_NONE)
        return is_json_object(opening, &untimed);
    const bool fills_file = 2 * (size_t)(array.end - array.start.at) > opening.length;
    if (array.kind == ARRAY_OF_STRINGS)
        return is_json_object(opening, &untimed) ||
               (array.rows > 1 && (array.cols > 1 || fills_file));
    return is_json_object(opening, &untimed) ||
           ((array.cols > 1 || array.depth > 0) && fills_file) ||
           (array.rows > 1 && array.cols > (array.depth > 0 ? 1U : 2U));
}

/* Digits of `bits` bits each, 32 bits at most. */
static bool read_digits(byte_span digits, unsigned bits, value *number) {
    uint32_t sum = 0;
    for (size_t i = 0; i < digits.length; i++) {
        const char digit = digits.bytes[i];
        if (!is_one_of(digit, bits == 1 ? "01" : "0123456789abcdefABCDEF"))
            return false;
        sum = (sum << bits) + (uint32_t)(digit & 15) + (is_letter(digit) ? 9 : 0);
    }
    *number = value_of_number(sum);
    return digits.length > 0 && digits.length * bits <= 32;
}

/* "1.5f", "1L", "0x1F" and "0b1010" are numbers too. */
static bool read_source_number(byte_span word, value *number) {
    if (span_starts_with(word, "0x") || span_starts_with(word, "0b"))
        return read_digits(span_after(word, 2), word.bytes[1] == 'x' ? 4 : 1, number);
    while (word.length > 0 && is_one_of(span_end(word)[-1], "fFdDlLuUm"))
        word.length--;
    return word_as_number(word, number);
}

static value value_of_source(const void *context, byte_span spelling) {
    const file_reading *file = context;
    value number;
    if (spelling.length >= 2 && is_one_of(*spelling.bytes, "\"'`") &&
        span_end(spelling)[-1] == *spelling.bytes) {
        const byte_span text = source_string(spelling, file->arena);
        return value_of_text(text.bytes, text.length);
    }
    return read_source_number(spelling, &number) ? number : value_of_word(spelling);
}

typedef struct {
    word_sink words;
    size_t line, first_line; /* on which the open row and the first began */
} row_writer;

static size_t cells_in_row(const row_writer *rows) {
    const cell_sink *cells = rows->words.file->cells;
    return cells->count + rows->words.waiting_count - cells->row_start;
}

static void end_row(row_writer *rows) {
    const mazed_grid *grid = &rows->words.file->cells->out->grid;
    const size_t count = cells_in_row(rows);
    if (count == 0)
        return;
    if (grid->rows > 0 && count != (size_t)grid->cols)
        REFUSE_FILE(
            "Row %d, on line %zu, has %zu value%s, but the first, on line %zu, has %d. Make "
            "all rows the same length.",
            grid->rows, rows->line, count, count == 1 ? "" : "s", rows->first_line, grid->cols);
    words_end_row(&rows->words);
}

static void add_cell(row_writer *rows, source_token token) {
    if (token.text.length == 3 && span_is(token.text, "..."))
        REFUSE_FILE(
            "Line %zu has \"...\" in place of cells. Print the whole array, or save it with "
            "savetxt.",
            token.line);
    if (cells_in_row(rows) == 0)
        rows->line = token.line;
    rows->first_line = rows->first_line ? rows->first_line : token.line;
    words_add(&rows->words, token.text);
}

static void decode_values(const file_reading *file, const found_array *array) {
    if (array->kind == ARRAY_FLAT && (array->rows == 1 || array->cols == 1))
        REFUSE_FILE(
            "The list on line %zu is flat, and nothing says where its rows end. Put each row "
            "in brackets, or send it as {\"width\", \"height\", \"data\"}.",
            array->line);
    cells_check_size(file->cells, (double)array->rows, (double)array->cols);
    row_writer rows = {.words = words_start(file, value_of_source, file)};
    source_reader reader = array->start;
    for (bool in_list = false; reader.at < array->end;) {
        const source_kind last = reader.last;
        const source_token token = source_next(&reader);
        if (token.kind == SOURCE_OPEN || token.kind == SOURCE_CLOSE) {
            in_list = token.kind == SOURCE_OPEN;
            end_row(&rows);
        } else if (token.kind == SOURCE_SEMICOLON) {
            end_row(&rows);
        } else if (in_list && token.kind != SOURCE_COMMA) {
            if (array->kind == ARRAY_FLAT && token.line != rows.line)
                end_row(&rows);
            add_cell(&rows, token);
        } else if (in_list && last == SOURCE_COMMA) { /* a space, printed without quotes */
            add_cell(&rows, (source_token){SOURCE_WORD, span_up_to(token.text, 0), token.line});
        }
    }
}

/* The strings are a file of their own, in any form that goes by lines. */
static void decode_strings(const file_reading *file, const found_array *array) {
    if (array->rows > MAX_LINES)
        cells_check_size(file->cells, MAX_LINES, 0);
    MZ_LIST(text_line) rows = {0};
    MZ_RESERVE(file->arena, rows, 1);
    for (source_reader reader = array->start; reader.at < array->end;) {
        const source_token token = source_next(&reader);
        if (token.kind != SOURCE_STRING && token.kind != SOURCE_BLOCK)
            continue;
        byte_span text =
            token.kind == SOURCE_BLOCK ? token.text : source_string(token.text, file->arena);
        if (token.kind == SOURCE_BLOCK && text.length > 1 && text.bytes[0] == '\\' &&
            is_line_break(text.bytes[1]))
            text = span_after(text, 1);
        const text_line only = line_of(text, token.line);
        const bool has_breaks = span_holds(text, '\n') || span_holds(text, '\r');
        const text_lines lines =
            has_breaks ? lines_of(file, text, token.line) : (text_lines){&only, 1};
        for (size_t i = 0; i < lines.count; i++) {
            const size_t number = token.kind == SOURCE_BLOCK ? lines.items[i].number : token.line;
            MZ_PUSH(file->arena, rows, line_of(lines.items[i].text, number));
        }
    }
    /* Whoever says "array" means its strings as they stand. */
    file_reading inner = *file;
    inner.form = file->form == FORM_ARRAY ? FORM_CHARACTERS : FORM_NONE;
    decode_lines(&inner, (text_lines){rows.items, rows.count});
    if (file->cells->out->form != FORM_POSTS)
        file->cells->out->form = FORM_ARRAY;
}

/* Objects as JavaScript and Python write them differ from JSON in quotes, commas and capitals. */
static byte_span respelled_as_json(const file_reading *file, const found_array *array) {
    MZ_LIST(char) json = {0};
    json.capacity = (size_t)(array->end - array->start.at);
    json.items = MZ_NEW(file->arena, char, json.capacity);
    for (source_reader reader = array->start; reader.at < array->end;) {
        const source_token token = source_next(&reader);
        MZ_RESERVE(file->arena, json, TEXT_ESCAPED_SIZE(token.text.length) + sizeof "false");
        if (token.kind == SOURCE_CLOSE && json.count > 0 && json.items[json.count - 1] == ',')
            json.count--;
        char *out = json.items + json.count;
        const value meaning = token.kind == SOURCE_WORD || token.kind == SOURCE_STRING
                                  ? value_of_source(file, token.text)
                                  : value_of_number(0);
        if (meaning.kind == VALUE_TEXT)
            out = text_escape(out, meaning.text, meaning.length);
        else if (meaning.kind != VALUE_NUMBER)
            out = stpcpy(out, value_shown(&meaning).text);
        else if (span_is(token.text, "(") || span_is(token.text, ")"))
            *out++ = token.kind == SOURCE_OPEN ? '[' : ']';
        else
            out = mempcpy(out, token.text.bytes, token.text.length);
        json.count = (size_t)(out - json.items);
    }
    return (byte_span){json.items, json.count};
}

static void decode_as_json(void *context) {
    const file_reading *file = context;
    decode_grid_text(file, file->bytes);
}

/* The JSON reader's message counts bytes in the respelled text, so it gains the array's line. */
static void decode_objects(file_reading file, const found_array *array) {
    file.bytes = respelled_as_json(&file, array);
    const mazed_status status = mz_try(decode_as_json, &file);
    if (status == MZ_REFUSED && last_refusal()->code == INVALID_GRID) {
        const problem cause = *last_refusal();
        REFUSE_FILE("The array on line %zu, taken as JSON without blanks, is no grid. %s",
                    array->line, cause.detail);
    }
    mz_check(status);
}

/* JSON's own reader is quicker, and knows more forms. If it refuses, the grid is left empty. */
static bool try_json(file_reading file) {
    const mazed_status status = mz_try(decode_as_json, &file);
    if (status != MZ_REFUSED || last_refusal()->code == GRID_TOO_LARGE) {
        mz_check(status);
        return true;
    }
    decoded_grid *out = file.cells->out;
    const mazed_allocator allocator = out->codes.allocator;
    decoded_grid_free(out);
    *out = decoded_grid_new(allocator);
    out->form = FORM_ARRAY;
    cells_start(file.cells, out, file.cells->max_cells);
    return false;
}

/* But not with a string, which may be a whole row. */
static bool opens_with_two_brackets(const file_reading *file) {
    source_reader reader = source_of(file->bytes, file->workspace);
    const source_token grid = source_next(&reader);
    const source_token row = source_next(&reader);
    return span_is(grid.text, "[") && span_is(row.text, "[") &&
           source_next(&reader).kind != SOURCE_STRING;
}

static void note_code(const file_reading *file, const found_array *array) {
    source_reader reader =
        source_of(span_between(file->bytes.bytes, array->start.at), file->workspace);
    bool has_code = false;
    while (source_next(&reader).kind != SOURCE_END)
        has_code |= reader.last != SOURCE_OPEN;
    reader = source_of(span_between(array->end, span_end(file->bytes)), file->workspace);
    while (source_next(&reader).kind != SOURCE_END)
        has_code |= reader.last == SOURCE_WORD || reader.last == SOURCE_STRING;
    if (has_code)
        decoded_grid_skip(file->cells->out, "text around the array");
}

static void decode(const file_reading *file) {
    const bool is_object = is_json_object(file->bytes, file->workspace);
    if ((is_object || opens_with_two_brackets(file)) && try_json(*file))
        return;
    const array_search found = search_arrays(source_of(file->bytes, file->workspace));
    const found_array *array = &found.best;
    const bool has_data = is_object && memmem(file->bytes.bytes, file->bytes.length, "\"data\"", 6);
    if (has_data && (array->kind == ARRAY_FLAT || array->rows < 2))
        mz_throw(MZ_REFUSED); /* for JSON's reason */
    /* Among an object's keys, one list is the cells without their rows, or one cell's walls. */
    if (array->kind == ARRAY_NONE || (array->rows < 2 && is_object))
        REFUSE_FILE(
            "From line 1 on, the file holds no array of rows, such as [[0, 1], [0, 0]]. Send "
            "one, or a flat list of cells as {\"width\", \"height\", \"data\"}, or another "
            "\"form\".");
    if (found.rival_line)
        REFUSE_FILE("Lines %zu and %zu each begin an array that could be the grid. Send only one.",
                    MZ_MIN(array->line, found.rival_line), MZ_MAX(array->line, found.rival_line));
    if (array->broken_line)
        REFUSE_FILE("The array that begins on line %zu is cut short on line %zu, or has something "
                    "there that is no row of plain values. Write every cell out.",
                    array->line, array->broken_line);

    if (array->kind == ARRAY_OF_OBJECTS)
        decode_objects(*file, array);
    else if (array->kind == ARRAY_OF_STRINGS)
        decode_strings(file, array);
    else
        decode_values(file, array);
    note_code(file, array);
}

const file_decoder array_decoder = {recognizes, decode};

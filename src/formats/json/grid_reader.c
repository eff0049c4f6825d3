#include "formats/json/grid_reader.h"

#include "base/text/utf8.h"
#include "formats/json/rows.h"
#include "formats/text/table_check.h"

void grid_reader_start(grid_reader *reader, decoded_grid *out, size_t max_cells,
                       mazed_allocator allocator) {
    *reader = (grid_reader){.memo.allocator = allocator,
                            .string.allocator = allocator,
                            .arena.allocator = allocator,
                            .data = {.bytes.allocator = allocator, .chunks.allocator = allocator}};
    cells_start(&reader->cells, out, max_cells);
}

void grid_reader_free(grid_reader *reader) {
    buffer_free(&reader->memo);
    buffer_free(&reader->string);
    buffer_free(&reader->data.bytes);
    buffer_free(&reader->data.chunks);
    mz_arena_clear(&reader->arena, 0);
}

void grid_reader_begin(grid_reader *reader, const token *first) {
    reader->is_text = first->kind == TOKEN_STRING;
    reader->state = reader->is_text ? READ_WHOLE_TEXT : READ_BETWEEN_ROWS;
}

void grid_reader_begin_data(grid_reader *reader, const token *first) {
    reader->cells.flat = true;
    if (first->kind == TOKEN_ARRAY) {
        reader->data.listed = true;
        reader->state = READ_CELLS;
    } else {
        reader->data.packed = true;
        buffer_room(&reader->data.bytes, 0);
        reader->base64 = (base64_reader){0};
        reader->state = READ_BASE64;
    }
}

void grid_reader_add_chunk(grid_reader *reader) {
    /* One of the two is 0, or else the mix of forms is refused in the end. */
    const chunk part = {NAN, NAN, NAN, NAN, reader->cells.count + reader->data.bytes.length};
    buffer_append(&reader->data.chunks, &part, sizeof part);
}

static void between_rows(grid_reader *reader, const token *next) {
    const int row = reader->cells.out->grid.rows;
    if (next->kind == TOKEN_CLOSE) {
        reader->state = READ_NOTHING;
    } else if (next->kind == TOKEN_ARRAY || next->kind == TOKEN_STRING) {
        const bool is_text = next->kind == TOKEN_STRING;
        if (row > 0 && is_text != reader->is_text)
            refuse(
                INVALID_GRID, phrase_of("/grid/%d", row).text,
                "Row %d is not of the same form as row 0. Send all rows as arrays, or all as text.",
                row);
        reader->is_text = is_text;
        reader->state = is_text ? READ_TEXT_ROW : READ_CELLS;
    } else if (next->kind != TOKEN_SEPARATOR) {
        refuse(INVALID_GRID, phrase_of("/grid/%d", row).text,
               "Row %d must be an array or a string. A flat list of cells is sent as "
               "{\"width\", \"height\", \"data\"}.",
               row);
    }
}

static void expect_kind(grid_reader *reader, cell_kind kind) {
    static const char *const kinds[] = {[SCALAR_CELLS] = "a single value",
                                        [COLOUR_CELLS] = "an array",
                                        [OBJECT_CELLS] = "an object"};
    if (kind == reader->kind)
        return;
    const value_table *values = &reader->cells.out->values;
    if (values->count > 1 || (values->count == 1 && values_at(values, 0)->kind != VALUE_HOLE))
        refuse(INVALID_GRID, cells_pointer(&reader->cells).text,
               "This cell is %s, but an earlier one is %s. Send all cells in one form, or null "
               "for a hole.",
               kinds[kind], kinds[reader->kind]);
    reader->kind = kind;
}

static void among_cells(grid_reader *reader, const token *next) {
    cell_sink *cells = &reader->cells;
    switch (next->kind) {
    case TOKEN_SEPARATOR:
        break;
    case TOKEN_CLOSE:
        if (!cells->flat)
            cells_end_row(cells, NULL);
        reader->state = cells->flat ? READ_NOTHING : READ_BETWEEN_ROWS;
        break;
    case TOKEN_STRING:
        expect_kind(reader, SCALAR_CELLS);
        reader->string.length = 0;
        buffer_room(&reader->string, 0);
        reader->state = READ_STRING_CELL;
        break;
    case TOKEN_ARRAY:
        expect_kind(reader, COLOUR_CELLS);
        reader->colour = (colour_cell){0};
        reader->state = READ_COLOUR_CELL;
        break;
    case TOKEN_OBJECT:
        expect_kind(reader, OBJECT_CELLS);
        reader->object = (object_cell){0};
        reader->state = READ_OBJECT_CELL;
        break;
    default:
        if (next->kind != TOKEN_NULL)
            expect_kind(reader, SCALAR_CELLS);
        cells_add(cells, cells_code_of(cells, value_of_token(next)));
    }
}

static void in_string_cell(grid_reader *reader, const token *next) {
    if (next->kind == TOKEN_TEXT)
        buffer_append(&reader->string, next->text, next->length);
    /* One that is surely too long is refused here without waiting for its end. */
    if (next->kind == TOKEN_TEXT && reader->string.length <= (size_t)2 * MAX_TEXT_BYTES)
        return;
    const value cell = value_of_text(reader->string.bytes, reader->string.length);
    cells_add(&reader->cells, cells_code_of(&reader->cells, cell));
    reader->state = READ_CELLS;
}

static void in_colour_cell(grid_reader *reader, const token *next) {
    if (colour_cell_take(&reader->colour, &reader->cells, next))
        reader->state = READ_CELLS;
}

static void in_object_cell(grid_reader *reader, const token *next) {
    if (object_cell_take(&reader->object, &reader->cells, reader->input, next,
                         &reader->named_sides))
        reader->state = READ_CELLS;
}

/* A file's byte order mark may have been read into the first row. */
static void add_text(grid_reader *reader, const char *text, size_t length) {
    while (reader->cells.count == 0 && length >= 3 && memcmp(text, TEXT_BYTE_ORDER_MARK, 3) == 0) {
        text += 3;
        length -= 3;
    }
    rows_add_text(&reader->cells, text, length);
}

/* A table's lines differ in length as its numbers do, and evening them out would be no cure. */
static void end_text_row(cell_sink *cells, const char *pointer) {
    const mazed_grid *grid = &cells->out->grid;
    const size_t length = cells->count - cells->row_start;
    if (grid->cols > 0 && length != (size_t)grid->cols && cells->out->form == FORM_NONE) {
        cells_check_limits(cells);
        refuse_mistaken_characters(cells->out, cells->count);
    }
    cells_end_row(cells, pointer);
}

static void in_text_row(grid_reader *reader, const token *next) {
    if (next->kind == TOKEN_TEXT) {
        add_text(reader, next->text, next->length);
    } else {
        end_text_row(&reader->cells, NULL);
        reader->state = READ_BETWEEN_ROWS;
    }
}

static void add_to_line(grid_reader *reader, const char *text, size_t length) {
    if (reader->blank_lines > 0 && reader->cells.count > 0)
        cells_end_row(&reader->cells, "/grid"); /* refuses the empty row */
    reader->blank_lines = 0;
    add_text(reader, text, length);
}

/* Line breaks are always escaped, so each comes as a token of its own. */
static void in_whole_text(grid_reader *reader, const token *next) {
    cell_sink *cells = &reader->cells;
    const bool ends_line = next->kind != TOKEN_TEXT || next->text[0] == '\n';
    if (reader->held_return && !ends_line)
        add_to_line(reader, "\r", 1);
    reader->held_return = !ends_line && next->text[0] == '\r';
    if (!ends_line && !reader->held_return)
        add_to_line(reader, next->text, next->length);
    else if (ends_line && cells->count > cells->row_start)
        end_text_row(cells, "/grid");
    else if (ends_line)
        reader->blank_lines++;
    if (next->kind != TOKEN_TEXT)
        reader->state = READ_NOTHING;
}

static void in_base64(grid_reader *reader, const token *next) {
    buffer *bytes = &reader->data.bytes;
    if (next->kind != TOKEN_TEXT)
        reader->state = READ_NOTHING;
    if (!(next->kind == TOKEN_TEXT ? base64_read(&reader->base64, next->text, next->length, bytes)
                                   : base64_finish(&reader->base64, bytes)))
        refuse(INVALID_GRID, "/grid/data",
               "\"data\" is not base64 (A-Z, a-z, 0-9, + and /). Plain cells go in an array.");
    if (bytes->length > most_packed_bytes(&reader->cells))
        cells_refuse_count(&reader->cells);
}

static void skim_cells(grid_reader *reader, lexer *input) {
    if (reader->kind == SCALAR_CELLS)
        rows_skim(&reader->cells, input, &reader->memo);
    else if (reader->kind == COLOUR_CELLS)
        colour_cells_skim(&reader->cells, input);
}

void grid_reader_read(grid_reader *reader, lexer *input) {
    static void (*const steps[])(grid_reader *, const token *) = {
        [READ_BETWEEN_ROWS] = between_rows,  [READ_CELLS] = among_cells,
        [READ_STRING_CELL] = in_string_cell, [READ_TEXT_ROW] = in_text_row,
        [READ_WHOLE_TEXT] = in_whole_text,   [READ_BASE64] = in_base64,
        [READ_COLOUR_CELL] = in_colour_cell, [READ_OBJECT_CELL] = in_object_cell,
    };
    reader->input = input;
    input->among_cells = true;
    while (reader->state != READ_NOTHING) {
        if (reader->state == READ_CELLS && input->expects != EXPECT_COMMA_OR_CLOSE)
            skim_cells(reader, input);
        token next;
        lexer_next(input, &next);
        if (next.kind == TOKEN_NONE)
            break;
        steps[reader->state](reader, &next);
    }
    input->among_cells = false;
    cells_check_limits(&reader->cells);
}

static bool mixes_digits_with_spaces(const cell_sink *cells) {
    bool has_digit = false;
    for (int digit = '0'; digit <= '9'; digit++)
        has_digit |= cells->byte_codes[digit] != 0;
    return has_digit && cells->byte_codes[' '];
}

void grid_reader_complete(grid_reader *reader, const cJSON *keys, mazed_workspace *workspace) {
    cell_sink *cells = &reader->cells;
    if (reader->kind != SCALAR_CELLS && reader->data.chunks.length > 0)
        refuse(INVALID_GRID, "/grid/chunks", "Chunks hold tiles, not arrays or objects.");
    if (cJSON_IsObject(keys))
        packed_grid_finish(
            (unpacker){.cells = cells, .workspace = workspace, .arena = &reader->arena}, keys,
            &reader->data);
    if (reader->kind == COLOUR_CELLS)
        colour_cells_finish(cells);
    if (reader->kind == OBJECT_CELLS)
        object_cells_finish(cells, reader->named_sides, workspace, &reader->arena);
    cells->out->spaced_digits = reader->is_text && mixes_digits_with_spaces(cells);
}

void grid_reader_finish(grid_reader *reader, const cJSON *keys, mazed_workspace *workspace) {
    grid_reader_complete(reader, keys, workspace);
    cells_seal(&reader->cells);
    grid_reader_free(reader);
}

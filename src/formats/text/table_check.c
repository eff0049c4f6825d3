#include "formats/text/table_check.h"

#include "base/text/utf8.h"

enum { LEAST_ROWS = 2, LEAST_FIELDS = 3, SHORTEST_BASE64 = 16 };

/* The character of a cell, or its first byte. */
static char byte_at(const decoded_grid *decoded, size_t index) {
    mazed_grid grid = decoded->grid;
    grid.codes = decoded->codes.bytes; /* it may not be sealed yet */
    const value *cell = values_at(&decoded->values, mazed_grid_code(&grid, index));
    if (cell->kind == VALUE_NUMBER)
        return (char)('0' + (int)cell->number);
    assert(cell->kind == VALUE_TEXT);
    return cell->text[0];
}

bool begins_as_base64_picture(byte_span text) {
    /* A data: URL, then how PNG, JPEG, GIF and binary PGM begin in base64. */
    static const char *const starts[] = {"data:image/", "iVBORw0KGg", "/9j/", "R0lGOD", "UDUK"};
    for (size_t i = 0; i < MZ_COUNT(starts); i++)
        if (text.length >= SHORTEST_BASE64 && span_starts_with(text, starts[i]))
            return true;
    return false;
}

static bool is_base64_picture(const decoded_grid *decoded) {
    char start[SHORTEST_BASE64];
    const size_t length = MZ_MIN(sizeof start, (size_t)decoded->grid.cols);
    for (size_t i = 0; i < length; i++)
        start[i] = byte_at(decoded, i);
    return begins_as_base64_picture((byte_span){start, length});
}

/* How many numbers these cells hold between separators; 0 if they hold anything else. */
static size_t count_numbers(const decoded_grid *decoded, size_t start, size_t end) {
    size_t count = 0;
    bool in_field = false;
    bool has_digit = false;
    for (size_t at = start; at <= end; at++) {
        const int byte = at < end ? byte_at(decoded, at) : ' ';
        if (strchr(",;\t ", byte)) {
            if (in_field && !has_digit)
                return 0;
            count += in_field;
            in_field = has_digit = false;
        } else if (text_is_digit((char)byte) || strchr(has_digit ? "+-.eE" : "+-.", byte)) {
            in_field = true;
            has_digit |= text_is_digit((char)byte);
        } else {
            return 0;
        }
    }
    return count;
}

/* Of the whole rows, and of the cells after them, which are a row of another length. */
static bool is_table_of_numbers(const decoded_grid *decoded, size_t cell_count) {
    const size_t cols = (size_t)decoded->grid.cols;
    const size_t in_rows = mazed_grid_size(&decoded->grid);
    const size_t fields = count_numbers(decoded, 0, cols);
    if (fields < LEAST_FIELDS || cell_count == cols)
        return false;
    for (size_t start = cols; start < in_rows; start += cols)
        if (count_numbers(decoded, start, start + cols) != fields)
            return false;
    return cell_count == in_rows || count_numbers(decoded, in_rows, cell_count) == fields;
}

static bool is_spaced_characters(const decoded_grid *decoded) {
    const size_t cols = (size_t)decoded->grid.cols;
    const size_t indent = byte_at(decoded, 0) == ' ';
    const bool all_alike = decoded->values.count <= 2; /* the space is one of them */
    if (all_alike || decoded->grid.rows < LEAST_ROWS || (cols - indent + 1) / 2 < LEAST_FIELDS)
        return false;
    for (size_t row = 0; row < (size_t)decoded->grid.rows; row++)
        for (size_t col = 0; col < cols; col++)
            if ((byte_at(decoded, row * cols + col) == ' ') != (col % 2 != indent))
                return false;
    return true;
}

static const char *meant_as(const decoded_grid *decoded, size_t cell_count) {
    if (is_base64_picture(decoded))
        return "a base64 picture";
    return is_table_of_numbers(decoded, cell_count) || is_spaced_characters(decoded) ? "a table"
                                                                                     : NULL;
}

bool is_mistaken_for_characters(const decoded_grid *decoded) {
    return meant_as(decoded, mazed_grid_size(&decoded->grid));
}

void refuse_mistaken_characters(const decoded_grid *decoded, size_t cell_count) {
    const char *meant = meant_as(decoded, cell_count);
    if (meant)
        refuse(UNKNOWN_VALUE, "/grid",
               "The text is %s, but in \"grid\" each character is a cell. Send it as \"file\"; add "
               "\"form\": \"characters\" there if each character is meant as a cell.",
               meant);
}

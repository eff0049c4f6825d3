#include "formats/text/table_check.h"

#include "base/text/utf8.h"

enum { LEAST_ROWS = 2, LEAST_FIELDS = 3 };

/* The character of a cell, or its first byte. */
static char byte_at(const decoded_grid *decoded, size_t index) {
    const value *cell = values_at(&decoded->values, mazed_grid_code(&decoded->grid, index));
    if (cell->kind == VALUE_NUMBER)
        return (char)('0' + (int)cell->number);
    assert(cell->kind == VALUE_TEXT);
    return cell->text[0];
}

static bool begins_with(const decoded_grid *decoded, const char *start) {
    size_t same = 0;
    while (start[same] && same < (size_t)decoded->grid.cols &&
           byte_at(decoded, same) == start[same])
        same++;
    return !start[same];
}

static bool is_base64_picture(const decoded_grid *decoded) {
    /* A data: URL, then how PNG, JPEG, GIF and binary PGM begin in base64. */
    static const char *const starts[] = {"data:image/", "iVBORw0KGg", "/9j/", "R0lGOD", "UDUK"};
    enum { SHORTEST = 16 };
    for (size_t i = 0; i < MZ_COUNT(starts); i++)
        if (decoded->grid.cols >= SHORTEST && begins_with(decoded, starts[i]))
            return true;
    return false;
}

/* How many numbers the row holds between separators; 0 if it holds anything else. */
static size_t count_numbers(const decoded_grid *decoded, int row) {
    const size_t start = (size_t)row * (size_t)decoded->grid.cols;
    const size_t end = start + (size_t)decoded->grid.cols;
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

static bool is_table_of_numbers(const decoded_grid *decoded) {
    const size_t fields = count_numbers(decoded, 0);
    int row = 1;
    while (fields >= LEAST_FIELDS && row < decoded->grid.rows &&
           count_numbers(decoded, row) == fields)
        row++;
    return row == decoded->grid.rows;
}

static bool is_spaced_characters(const decoded_grid *decoded) {
    const size_t cols = (size_t)decoded->grid.cols;
    const size_t indent = byte_at(decoded, 0) == ' ';
    const bool all_alike = decoded->values.count <= 2; /* the space is one of them */
    if (all_alike || (cols - indent + 1) / 2 < LEAST_FIELDS)
        return false;
    for (size_t row = 0; row < (size_t)decoded->grid.rows; row++)
        for (size_t col = 0; col < cols; col++)
            if ((byte_at(decoded, row * cols + col) == ' ') != (col % 2 != indent))
                return false;
    return true;
}

const char *mistaken_for_characters(const decoded_grid *decoded) {
    if (is_base64_picture(decoded))
        return "a base64 picture";
    if (decoded->grid.rows >= LEAST_ROWS &&
        (is_table_of_numbers(decoded) || is_spaced_characters(decoded)))
        return "a table";
    return NULL;
}

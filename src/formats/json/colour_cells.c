#include "formats/json/colour_cells.h"

#include "base/text/utf8.h"

enum { COLOURS_AT_ONCE = 256 };

#define SEND_WALLS "A cell's four walls are sent as {\"walls\": [top, right, bottom, left]}."

bool colour_cell_take(colour_cell *colour, cell_sink *cells, const token *next) {
    if (next->kind == TOKEN_SEPARATOR)
        return false;
    if (next->kind == TOKEN_NUMBER && colour->channels < 4 && next->number >= 0 &&
        next->number <= UINT8_MAX && next->number == floor(next->number)) {
        colour->rgba[colour->channels++] = (uint8_t)next->number;
        return false;
    }
    if (next->kind != TOKEN_CLOSE || colour->channels < 3)
        refuse(INVALID_GRID, cells_pointer(cells).text,
               "A cell that is an array is a colour: [r, g, b] or [r, g, b, a], whole numbers from "
               "0 to 255. %s",
               cells->flat ? "\"data\" is one flat list, not rows." : SEND_WALLS);
    if (colour->channels == 3)
        colour->rgba[3] = UINT8_MAX;
    cells_add_colours(cells, colour->rgba, 1);
    return true;
}

/* Returns what follows the number and any space, or NULL. */
static const char *skim_channel(const char *at, const char *end, uint8_t *channel) {
    const char *const start = at = skip_space(at, end);
    unsigned number = 0;
    for (; at < end && text_is_digit(*at) && number <= UINT8_MAX; at++)
        number = number * 10 + (unsigned)(*at - '0');
    if (at == start || number > UINT8_MAX || (*start == '0' && at - start > 1))
        return NULL;
    *channel = (uint8_t)number;
    at = skip_space(at, end);
    return at < end ? at : NULL;
}

/* Returns what follows the colour's comma, or NULL. */
static const char *skim_colour(const char *at, const char *end, uint8_t rgba[4]) {
    at = skip_space(at, end);
    if (at == end || *at != '[')
        return NULL;
    rgba[3] = UINT8_MAX;
    int channels = 0;
    do
        at = skim_channel(at + 1, end, &rgba[channels++]);
    while (at && *at == ',' && channels < 4);
    return at && channels >= 3 && end - at >= 2 && at[0] == ']' && at[1] == ',' ? at + 2 : NULL;
}

void colour_cells_skim(cell_sink *cells, lexer *input) {
    for (size_t count = COLOURS_AT_ONCE; count == COLOURS_AT_ONCE;) {
        uint8_t colours[4 * COLOURS_AT_ONCE];
        const char *after;
        for (count = 0; count < COLOURS_AT_ONCE &&
                        (after = skim_colour(input->at, input->end, &colours[4 * count]));
             count++) {
            input->at = after;
            input->expects = EXPECT_VALUE;
        }
        cells_add_colours(cells, colours, count);
    }
}

/* Read as colours, four zeros and ones a cell would be all but invisible, and so all floor. */
void colour_cells_finish(const cell_sink *cells) {
    const value_table *values = &cells->out->values;
    int used_bits = 0;
    for (uint32_t code = 0; code < values->count && used_bits <= 1; code++) {
        const value *held = values_at(values, code);
        if (held->kind == VALUE_COLOUR)
            used_bits |= held->rgba[0] | held->rgba[1] | held->rgba[2] | held->rgba[3];
    }
    if (used_bits == 1)
        refuse(INVALID_GRID, "/grid",
               "Each cell is four zeros and ones, but a colour's channels go to 255. " SEND_WALLS);
}

#include "formats/cells.h"

#include "base/text/utf8.h"

#include <float.h>

enum { WORTH_SHRINKING = 64 << 10 }; /* spare bytes; fewer would not repay the call */

decoded_grid decoded_grid_new(mazed_allocator allocator) {
    return (decoded_grid){.codes.allocator = allocator,
                          .shut_sides.allocator = allocator,
                          .word_memo.allocator = allocator,
                          .values = values_new(allocator)};
}

void decoded_grid_free(decoded_grid *decoded) {
    buffer_free(&decoded->codes);
    buffer_free(&decoded->shut_sides);
    buffer_free(&decoded->word_memo);
    values_free(&decoded->values);
}

value decoded_grid_meaning(const decoded_grid *decoded, value named) {
    const value pixel = decoded->is_picture ? value_as_colour(named) : named;
    if (pixel.kind != VALUE_COLOUR || values_at(&decoded->values, 0)->kind != VALUE_NUMBER)
        return pixel;
    const uint8_t *rgba = pixel.rgba;
    const bool is_grey = rgba[0] == rgba[1] && rgba[1] == rgba[2] && rgba[3] == UINT8_MAX;
    return is_grey ? value_of_number(rgba[0]) : pixel;
}

void decoded_grid_skip(decoded_grid *decoded, const char *what) {
    for (size_t i = 0; i < MAX_SKIPPED - 1; i++) {
        if (!decoded->skipped[i] || strcmp(decoded->skipped[i], what) == 0) {
            decoded->skipped[i] = what;
            return;
        }
    }
}

void cells_start(cell_sink *cells, decoded_grid *out, size_t max_cells) {
    *cells = (cell_sink){.out = out, .max_cells = max_cells};
    for (uint8_t place = 0; place < 16; place++)
        cells->shortlist.bytes[place] = place ^ 1; /* a byte that is never looked up here */
}

const char *cells_source(const cell_sink *cells, const char *pointer) {
    return cells->out->form == FORM_NONE ? pointer : "/file";
}

phrase cells_pointer(const cell_sink *cells) {
    if (cells->out->form != FORM_NONE)
        return phrase_of("/file");
    return cells->flat
               ? phrase_of("/grid/data/%zu", cells->count)
               : phrase_of("/grid/%d/%zu", cells->out->grid.rows, cells->count - cells->row_start);
}

/* U+0000 is held in two bytes but counts as one. */
static size_t length_as_sent(const value *text) {
    size_t length = text->length;
    for (uint32_t i = 0; i < text->length; i++)
        length -= text->text[i] == TEXT_NUL[0];
    return length;
}

uint32_t cells_code_of(cell_sink *cells, value subject) {
    if (subject.kind == VALUE_NUMBER &&
        fabs(subject.number) > (subject.rounded ? DBL_MAX : LARGEST_EXACT))
        refuse(INVALID_GRID, cells_pointer(cells).text,
               "A number past 2^53 cannot be held exactly. Put it in quotes, as a string.");
    if (subject.kind == VALUE_TEXT && subject.length > MAX_TEXT_BYTES &&
        length_as_sent(&subject) > MAX_TEXT_BYTES)
        refuse(INVALID_GRID, cells_pointer(cells).text,
               "A cell's string may have %d bytes at most. Send a shorter name for it.",
               MAX_TEXT_BYTES);
    const uint32_t code = values_add(&cells->out->values, &subject);
    if (code == NO_CODE)
        refuse(INVALID_GRID, cells_source(cells, "/grid"),
               "A grid may hold %d different strings at most. Send numbers instead.", MAX_TEXTS);
    return code;
}

static void widen(cell_sink *cells) {
    buffer *codes = &cells->out->codes;
    buffer_room(codes, 3 * cells->count);
    for (size_t i = cells->count; i-- > 0;)
        ((uint32_t *)(void *)codes->bytes)[i] = (uint8_t)codes->bytes[i];
    codes->length = cells->count * sizeof(uint32_t);
    cells->out->grid.wide = true;
}

void cells_add_codes(cell_sink *cells, const uint32_t *codes, size_t count) {
    if (!cells->out->grid.wide && cells->out->values.count > 256)
        widen(cells);
    if (cells->out->grid.wide) {
        buffer_append(&cells->out->codes, codes, count * sizeof *codes);
        cells->count += count;
        return;
    }
    uint8_t *room = cells_room(cells, count);
    for (size_t i = 0; i < count; i++)
        room[i] = (uint8_t)codes[i];
    cells_commit(cells, count);
}

void cells_add_values(cell_sink *cells, const value *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        values_prefetch(&cells->out->values, &values[i]);
    for (size_t i = 0; i < count; i++)
        cells_add(cells, cells_code_of(cells, values[i]));
}

static void shortlist_byte(cell_sink *cells, uint8_t byte) {
    cells->shortlist.bytes[byte % 16] = byte;
    cells->shortlist.codes[byte % 16] = (uint8_t)(cells->byte_codes[byte] - 1);
}

void cells_learn_byte(cell_sink *cells, char byte, value meaning) {
    cells->byte_codes[(uint8_t)byte] = cells_code_of(cells, meaning) + 1;
    shortlist_byte(cells, (uint8_t)byte);
}

size_t cells_add_known_bytes(cell_sink *cells, const char *bytes, size_t count) {
    const uint32_t *known = cells->byte_codes;
    size_t done = 0;
    if (cells->out->values.count > 256) {
        for (; done < count && known[(uint8_t)bytes[done]]; done++)
            cells_add(cells, known[(uint8_t)bytes[done]] - 1);
        return done;
    }
    uint8_t *room = cells_room(cells, count);
    for (bool stuck = false; !stuck && done < count;) {
        done += MZ_BEST(skim_bytes, &cells->shortlist, bytes + done, count - done, room + done);
        if (done < count && known[(uint8_t)bytes[done]])
            shortlist_byte(cells, (uint8_t)bytes[done]);
        /* Bytes that share a place on the shortlist would make the vector loop stop and start. */
        const size_t stretch_end = MZ_MIN(done + 128, count);
        for (; done < stretch_end && known[(uint8_t)bytes[done]]; done++)
            room[done] = (uint8_t)(known[(uint8_t)bytes[done]] - 1);
        stuck = done < stretch_end;
    }
    cells_commit(cells, done);
    return done;
}

void cells_add_bytes(cell_sink *cells, const void *bytes, size_t count, bool is_signed) {
    for (const char *at = bytes, *end = at + count; at < end;) {
        if (!cells->byte_codes[(uint8_t)*at])
            cells_learn_byte(cells, *at, value_of_number(is_signed ? (int8_t)*at : (uint8_t)*at));
        at += cells_add_known_bytes(cells, at, (size_t)(end - at));
    }
}

void cells_add_greys(cell_sink *cells, const uint8_t *greys, size_t count) {
    cells->out->is_picture = true;
    cells_add_bytes(cells, greys, count, false);
}

void cells_renumber(cell_sink *cells, value (*convert)(value), mazed_workspace *workspace,
                    mz_arena *arena) {
    decoded_grid *out = cells->out;
    uint32_t *new_codes = MZ_NEW(arena, uint32_t, out->values.count);
    memset(new_codes, 0xFF, out->values.count * sizeof *new_codes); /* NO_CODE */
    const value *old_values = values_copied(&out->values, arena);
    values_free(&out->values);
    const mazed_grid old = {.codes = out->codes.bytes, .wide = out->grid.wide};
    for (size_t i = 0; i < cells->count; i++) {
        const uint32_t code = mazed_grid_code(&old, i);
        if (new_codes[code] == NO_CODE) {
            const value kept = convert ? convert(old_values[code]) : old_values[code];
            new_codes[code] = values_add(&out->values, &kept);
        }
        mz_spend(workspace, 1);
    }

    /* In place, since the codes never get wider. */
    out->grid.wide = out->values.count > 256;
    for (size_t i = 0; i < cells->count; i++)
        cells_replace(cells, i, new_codes[mazed_grid_code(&old, i)]);
    out->codes.length = cells->count * (out->grid.wide ? sizeof(uint32_t) : 1);
}

_Noreturn void cells_refuse_count(const cell_sink *cells) {
    refuse(GRID_TOO_LARGE, cells_source(cells, "/grid"),
           "The grid has more than %zu cells. Send a smaller one, or raise --max-cells.",
           cells->max_cells);
}

void cells_check_size(const cell_sink *cells, double rows, double cols) {
    if (rows > MAZED_MAX_SIDE || cols > MAZED_MAX_SIDE)
        refuse(GRID_TOO_LARGE, cells_source(cells, "/grid"),
               "The grid has more than %d %s, the most for a side whatever --max-cells says. "
               "Send it in parts.",
               MAZED_MAX_SIDE, rows > MAZED_MAX_SIDE ? "rows" : "columns");
    if (rows * cols > (double)cells->max_cells)
        cells_refuse_count(cells);
}

void cells_check_limits(const cell_sink *cells) {
    if (!cells->flat)
        cells_check_size(cells, cells->out->grid.rows, (double)(cells->count - cells->row_start));
    if (cells->count > cells->max_cells)
        cells_refuse_count(cells);
}

static _Noreturn void refuse_uneven(const cell_sink *cells, size_t length, const char *pointer) {
    const mazed_grid *grid = &cells->out->grid;
    const int first = cells->out->form != FORM_NONE; /* people count a file's rows from 1 */
    refuse(INVALID_GRID,
           cells_source(cells, pointer ? pointer : phrase_of("/grid/%d", grid->rows).text),
           "Row %d has %zu cell%s but row %d has %d. Make all rows the same length.%s",
           first + grid->rows, length, length == 1 ? "" : "s", first, grid->cols,
           pointer && !first ? " A table or a saved maze is sent as \"file\"." : "");
}

void cells_end_row(cell_sink *cells, const char *pointer) {
    mazed_grid *grid = &cells->out->grid;
    const size_t length = cells->count - cells->row_start;
    if (grid->rows == 0 || length != (size_t)grid->cols || grid->rows == MAZED_MAX_SIDE) {
        cells_check_size(cells, 0, (double)length);
        if (grid->rows == 0)
            grid->cols = (int)length;
        if (length != (size_t)grid->cols)
            refuse_uneven(cells, length, pointer);
        cells_check_size(cells, grid->rows + 1, grid->cols);
    }
    grid->rows++;
    cells->row_start = cells->count;
}

void cells_seal(cell_sink *cells) {
    decoded_grid *out = cells->out;
    cells_check_limits(cells);
    if (cells->count == 0)
        refuse(INVALID_GRID, cells_source(cells, "/grid"),
               "The grid has no cells. Send at least one row with one cell.");
    buffer_free(&out->word_memo);
    if (out->codes.capacity - out->codes.length > WORTH_SHRINKING)
        buffer_resize(&out->codes, out->codes.length);
    out->grid.codes = out->codes.bytes;
    out->grid.code_count = out->values.count;
}

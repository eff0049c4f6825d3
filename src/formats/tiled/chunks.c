#include "formats/tiled/chunks.h"

enum { FARTHEST = 1 << 30 }; /* so that a chunk's far edge is an int too */

static bool is_whole(double number, double least) {
    return number >= least && number <= FARTHEST && number == floor(number);
}

/* Checks the limits before anything is decoded. Chunks may overlap, so their sum counts too. */
static mazed_rect measure(const cell_sink *cells, chunk_list chunks) {
    if (chunks.count == 0)
        refuse(INVALID_GRID, cells_source(cells, "/grid/chunks"),
               "The layer is empty. Choose one that has tiles.");
    double top = INFINITY, left = INFINITY, bottom = -INFINITY, right = -INFINITY, area = 0;
    for (const chunk *part = chunks.items; part != MZ_END(chunks); part++) {
        cells_check_size(cells, part->height, part->width);
        if (!is_whole(part->x, -FARTHEST) || !is_whole(part->y, -FARTHEST) ||
            !is_whole(part->width, 1) || !is_whole(part->height, 1))
            refuse(INVALID_GRID, cells_source(cells, "/grid/chunks"),
                   "A layer, and each chunk of one, needs a \"width\" and a \"height\" from 1. "
                   "These, \"x\" and \"y\" are whole numbers.");
        top = MZ_MIN(top, part->y);
        left = MZ_MIN(left, part->x);
        bottom = MZ_MAX(bottom, part->y + part->height);
        right = MZ_MAX(right, part->x + part->width);
        area += part->width * part->height;
    }
    cells_check_size(cells, bottom - top, right - left);
    if (area > (double)cells->max_cells)
        cells_refuse_count(cells);
    return (mazed_rect){(int)top, (int)left, (int)(bottom - top), (int)(right - left)};
}

static size_t data_length(chunk_list chunks, size_t index, size_t total) {
    return (index + 1 < chunks.count ? chunks.items[index + 1].start : total) -
           chunks.items[index].start;
}

/* Moves the cells, which came chunk after chunk, to their places. */
static void spread(const unpacker *source, chunk_list chunks, mazed_rect bounds) {
    cell_sink *cells = source->cells;
    buffer *codes = &cells->out->codes;
    const mazed_grid in_turn = {.codes =
                                    mz_alloc_copy(source->arena, codes->bytes, codes->length, 1),
                                .wide = cells->out->grid.wide};
    const size_t cols = (size_t)bounds.cols;
    uint32_t *empty_row = MZ_NEW(source->arena, uint32_t, cols);
    const uint32_t empty = cells_code_of(cells, value_of_number(0));
    for (size_t col = 0; col < cols; col++)
        empty_row[col] = empty;
    cells->count = codes->length = 0;
    for (int row = 0; row < bounds.rows; row++) {
        cells_add_codes(cells, empty_row, cols);
        mz_spend(source->workspace, cols / 8);
    }

    size_t next = 0;
    for (const chunk *part = chunks.items; part != MZ_END(chunks); part++) {
        const size_t width = (size_t)part->width;
        size_t first = (size_t)(part->y - bounds.top) * cols + (size_t)(part->x - bounds.left);
        for (int row = 0; row < (int)part->height; row++, first += cols) {
            for (size_t col = 0; col < width; col++)
                cells_replace(cells, first + col, mazed_grid_code(&in_turn, next++));
            mz_spend(source->workspace, width);
        }
    }
}

static void set_bounds(cell_sink *cells, mazed_rect bounds) {
    cells->out->grid.rows = bounds.rows;
    cells->out->grid.cols = bounds.cols;
    cells->top = bounds.top;
    cells->left = bounds.left;
}

void unpack_chunks(unpacker *source, chunk_list chunks, byte_span data) {
    const mazed_rect bounds = measure(source->cells, chunks);
    for (size_t i = 0; i < chunks.count; i++) {
        const chunk *part = &chunks.items[i];
        unpack(source, (byte_span){data.bytes + part->start, data_length(chunks, i, data.length)},
               (int)part->height, (int)part->width);
    }
    if (chunks.count > 1) {
        spread(source, chunks, bounds);
        cells_renumber(source->cells, NULL, source->workspace, source->arena);
    }
    set_bounds(source->cells, bounds);
}

void lay_out_listed_chunks(const unpacker *source, chunk_list chunks) {
    cell_sink *cells = source->cells;
    const mazed_rect bounds = measure(cells, chunks);
    for (size_t i = 0; i < chunks.count; i++) {
        const chunk *part = &chunks.items[i];
        const size_t length = data_length(chunks, i, cells->count);
        if ((double)length != part->width * part->height)
            refuse(
                INVALID_GRID, phrase_of("/grid/chunks/%zu/data", i).text,
                "A chunk of width %.0f and height %.0f has %.0f tiles, but its \"data\" holds %zu.",
                part->width, part->height, part->width * part->height, length);
    }
    spread(source, chunks, bounds);
    cells_renumber(cells, tile_without_flips, source->workspace, source->arena);
    set_bounds(cells, bounds);
}

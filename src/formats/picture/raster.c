#include "formats/picture/raster.h"

static size_t pixel_size(const raster *image) {
    return image->rgba ? 4 : 1;
}

/* Most pictures become cells row by row, and are never held as pixels. */
static bool is_held_whole(const raster *image) {
    return image->interlaced || image->turn.transposed || image->turn.from_bottom ||
           image->turn.from_right;
}

void raster_start(raster *image) {
    cell_sink *cells = image->file->cells;
    const size_t rows = image->turn.transposed ? image->cols : image->rows;
    const size_t cols = image->turn.transposed ? image->rows : image->cols;
    cells_check_size(cells, (double)rows, (double)cols);
    cells->out->is_picture = true;
    image->pixels = mz_alloc(image->file->arena, is_held_whole(image) ? image->rows : 1,
                             image->cols * pixel_size(image));
}

uint8_t *raster_row(const raster *image, size_t row) {
    return image->pixels + (is_held_whole(image) ? row * image->cols * pixel_size(image) : 0);
}

static void add_from_palette(cell_sink *cells, const value *palette, const char *indices,
                             size_t count) {
    for (size_t done = 0; done < count;) {
        const uint8_t index = (uint8_t)indices[done];
        if (!cells->byte_codes[index])
            cells_learn_byte(cells, indices[done], palette[index]);
        done += cells_add_known_bytes(cells, indices + done, count - done);
    }
}

static void add_row(const raster *image, const uint8_t *pixels, size_t count) {
    cell_sink *cells = image->file->cells;
    if (image->rgba)
        cells_add_colours(cells, pixels, count);
    else if (image->palette)
        add_from_palette(cells, image->palette, (const char *)pixels, count);
    else
        cells_add_greys(cells, pixels, count);
    cells_end_row(cells, NULL);
}

void raster_end_row(const raster *image) {
    mz_spend(image->file->workspace, image->cols * pixel_size(image));
    if (!is_held_whole(image))
        add_row(image, image->pixels, image->cols);
}

void raster_finish(const raster *image) {
    if (!is_held_whole(image))
        return;
    const orientation turn = image->turn;
    const ptrdiff_t size = (ptrdiff_t)pixel_size(image);
    const ptrdiff_t across = turn.from_right ? -size : size;
    const ptrdiff_t down = (turn.from_bottom ? -size : size) * (ptrdiff_t)image->cols;
    const uint8_t *corner = raster_row(image, turn.from_bottom ? image->rows - 1 : 0) +
                            (turn.from_right ? (ptrdiff_t)(image->cols - 1) * size : 0);
    const ptrdiff_t rows = (ptrdiff_t)(turn.transposed ? image->cols : image->rows);
    const ptrdiff_t cols = (ptrdiff_t)(turn.transposed ? image->rows : image->cols);
    uint8_t *upright = MZ_NEW(image->file->arena, uint8_t, cols * size);
    for (ptrdiff_t row = 0; row < rows; row++) {
        for (ptrdiff_t col = 0; col < cols; col++) {
            const uint8_t *pixel =
                corner + (turn.transposed ? col * down + row * across : row * down + col * across);
            if (image->rgba)
                memcpy(upright + 4 * col, pixel, 4);
            else
                upright[col] = *pixel;
        }
        add_row(image, upright, (size_t)cols);
        mz_spend(image->file->workspace, (size_t)(cols * size));
    }
}

/* Takes a codec's rows of pixels, turns them upright, and makes cells of them. */
#ifndef MAZED_FORMATS_PICTURE_RASTER_H
#define MAZED_FORMATS_PICTURE_RASTER_H

#include "formats/decoder.h"
#include "formats/picture/orientation.h"

typedef struct {
    const file_reading *file;
    size_t rows, cols;    /* as stored */
    bool rgba;            /* four bytes a pixel; else one */
    const value *palette; /* what each of 256 bytes stands for, or NULL for greys */
    orientation turn;
    bool interlaced; /* rows are written more than once */
    uint8_t *pixels; /* set by raster_start */
} raster;

/* Refuses a picture that is past the limits, before any pixel is decoded. */
void raster_start(raster *image);

/* Where a row is to be written. Rows are written from the top, and each is then ended. */
uint8_t *raster_row(const raster *image, size_t row);
void raster_end_row(const raster *image);

void raster_finish(const raster *image);

#endif

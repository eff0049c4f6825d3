/* Netpbm's greymap, in digits (P2) or bytes (P5). Robots save their maps in it. */
#include "formats/picture/codec.h"
#include "formats/picture/raster.h"

#include <ctype.h>

typedef struct {
    const uint8_t *at, *end;
} cursor;

static void skip_comment(cursor *in) {
    if (in->at < in->end && *in->at == '#')
        while (in->at < in->end && *in->at != '\n' && *in->at != '\r')
            in->at++;
}

/* A number too large for any use is read as UINT32_MAX. */
static uint32_t read_number(cursor *in) {
    for (skip_comment(in); in->at < in->end && isspace(*in->at); skip_comment(in))
        in->at++;
    if (in->at == in->end)
        refuse_damaged_picture("PGM", CUT_SHORT);
    if (!isdigit(*in->at))
        refuse_damaged_picture("PGM", "something other than a whole number stands in it");
    uint64_t number = 0;
    for (; in->at < in->end && isdigit(*in->at); in->at++)
        number = MZ_MIN(number * 10 + (uint64_t)(*in->at - '0'), UINT32_MAX);
    return (uint32_t)number;
}

static uint32_t read_binary(cursor *in, size_t size) {
    const uint32_t level = size == 2 ? (uint32_t)in->at[0] << 8 | in->at[1] : in->at[0];
    in->at += size;
    return level;
}

/* One blank ends the header, but a program on Windows may have made two bytes of it. */
static void find_binary_pixels(cursor *in, size_t length) {
    skip_comment(in);
    if ((size_t)(in->end - in->at) <= length)
        refuse_damaged_picture("PGM", CUT_SHORT);
    const bool two = (size_t)(in->end - in->at) == length + 2 && memcmp(in->at, "\r\n", 2) == 0;
    in->at += two ? 2 : 1;
}

void decode_pgm(const file_reading *file) {
    const uint8_t *bytes = (const uint8_t *)file->bytes.bytes;
    const bool binary = bytes[1] == '5';
    if (!binary && bytes[1] != '2')
        refuse(INVALID_GRID, "/file", "The file is a PBM or PPM picture. Save it as PNG or PGM.");
    cursor in = {bytes + 2, bytes + file->bytes.length};
    raster image = {.file = file};
    image.cols = read_number(&in);
    image.rows = read_number(&in);
    const uint32_t white = read_number(&in);
    if (image.rows == 0 || image.cols == 0 || white == 0 || white > UINT16_MAX)
        refuse_damaged_picture("PGM",
                               "its header needs a width, a height, and 1 to 65535 for white");
    raster_start(&image);
    const size_t sample_size = white > UINT8_MAX ? 2 : 1;
    if (binary)
        find_binary_pixels(&in, image.rows * image.cols * sample_size);

    uint8_t *greys = MZ_NEW(file->arena, uint8_t, white + 1);
    for (uint32_t level = 0; level <= white; level++)
        greys[level] = (uint8_t)((level * 255 + white / 2) / white);
    for (size_t row = 0; row < image.rows; row++) {
        uint8_t *pixels = raster_row(&image, row);
        for (size_t col = 0; col < image.cols; col++) {
            const uint32_t level = binary ? read_binary(&in, sample_size) : read_number(&in);
            if (level > white)
                refuse_damaged_picture("PGM", "a pixel is lighter than its header's white");
            pixels[col] = greys[level];
        }
        raster_end_row(&image);
    }
    raster_finish(&image);
}

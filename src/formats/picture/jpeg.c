#include "formats/picture/codec.h"
#include "formats/picture/raster.h"

#include <stdio.h> /* which libjpeg's headers expect */

#include <jerror.h>
#include <jpeglib.h>

enum {
    EXIF_MARKER = JPEG_APP0 + 1,
    ROWS_BUFFERED = 64, /* of each component, at most, while libjpeg scales colours up */
};

typedef struct {
    const file_reading *file;
    struct jpeg_decompress_struct codec;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
} jpeg_reading;

static void refuse_jpeg(j_common_ptr codec) {
    char cause[JMSG_LENGTH_MAX];
    codec->err->format_message(codec, cause);
    refuse_damaged_picture("JPEG", codec->err->msg_code == JWRN_JPEG_EOF ? CUT_SHORT : cause);
}

/* libjpeg only warns of lost pixels, and paints them grey. These warnings are mere quirks. */
static void judge_message(j_common_ptr codec, int level) {
    const int code = codec->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR &&
        code != JWRN_ADOBE_XFORM && code != JWRN_NOT_SEQUENTIAL)
        refuse_jpeg(codec);
}

/* Called for each row of blocks in each scan, of which a small file can hold thousands. */
static void watch_deadline(j_common_ptr codec) {
    const jpeg_reading *reading = codec->client_data;
    mz_spend(reading->file->workspace, reading->codec.image_width * DCTSIZE);
}

/* libjpeg takes no allocator. So as much is taken from the arena, and never touched. */
static void charge_codec(jpeg_reading *reading) {
    struct jpeg_decompress_struct *codec = &reading->codec;
    size_t size = (size_t)codec->image_width * (size_t)codec->num_components * ROWS_BUFFERED;
    for (int i = 0; jpeg_has_multiple_scans(codec) && i < codec->num_components; i++)
        size += sizeof(JBLOCK) * codec->comp_info[i].width_in_blocks *
                codec->comp_info[i].height_in_blocks;
    for (jpeg_saved_marker_ptr marker = codec->marker_list; marker; marker = marker->next)
        size += sizeof *marker + marker->data_length;
    mz_alloc(reading->file->arena, size, 1);
}

static orientation find_orientation(const jpeg_reading *reading) {
    const size_t header = sizeof EXIF_HEADER;
    for (jpeg_saved_marker_ptr marker = reading->codec.marker_list; marker; marker = marker->next)
        if (marker->data_length > header && memcmp(marker->data, EXIF_HEADER, header) == 0)
            return exif_orientation(reading->file->arena, marker->data + header,
                                    marker->data_length - header);
    return (orientation){0};
}

/* Adobe's programs, and all that followed them, store 255 for no ink. */
static void inks_to_rgba(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + 127) / 255);
        pixel[3] = 255;
    }
}

static void read_jpeg(void *context) {
    jpeg_reading *reading = context;
    struct jpeg_decompress_struct *codec = &reading->codec;
    const byte_span bytes = reading->file->bytes;
    jpeg_create_decompress(codec);
    codec->progress = &reading->progress;
    jpeg_mem_src(codec, (const unsigned char *)bytes.bytes, bytes.length);
    jpeg_save_markers(codec, EXIF_MARKER, UINT16_MAX);
    jpeg_read_header(codec, TRUE);

    const bool has_inks = codec->out_color_space == JCS_CMYK;
    raster image = {.file = reading->file,
                    .rows = codec->image_height,
                    .cols = codec->image_width,
                    .rgba = codec->out_color_space != JCS_GRAYSCALE,
                    .turn = find_orientation(reading)};
    if (image.rgba && !has_inks)
        codec->out_color_space = JCS_EXT_RGBA;
    raster_start(&image);
    charge_codec(reading);

    jpeg_start_decompress(codec);
    for (size_t row = 0; row < image.rows; row++) {
        uint8_t *pixels = raster_row(&image, row);
        jpeg_read_scanlines(codec, &pixels, 1);
        if (has_inks)
            inks_to_rgba(pixels, image.cols);
        raster_end_row(&image);
    }
    raster_finish(&image);
}

void decode_jpeg(const file_reading *file) {
    jpeg_reading reading = {.file = file, .progress.progress_monitor = watch_deadline};
    reading.codec.client_data = &reading;
    reading.codec.err = jpeg_std_error(&reading.errors);
    reading.errors.error_exit = refuse_jpeg;
    reading.errors.emit_message = judge_message;
    const mazed_status status = mz_try(read_jpeg, &reading);
    jpeg_destroy_decompress(&reading.codec);
    mz_check(status);
}

#include "unit/pictures/pictures.h"

#include <jpeglib.h>
#include <png.h>

enum { EXIF_HEADER_SIZE = 6 };

typedef struct {
    uint8_t bytes[32];
} exif_segment;

/* A big-endian TIFF header, and a directory with the one tag. */
static exif_segment exif_of(int orientation) {
    exif_segment segment = {"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01"};
    segment.bytes[25] = (uint8_t)orientation;
    return segment;
}

static void set_palette(png_structp png, png_infop info, const png_content *content) {
    png_color colours[256];
    png_byte alphas[256];
    const int count = 1 << content->depth;
    for (int i = 0; i < count; i++) {
        const uint8_t *rgba = content->palette + 4 * i;
        colours[i] = (png_color){rgba[0], rgba[1], rgba[2]};
        alphas[i] = rgba[3];
    }
    png_set_PLTE(png, info, colours, count);
    png_set_tRNS(png, info, alphas, count, NULL);
}

saved save_png(const png_content *content) {
    saved file = {0};
    FILE *out = open_memstream(&file.bytes, &file.length);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, out);
    png_set_compression_level(png, 1);
    png_set_IHDR(png, info, (png_uint_32)content->cols, (png_uint_32)content->rows, content->depth,
                 content->type, content->interlaced, 0, 0);
    if (content->type == PNG_COLOR_TYPE_PALETTE)
        set_palette(png, info, content);
    exif_segment exif = exif_of(content->orientation);
    if (content->orientation)
        png_set_eXIf_1(png, info, sizeof exif - EXIF_HEADER_SIZE, exif.bytes + EXIF_HEADER_SIZE);
    png_write_info(png, info);
    png_set_packing(png);
    const int row_size =
        content->cols * png_get_channels(png, info) * (content->depth == 16 ? 2 : 1);
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--)
        for (int row = 0; row < content->rows; row++)
            png_write_row(png, content->samples + row * row_size);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(out);
    return file;
}

saved save_jpeg(const jpeg_content *content) {
    saved file = {0};
    FILE *out = open_memstream(&file.bytes, &file.length);
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct codec = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&codec);
    jpeg_stdio_dest(&codec, out);
    codec.image_height = (JDIMENSION)content->rows;
    codec.image_width = (JDIMENSION)content->cols;
    codec.input_components = content->channels;
    codec.in_color_space = content->channels == 1   ? JCS_GRAYSCALE
                           : content->channels == 3 ? JCS_RGB
                                                    : JCS_CMYK;
    jpeg_set_defaults(&codec);
    jpeg_set_quality(&codec, content->quality, TRUE);
    if (content->progressive)
        jpeg_simple_progression(&codec);
    jpeg_start_compress(&codec, TRUE);
    const exif_segment exif = exif_of(content->orientation);
    if (content->orientation)
        jpeg_write_marker(&codec, JPEG_APP0 + 1, exif.bytes, sizeof exif);
    for (int row = 0; row < content->rows; row++) {
        JSAMPROW samples = (JSAMPROW)content->samples + row * content->cols * content->channels;
        jpeg_write_scanlines(&codec, &samples, 1);
    }
    jpeg_finish_compress(&codec);
    jpeg_destroy_compress(&codec);
    fclose(out);
    return file;
}

saved save_canvas(const canvas *picture, int quality) {
    if (quality)
        return save_jpeg(
            &(jpeg_content){picture->rows, picture->cols, 3, quality, .samples = picture->rgb});
    return save_png(&(png_content){picture->rows, picture->cols, PNG_COLOR_TYPE_RGB, 8,
                                   .samples = picture->rgb});
}

cJSON *ask_about(const char *route, saved file, const char *fields) {
    char *text = base64_of(file.bytes, file.length);
    cJSON *reply = ask(route, "{'file':'data:application/octet-stream;base64,%s'%s}", text, fields);
    free(text);
    free(file.bytes);
    return reply;
}

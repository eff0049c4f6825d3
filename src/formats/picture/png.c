/* libpng, with its memory in the arena: nothing is left to free when a failure jumps out of it. */
#include "formats/picture/codec.h"
#include "formats/picture/raster.h"

#include <png.h>

typedef struct {
    byte_span rest;
    mazed_workspace *workspace;
} png_source;

static void *arena_allocate(png_structp png, png_alloc_size_t size) {
    return mz_alloc(png_get_mem_ptr(png), size, 1);
}

static void leave_to_arena(png_structp png, void *block) {
    (void)png, (void)block;
}

static void refuse_png(png_structp png, const char *cause) {
    (void)png;
    refuse_damaged_picture("PNG", cause);
}

static void ignore_warning(png_structp png, const char *warning) {
    (void)png, (void)warning;
}

static void read_bytes(png_structp png, png_bytep out, size_t count) {
    png_source *source = png_get_io_ptr(png);
    if (count > source->rest.length)
        png_error(png, CUT_SHORT);
    memcpy(out, source->rest.bytes, count);
    source->rest = (byte_span){source->rest.bytes + count, source->rest.length - count};
    mz_spend(source->workspace, count);
}

static const value *read_palette(mz_arena *arena, png_structp png, png_infop info) {
    png_colorp colours = NULL;
    png_bytep alphas = NULL;
    int colour_count = 0;
    int alpha_count = 0;
    png_get_PLTE(png, info, &colours, &colour_count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    bool all_grey = true;
    for (int i = 0; i < colour_count; i++)
        all_grey &= colours[i].red == colours[i].green && colours[i].red == colours[i].blue;

    value *palette = MZ_NEW(arena, value, PNG_MAX_PALETTE_LENGTH);
    for (int i = 0; i < PNG_MAX_PALETTE_LENGTH; i++) {
        const png_color colour = i < colour_count ? colours[i] : (png_color){0};
        const uint8_t rgba[4] = {colour.red, colour.green, colour.blue,
                                 i < alpha_count ? alphas[i] : 255};
        palette[i] = all_grey ? value_of_number(colour_brightness(rgba)) : value_of_colour(rgba);
    }
    return palette;
}

/* Asks for a palette's indices, for greys as they look on white paper, or for RGBA. */
static void choose_pixels(raster *image, png_structp png, png_infop info) {
    const int type = png_get_color_type(png, info);
    if (type == PNG_COLOR_TYPE_PALETTE) {
        png_set_packing(png);
        image->palette = read_palette(image->file->arena, png, info);
        return;
    }
    png_set_expand(png);
    png_set_scale_16(png);
    image->rgba = type & PNG_COLOR_MASK_COLOR;
    if (image->rgba)
        png_set_filler(png, 255, PNG_FILLER_AFTER);
    else
        png_set_background_fixed(png, &(png_color_16){0, 255, 255, 255, 255},
                                 PNG_BACKGROUND_GAMMA_SCREEN, 0, PNG_FP_1);
}

void decode_png(const file_reading *file) {
    png_source source = {file->bytes, file->workspace};
    png_structp png =
        png_create_read_struct_2(PNG_LIBPNG_VER_STRING, NULL, refuse_png, ignore_warning,
                                 file->arena, arena_allocate, leave_to_arena);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &source, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours give the better message */
    /* Texts and colour profiles are of no use here, and may inflate to any size. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "eXIf", 1);
    png_read_info(png, info);

    raster image = {.file = file,
                    .rows = png_get_image_height(png, info),
                    .cols = png_get_image_width(png, info)};
    png_bytep exif;
    png_uint_32 exif_length;
    if (png_get_eXIf_1(png, info, &exif_length, &exif))
        image.turn = exif_orientation(file->arena, exif, exif_length);
    choose_pixels(&image, png, info);
    const int passes = png_set_interlace_handling(png);
    image.interlaced = passes > 1;
    raster_start(&image);

    png_read_update_info(png, info);
    assert(png_get_rowbytes(png, info) == image.cols * (image.rgba ? 4 : 1));
    for (int pass = 0; pass < passes; pass++) {
        for (size_t row = 0; row < image.rows; row++) {
            png_read_row(png, raster_row(&image, row), NULL);
            raster_end_row(&image);
        }
    }
    raster_finish(&image);
}

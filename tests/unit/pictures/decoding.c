/* Every pixel of every kind of file, and what a damaged one is told. */
#include "unit/pictures/pictures.h"

#include <math.h>
#include <png.h>

enum { ROWS = 19, COLS = 27, MAX_CELLS = 1 << 20 };

static decoded_grid decoded;

static void decode(void *input) {
    decode_file(input);
}

static mazed_status try_to_decode(saved file, int64_t deadline) {
    const mazed_allocator allocator = mazed_system_allocator();
    decoded_grid_free(&decoded);
    decoded = decoded_grid_new(allocator);
    cell_sink cells;
    cells_start(&cells, &decoded, MAX_CELLS);
    mz_arena arena = {.allocator = allocator};
    file_reading input = {{file.bytes, file.length},
                          .cells = &cells,
                          .workspace = mazed_workspace_create(allocator),
                          .arena = &arena};
    mazed_workspace_set_deadline(input.workspace, deadline, NULL);
    const mazed_status status = mz_try(decode, &input);
    mazed_workspace_destroy(input.workspace);
    mz_arena_clear(&arena, 0);
    return status;
}

/* Frees the file. */
static void expect_size(saved file, int rows, int cols) {
    ck_assert_msg(try_to_decode(file, INT64_MAX) == MAZED_OK, "%s", last_refusal()->detail);
    ck_assert(decoded.is_picture && decoded.form == FORM_PICTURE);
    ck_assert(decoded.grid.rows == rows && decoded.grid.cols == cols);
    free(file.bytes);
}

static void expect_refusal(saved file, problem_code code, const char *words) {
    REQUIRE(try_to_decode(file, INT64_MAX) == MZ_REFUSED, "%zu bytes were read", file.length);
    REQUIRE(last_refusal()->code == code && strstr(last_refusal()->detail, words), "%s",
            last_refusal()->detail);
}

static const value *pixel_at(int index) {
    return values_at(&decoded.values, mazed_grid_code(&decoded.grid, (size_t)index));
}

static void expect_pixel(int index, const uint8_t rgba[4], bool is_grey, int slack) {
    const value *pixel = pixel_at(index);
    REQUIRE(pixel->kind == (is_grey ? VALUE_NUMBER : VALUE_COLOUR), "kind %d", pixel->kind);
    if (is_grey) {
        const double on_white = 255 - (255 - rgba[0]) * rgba[3] / 255.0;
        REQUIRE(fabs(pixel->number - on_white) <= slack + 0.5, "%g at %d", pixel->number, index);
    }
    for (int channel = 0; !is_grey && channel < 4; channel++)
        REQUIRE(abs(pixel->rgba[channel] - rgba[channel]) <= slack, "%s at %d",
                value_shown(pixel).text, index);
}

static const struct {
    int type, channels, depth;
} png_kinds[] = {
    {PNG_COLOR_TYPE_GRAY, 1, 1}, {PNG_COLOR_TYPE_GRAY, 1, 2},  {PNG_COLOR_TYPE_GRAY, 1, 4},
    {PNG_COLOR_TYPE_GRAY, 1, 8}, {PNG_COLOR_TYPE_GRAY, 1, 16}, {PNG_COLOR_TYPE_GA, 2, 8},
    {PNG_COLOR_TYPE_GA, 2, 16},  {PNG_COLOR_TYPE_RGB, 3, 8},   {PNG_COLOR_TYPE_RGB, 3, 16},
    {PNG_COLOR_TYPE_RGBA, 4, 8}, {PNG_COLOR_TYPE_RGBA, 4, 16},
};

START_TEST(png_of_any_depth_gives_its_pixels) {
    const int channels = png_kinds[_i / 2].channels;
    const int depth = png_kinds[_i / 2].depth;
    const int most = depth == 16 ? 255 : (1 << depth) - 1;
    const int size = depth == 16 ? 2 : 1;
    rng source = {(uint64_t)_i};
    uint8_t samples[ROWS * COLS * 8];
    for (int i = 0; i < ROWS * COLS * channels; i++)
        memset(samples + i * size, random_below(&source, most + 1), (size_t)size);
    expect_size(save_png(&(png_content){ROWS, COLS, png_kinds[_i / 2].type, depth, _i % 2,
                                        .samples = samples}),
                ROWS, COLS);
    for (int i = 0; i < ROWS * COLS; i++) {
        uint8_t rgba[4] = {0, 0, 0, 255};
        for (int channel = 0; channel < channels; channel++)
            rgba[channels == 2 ? 3 * channel : channel] =
                (uint8_t)(samples[(i * channels + channel) * size] * 255 / most);
        expect_pixel(i, rgba, channels <= 2, 0);
    }
}
END_TEST

START_TEST(a_palette_gives_colours_unless_it_is_all_grey) {
    const int depth = 1 << _i / 2;
    const bool is_grey = _i % 2;
    rng source = {(uint64_t)_i};
    uint8_t palette[256 * 4];
    for (int i = 0; i < 256 * 4; i++)
        palette[i] = is_grey && i % 4 % 3 ? palette[i - 1] : (uint8_t)random_below(&source, 256);
    uint8_t indices[ROWS * COLS];
    for (int i = 0; i < ROWS * COLS; i++)
        indices[i] = (uint8_t)random_below(&source, 1 << depth);
    expect_size(save_png(&(png_content){ROWS, COLS, PNG_COLOR_TYPE_PALETTE, depth, _i % 3 == 0,
                                        indices, .palette = palette}),
                ROWS, COLS);
    for (int i = 0; i < ROWS * COLS; i++)
        expect_pixel(i, palette + 4 * indices[i], is_grey, 0);
}
END_TEST

START_TEST(jpeg_gives_greys_colours_and_inks) {
    static const int channel_counts[] = {1, 3, 4};
    const int channels = channel_counts[_i / 2];
    uint8_t samples[ROWS * COLS * 4];
    for (int i = 0; i < ROWS * COLS * channels; i++)
        samples[i] =
            (uint8_t)(30 + 40 * (i % channels) + 2 * (i / channels / COLS) + i / channels % COLS);
    expect_size(save_jpeg(&(jpeg_content){ROWS, COLS, channels, 100, _i % 2, .samples = samples}),
                ROWS, COLS);
    for (int i = 0; i < ROWS * COLS; i++) {
        const uint8_t *sample = samples + i * channels;
        uint8_t rgba[4] = {0, 0, 0, 255};
        for (int channel = 0; channel < channels && channel < 3; channel++)
            rgba[channel] = (uint8_t)(sample[channel] * (channels == 4 ? sample[3] : 255) / 255);
        expect_pixel(i, rgba, channels == 1, 3);
    }
}
END_TEST

/* How the stored rows "abc" and "def" are shown, by the tag's value. 9 is no orientation. */
static const char *const shown[] = {"abcdef", "cbafed", "fedcba", "defabc", "adbecf",
                                    "daebfc", "fcebda", "cfbead", "abcdef"};

START_TEST(a_picture_is_turned_as_its_exif_data_says) {
    const int tag = _i / 3 + 1;
    uint8_t greys[6];
    uint8_t colours[6 * 3];
    for (int i = 0; i < 6 * 3; i++)
        greys[i / 3] = colours[i] = (uint8_t)(i / 3 * 50);
    const bool is_grey = _i % 3 > 0;
    const saved file =
        _i % 3 == 2
            ? save_jpeg(&(jpeg_content){2, 3, 1, 100, false, greys, tag})
            : save_png(&(png_content){2, 3, is_grey ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGB, 8,
                                      .samples = is_grey ? greys : colours, .orientation = tag});
    const bool on_its_side = tag >= 5 && tag <= 8;
    expect_size(file, on_its_side ? 3 : 2, on_its_side ? 2 : 3);
    for (int i = 0; i < 6; i++) {
        const uint8_t grey = greys[shown[tag - 1][i] - 'a'];
        expect_pixel(i, (uint8_t[]){grey, grey, grey, 255}, is_grey, 3);
    }
}
END_TEST

#define LITERAL(text)                                                                              \
    { text, sizeof(text) - 1 }

/* Each is black, 51 and white. */
static const saved greymaps[] = {
    LITERAL("P2 3 1 255 0 51 255"),
    LITERAL("P2\r\n# CREATOR: GIMP\r\n3 1 # size\r\n5\r\n0\t1\r\n# more\r\n5\r\n"),
    LITERAL("P5\n# CREATOR: map_saver.cpp 0.050 m/pix\n3 1\n255\n\0\x33\xFF"),
    LITERAL("P5\r\n3 1\r\n255\r\n\0\x33\xFF"),
    LITERAL("P5 3 1 50\n\0\n2\n"),
    LITERAL("P5 3 1 1000\n\0\0\0\xC8\x03\xE8"),
};

START_TEST(pgm_is_scaled_to_its_white) {
    ck_assert_int_eq(try_to_decode(greymaps[_i], INT64_MAX), MAZED_OK);
    ck_assert(decoded.grid.rows == 1 && decoded.grid.cols == 3);
    ck_assert(pixel_at(0)->number == 0 && pixel_at(1)->number == 51 && pixel_at(2)->number == 255);
}
END_TEST

static const struct {
    saved file;
    problem_code code;
    const char *words;
} bad_files[] = {
    {LITERAL("P2 3 1 255 0 51"), INVALID_GRID, "ends before its last pixel"},
    {LITERAL("P5 3 1 255\nab"), INVALID_GRID, "ends before its last pixel"},
    {LITERAL("P2 3 1 255 0 -1 0"), INVALID_GRID, "whole number"},
    {LITERAL("P2 1 1 15 16"), INVALID_GRID, "lighter than"},
    {LITERAL("P2 1 1 0 0"), INVALID_GRID, "1 to 65535"},
    {LITERAL("P6 1 1 255\nabc"), INVALID_GRID, "PBM or PPM"},
    {LITERAL("P5 60000 60000 255\n"), GRID_TOO_LARGE, "--max-cells"},
    {LITERAL("P5 18446744073709551617 1 255\na"), GRID_TOO_LARGE, "columns"},
    {LITERAL("\x89PNG\n\x1A\n\0\0\0\rIHDR"), INVALID_GRID, "as binary data"},
};

START_TEST(a_bad_header_is_named) {
    expect_refusal(bad_files[_i].file, bad_files[_i].code, bad_files[_i].words);
}
END_TEST

/* A PNG, a plain JPEG or a progressive one, of noise. */
static saved noise_of(int kind, int rows, int cols) {
    rng source = {1};
    uint8_t *samples = calloc((size_t)rows, (size_t)cols);
    for (int i = 0; i < rows * cols; i++)
        samples[i] = (uint8_t)random_below(&source, 256);
    const saved file =
        kind ? save_jpeg(&(jpeg_content){rows, cols, 1, 50, kind == 2, .samples = samples})
             : save_png(&(png_content){rows, cols, PNG_COLOR_TYPE_GRAY, 8, .samples = samples});
    free(samples);
    return file;
}

START_TEST(a_file_that_is_cut_short_anywhere_is_refused) {
    const saved file = noise_of(_i, ROWS, COLS);
    const size_t closing = _i ? 2 : 12; /* the end marker, after the last pixel */
    for (size_t length = 8; length < file.length - closing; length++)
        expect_refusal((saved){file.bytes, length}, INVALID_GRID, "ends before its last pixel");
    free(file.bytes);
}
END_TEST

START_TEST(a_png_with_any_byte_changed_is_refused) {
    const saved file = noise_of(0, ROWS, COLS);
    for (size_t at = 4; at < file.length - 12; at++) {
        file.bytes[at] ^= 4;
        expect_refusal(file, INVALID_GRID, "PNG file is damaged");
        file.bytes[at] ^= 4;
    }
    free(file.bytes);
}
END_TEST

START_TEST(too_large_a_picture_is_refused_by_its_header) {
    const saved file = noise_of(_i, 1025, 1024);
    expect_refusal((saved){file.bytes, 400}, GRID_TOO_LARGE, "--max-cells");
    free(file.bytes);
}
END_TEST

START_TEST(decoding_watches_the_deadline) {
    const saved file = noise_of(_i, 1024, 1024);
    ck_assert_int_eq(try_to_decode(file, 0), MAZED_TIME_LIMIT);
    ck_assert_uint_lt(decoded.codes.length, MAX_CELLS / 2);
    free(file.bytes);
}
END_TEST

static void free_decoded(void) {
    decoded_grid_free(&decoded);
}

void add_decoding_tests(Suite *suite) {
    TCase *group = add_group(suite, "decoding");
    tcase_add_checked_fixture(group, NULL, free_decoded);
    tcase_add_loop_test(group, png_of_any_depth_gives_its_pixels, 0, 2 * COUNT_OF(png_kinds));
    tcase_add_loop_test(group, a_palette_gives_colours_unless_it_is_all_grey, 0, 8);
    tcase_add_loop_test(group, jpeg_gives_greys_colours_and_inks, 0, 6);
    tcase_add_loop_test(group, a_picture_is_turned_as_its_exif_data_says, 0, 3 * COUNT_OF(shown));
    tcase_add_loop_test(group, pgm_is_scaled_to_its_white, 0, COUNT_OF(greymaps));
    tcase_add_loop_test(group, a_bad_header_is_named, 0, COUNT_OF(bad_files));
    tcase_add_loop_test(group, a_file_that_is_cut_short_anywhere_is_refused, 0, 3);
    tcase_add_test(group, a_png_with_any_byte_changed_is_refused);
    tcase_add_loop_test(group, too_large_a_picture_is_refused_by_its_header, 0, 3);
    tcase_add_loop_test(group, decoding_watches_the_deadline, 0, 3);
}

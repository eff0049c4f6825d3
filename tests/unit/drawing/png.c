/* Decodes the pictures, and looks at them where the cells lie. */
#include "formats/drawing/layout.h"
#include "unit/drawing/staging.h"

#include <math.h>
#include <png.h>

typedef struct {
    const uint8_t *rgb;
    int width, height;
    layout plan;
} picture;

static picture picture_drawn(void) {
    ck_assert_int_eq(try_drawing(draw_png), MAZED_OK);
    png_image image = {.version = PNG_IMAGE_VERSION};
    ck_assert(
        png_image_begin_read_from_memory(&image, staged_job.out->bytes, staged_job.out->length));
    image.format = PNG_FORMAT_RGB;
    uint8_t *rgb = MZ_NEW(staged_job.arena, uint8_t, PNG_IMAGE_SIZE(image));
    ck_assert(png_image_finish_read(&image, NULL, rgb, 0, NULL));
    return (picture){rgb, (int)image.width, (int)image.height, lay_out(&staged)};
}

static uint32_t pixel_at(const picture *seen, int x, int y) {
    REQUIRE(x >= 0 && x < seen->width && y >= 0 && y < seen->height, "%d, %d is outside", x, y);
    const uint8_t *rgb = seen->rgb + 3 * (y * seen->width + x);
    return (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}

/* The colour this share of a step from a cell's middle. */
static uint32_t colour_toward(const picture *seen, int row, int col, int direction, float share) {
    const point middle = layout_middle(&seen->plan, mz_cell(row, col));
    const point step = layout_step(&seen->plan, direction);
    return pixel_at(seen, (int)(middle.x + step.x * share), (int)(middle.y + step.y * share));
}

static uint32_t colour_at(const picture *seen, int row, int col) {
    return colour_toward(seen, row, col, MAZED_UP, 0);
}

static bool is_grey(uint32_t colour) {
    return colour == (colour & 255) * 0x010101;
}

static void stage_noise(rng *source, int rows, int cols) {
    char *text = MZ_ZEROED(staged_job.arena, char, rows *(cols + 1) + 1);
    for (int i = 0; i < rows * (cols + 1); i++)
        text[i] = (char)(i % (cols + 1) == cols ? '\n' : random_chance(source, 40) ? '#' : '.');
    stage_file(text);
}

static const int sizes[][2] = {{4, 5}, {37, 23}, {9, 150}, {300, 20}, {3, 7000}, {9000, 4}};

START_TEST(each_cell_shows_whether_it_is_a_wall) {
    const int rows = sizes[_i / 5][0], cols = sizes[_i / 5][1];
    stage_noise(&(rng){(uint64_t)_i}, rows, cols);
    staged.board.hex = (mazed_hex)(_i % 5);
    const picture seen = picture_drawn();
    ck_assert_int_ge(MZ_MAX(seen.width, seen.height), 250);
    for (uint32_t i = 0; i < (uint32_t)(rows * cols); i++) {
        const mazed_cell cell = mz_cell_in(mz_whole(&staged_grid.grid), i);
        const bool wall = scene_is_wall(&staged, mazed_grid_at(&staged_grid.grid, cell));
        REQUIRE(colour_at(&seen, cell.row, cell.col) == (wall ? DARK : WHITE), "cell %u", i);
    }
}
END_TEST

START_TEST(a_hexagon_reaches_its_neighbours_but_not_the_corners_of_its_square) {
    stage_file("....\n.#..\n....\n");
    staged.board.hex = MAZED_HEX_ODD_ROWS;
    const picture seen = picture_drawn();
    for (int direction = MAZED_LEFT; direction <= MAZED_DOWN_RIGHT; direction++) {
        ck_assert_uint_eq(colour_toward(&seen, 1, 1, direction, 0.44F), DARK);
        ck_assert_uint_eq(colour_toward(&seen, 1, 1, direction, 0.56F), WHITE);
    }
    ck_assert_uint_eq(colour_toward(&seen, 0, 1, MAZED_DOWN_RIGHT, 1), DARK);
}
END_TEST

START_TEST(a_side_is_a_line_if_either_cell_shuts_it) {
    const int rows = sizes[_i][0], cols = sizes[_i][1];
    rng source = {(uint64_t)_i};
    uint8_t *masks = MZ_NEW(staged_job.arena, uint8_t, rows * cols);
    for (int i = 0; i < rows * cols; i++)
        masks[i] = (uint8_t)(random_below(&source, 16) & (int)random_bits(&source));
    stage_masks(masks, rows, cols);
    const picture seen = picture_drawn();
    const mazed_rect whole = mz_whole(&staged_grid.grid);
    for (uint32_t i = 0; i < 4 * mz_area(whole); i++) {
        const int side = (int)(i % 4);
        const mazed_cell cell = mz_cell_in(whole, i / 4), next = mazed_advance(cell, side, 1);
        const int facing = mz_contains(whole, next) ? masks[mz_index_in(whole, next)] : 0;
        const bool shut = (masks[i / 4] >> side | facing >> mz_opposite(side)) & 1;
        REQUIRE(colour_toward(&seen, cell.row, cell.col, side, 0.5F) == (shut ? DARK : WHITE),
                "side %d of cell %u", side, i / 4);
    }
}
END_TEST

START_TEST(dearer_ground_is_darker) {
    stage_file("0,2,9,500\n0,2,9,1\n0,2,9,1\n");
    const picture seen = picture_drawn();
    ck_assert_uint_eq(colour_at(&seen, 0, 0), WHITE);
    for (int col = 1; col < 4; col++)
        ck_assert(lightness_of(colour_at(&seen, 0, col)) <
                  lightness_of(colour_at(&seen, 0, col - 1)));
    ck_assert(lightness_of(colour_at(&seen, 0, 3)) > 2 * lightness_of(colour_at(&seen, 1, 3)));
}
END_TEST

START_TEST(a_path_joins_its_cells_and_has_unlike_ends) {
    stage_file("....\n#...\n....\n");
    STAGE_PATH({0, 0}, {0, 1}, {1, 2}, {2, 2});
    const picture seen = picture_drawn();
    const uint32_t path = colour_at(&seen, 0, 1);
    ck_assert(!is_grey(path));
    ck_assert_uint_eq(colour_toward(&seen, 0, 1, MAZED_LEFT, 0.5F), path);
    ck_assert_uint_eq(colour_toward(&seen, 0, 1, MAZED_DOWN_RIGHT, 0.5F), path);
    ck_assert_uint_eq(colour_toward(&seen, 0, 1, MAZED_RIGHT, 0.4F), WHITE);
    const uint32_t entry = colour_toward(&seen, 0, 0, MAZED_LEFT, 0.25F);
    const uint32_t exit = colour_toward(&seen, 2, 2, MAZED_LEFT, 0.25F);
    ck_assert((entry >> 8 & 255) > 2 * (entry >> 16));
    ck_assert((exit >> 16) > 2 * (exit >> 8 & 255));
}
END_TEST

START_TEST(a_path_that_stops_short_has_no_exit_at_its_end) {
    stage_file("..#.\n..#.\n");
    STAGE_PATH({0, 0}, {0, 1});
    staged.exits = (mazed_cells){&(mazed_cell){0, 3}, 1};
    const picture seen = picture_drawn();
    ck_assert_uint_eq(colour_toward(&seen, 0, 1, MAZED_DOWN, 0.25F), WHITE);
    ck_assert(!is_grey(colour_toward(&seen, 0, 3, MAZED_DOWN, 0.25F)));
}
END_TEST

START_TEST(no_line_crosses_the_map_for_a_seam_or_a_link) {
    stage_file(".......\n.......\n.......\n#######\n");
    staged.board.wrap_x = true;
    staged.board.links = (mazed_links){&(mazed_link){.from = {2, 5}, .to = {2, 1}}, 1};
    STAGE_PATH({0, 1}, {0, 0}, {0, 6}, {1, 6}, {2, 6}, {2, 5}, {2, 1}, {2, 0});
    const picture seen = picture_drawn();
    const uint32_t path = colour_at(&seen, 1, 6),
                   ring = colour_toward(&seen, 2, 5, MAZED_UP, 0.36F);
    ck_assert_uint_eq(colour_toward(&seen, 0, 0, MAZED_LEFT, 0.45F), path);
    ck_assert_uint_eq(colour_toward(&seen, 0, 6, MAZED_RIGHT, 0.45F), path);
    ck_assert_uint_eq(colour_at(&seen, 0, 3), WHITE);
    ck_assert_uint_eq(colour_at(&seen, 2, 3), WHITE);
    ck_assert(!is_grey(ring) && ring != path);
    ck_assert_uint_eq(colour_toward(&seen, 2, 1, MAZED_UP, 0.36F), ring);
}
END_TEST

START_TEST(floods_and_regions_are_in_colour) {
    stage_file("..#.\n..#.\n");
    staged.flooded = (uint8_t[]){0xC0, 0x40};
    picture seen = picture_drawn();
    ck_assert(!is_grey(colour_at(&seen, 0, 0)));
    ck_assert_uint_eq(colour_at(&seen, 1, 1), colour_at(&seen, 0, 0));
    ck_assert_uint_eq(colour_at(&seen, 1, 0), WHITE);

    staged.flooded = NULL;
    staged.labels = (uint32_t[]){1, 1, 0, 2, 3, 1, 0, 2};
    seen = picture_drawn();
    for (int a = 0; a < 8; a++)
        for (int b = 0; b < a; b++)
            ck_assert_int_eq(colour_at(&seen, a / 4, a % 4) == colour_at(&seen, b / 4, b % 4),
                             staged.labels[a] == staged.labels[b]);
    ck_assert_uint_eq(colour_toward(&seen, 1, 0, MAZED_RIGHT, 0.5F), DARK);
}
END_TEST

START_TEST(heat_darkens_with_distance) {
    stage_file(".....\n####.\n");
    stage_distances((double[]){0, 1, 2, 3, 4, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY},
                    NULL);
    const picture seen = picture_drawn();
    for (int col = 1; col < 5; col++)
        ck_assert(lightness_of(colour_at(&seen, 0, col)) <
                  lightness_of(colour_at(&seen, 0, col - 1)));
    ck_assert_uint_eq(colour_at(&seen, 1, 0), DARK);
    ck_assert_uint_eq(colour_at(&seen, 1, 4), WHITE);
}
END_TEST

enum { SIDE = 300, CORRIDOR = 20, MIDDLE = 150 };

/* With few greys the picture has a palette, and with all it has none. */
START_TEST(a_picture_changes_only_on_the_floor_along_its_path) {
    static uint8_t greys[SIDE * SIDE];
    rng source = {7};
    for (int i = 0; i < SIDE * SIDE; i++)
        greys[i] = (uint8_t)((abs(i / SIDE - MIDDLE) <= CORRIDOR / 2 ? 128 : 0) +
                             random_below(&source, _i ? 128 : 3));
    stage_greys(greys, SIDE, SIDE);
    mazed_cell path[SIDE];
    for (int col = 0; col < SIDE; col++)
        path[col] = mz_cell(MIDDLE, col);
    stage_path(path, SIDE);
    const picture seen = picture_drawn();
    ck_assert(seen.width == SIDE && seen.height == SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int off_path = abs(i / SIDE - MIDDLE);
        const uint32_t colour = pixel_at(&seen, i % SIDE, i / SIDE);
        REQUIRE(off_path > 1 || !is_grey(colour), "the path is too thin at pixel %d", i);
        REQUIRE(off_path < 6 || colour == greys[i] * 0x010101U, "pixel %d has changed", i);
    }
}
END_TEST

START_TEST(bands_leave_no_trace) {
    stage_noise(&(rng){3}, 12, 17);
    STAGE_PATH({0, 0}, {1, 1}, {2, 1}, {2, 2}, {11, 2});
    staged.board.hex = (mazed_hex)(_i % 5);
    staged.labels = _i == 5 ? (uint32_t[12 * 17]){[20] = 1, [37] = 1, [100] = 2, [203] = 3} : NULL;
    const picture whole = picture_drawn();
    mz_threshold_shift = 20;
    const picture banded = picture_drawn();
    ck_assert(memcmp(whole.rgb, banded.rgb, 3 * (size_t)(whole.width * whole.height)) == 0);
}
END_TEST

void add_png_tests(Suite *suite) {
    TCase *group = add_staged_group(suite, "png");
    tcase_add_loop_test(group, each_cell_shows_whether_it_is_a_wall, 0, 5 * COUNT_OF(sizes));
    tcase_add_test(group, a_hexagon_reaches_its_neighbours_but_not_the_corners_of_its_square);
    tcase_add_loop_test(group, a_side_is_a_line_if_either_cell_shuts_it, 0, COUNT_OF(sizes));
    tcase_add_test(group, dearer_ground_is_darker);
    tcase_add_test(group, a_path_joins_its_cells_and_has_unlike_ends);
    tcase_add_test(group, a_path_that_stops_short_has_no_exit_at_its_end);
    tcase_add_test(group, no_line_crosses_the_map_for_a_seam_or_a_link);
    tcase_add_test(group, floods_and_regions_are_in_colour);
    tcase_add_test(group, heat_darkens_with_distance);
    tcase_add_loop_test(group, a_picture_changes_only_on_the_floor_along_its_path, 0, 2);
    tcase_add_loop_test(group, bands_leave_no_trace, 0, 6);
}

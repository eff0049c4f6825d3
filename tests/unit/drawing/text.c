/* Text comes back in the style in which it was sent. */
#include "unit/drawing/staging.h"

#include <math.h>

static const char *text_drawn(void) {
    ck_assert_int_eq(try_drawing(draw_text), MAZED_OK);
    return staged_job.out->bytes;
}

/* A file, and the same with a path down the second column and one step to the right. */
static const char *const solved[][2] = {
    {"# ##\n#  #\n####\n", "#*##\n#**#\n####\n"},
    {"#S##\n#.E#\n####\n", "#S##\n#*E#\n####\n"},
    {"* **\n*  *\n****\n", "*o**\n*oo*\n****\n"},
    {"🧱⬜🧱🧱\n🧱⬜⬜🧱\n🧱🧱🧱🧱\n",
     "🧱 *🧱🧱\n🧱 * *🧱\n🧱🧱🧱🧱\n"},
    {"1;0;1;1\n1;0;0;1\n1;1;0;1\n", "1;*;1;1\n1;*;*;1\n1;1;0;1\n"},
    {"1,,1,1\n1,,,1\n1,1,,1\n", "1,*,1,1\n1,*,*,1\n1,1,,1\n"},
    {"1,0,1,1\n1,0,0,1\n1,\"a,b\",0,1\n", "1,*,1,1\n1,*,*,1\n1,\"a,b\",0,1\n"},
    {"1 0 1 1\n1 0 0 1\n1 25 0 1\n", " 1  *  1  1\n 1  *  *  1\n 1 25  0  1\n"},
    {"[[1,0,1,1],[1,0,0,1],[1,1,1,1]]", "1 * 1 1\n1 * * 1\n1 1 1 1\n"},
    {"[\"#.##\",\"#..#\",\"####\"]", "#*##\n#**#\n####\n"},
    {"[[1,0,1,1],[1,0,0,1],[1,1,2.718281828,1]]", "#*##\n#**#\n##.#\n"},
    {"o--o  o--o\n|  |  |  |\no  o  o  o\n|  |     |\no--o--o--o\n",
     "o--o  o--o\n|  |* |  |\no  o* o  o\n|  |**** |\no--o--o--o\n"},
};

START_TEST(a_path_is_drawn_in_the_style_of_the_file) {
    stage_file(solved[_i][0]);
    STAGE_PATH({0, 1}, {1, 1}, {1, 2});
    ck_assert_str_eq(text_drawn(), solved[_i][1]);
}
END_TEST

START_TEST(masks_are_drawn_between_posts) {
    stage_masks((uint8_t[]){1 << MAZED_RIGHT, 1 << MAZED_UP, 1 << MAZED_LEFT, 0}, 2, 2);
    STAGE_PATH({0, 0}, {1, 0});
    ck_assert_str_eq(text_drawn(), "+   +---+\n"
                                   "  * |    \n"
                                   "+ * +   +\n"
                                   "| *      \n"
                                   "+   +   +\n");
}
END_TEST

START_TEST(hexes_are_offset) {
    stage_file("#..\n.#.\n");
    staged.board.hex = MAZED_HEX_EVEN_ROWS;
    ck_assert_str_eq(text_drawn(), " # . .\n. # .\n");
    staged.board.hex = MAZED_HEX_ODD_COLS;
    ck_assert_str_eq(text_drawn(), "#   .\n  .\n.   .\n  #\n");
}
END_TEST

START_TEST(places_without_a_path_have_their_signs) {
    stage_file("......\n#####.\n");
    staged.entries = (mazed_cells){&(mazed_cell){0, 0}, 1};
    staged.blocked = (mazed_cells){&(mazed_cell){0, 1}, 1};
    staged.board.links = (mazed_links){&(mazed_link){.from = {0, 2}, .to = {0, 4}}, 1};
    staged.exits = (mazed_cells){&(mazed_cell){1, 5}, 1};
    ck_assert_str_eq(text_drawn(), "Sx@.@.\n#####E\n");
}
END_TEST

START_TEST(floods_are_stars_and_regions_are_letters) {
    stage_file("..#.\nb.#.\n");
    staged.flooded = (uint8_t[]){0xC0, 0x40};
    ck_assert_str_eq(text_drawn(), "**#.\nb*#.\n");
    staged.flooded = NULL;
    staged.labels = (uint32_t[]){1, 1, 0, 2, 0, 1, 0, 2};
    ck_assert_str_eq(text_drawn(), "aa#b\n.a#b\n");
}
END_TEST

START_TEST(distances_are_digits_numbers_or_arrows) {
    static const double costs[] = {0, 10.25, 20, INFINITY, INFINITY, 40};
    stage_file("...\n##.\n");
    stage_distances(costs, NULL);
    ck_assert_str_eq(text_drawn(), "025\n##9\n");
    stage_distances(costs, "*LL..U");
    ck_assert_str_eq(text_drawn(), "*←←\n##↑\n");
    stage_file("0,0,0\n1,1,0\n");
    stage_distances(costs, NULL);
    ck_assert_str_eq(text_drawn(), "0,10.3,20\n#,#,40\n");
    stage_masks((uint8_t[]){15, 15}, 1, 2);
    stage_distances((double[]){0, 120}, NULL);
    ck_assert_str_eq(text_drawn(), "+---+---+\n| 0 |120|\n+---+---+\n");
}
END_TEST

enum { STRIPED_ROWS = 64, STRIPED_COLS = 1200 };

static void stage_stripes(int period, int wall) {
    static uint8_t greys[STRIPED_ROWS * STRIPED_COLS];
    for (int i = 0; i < COUNT_OF(greys); i++)
        greys[i] = i % STRIPED_COLS % period < wall ? 0 : 255;
    stage_greys(greys, STRIPED_ROWS, STRIPED_COLS);
    mazed_cell path[STRIPED_ROWS];
    for (int row = 0; row < STRIPED_ROWS; row++)
        path[row] = mz_cell(row, period - 1);
    stage_path(path, STRIPED_ROWS);
}

START_TEST(a_shrunk_picture_keeps_every_wall_and_corridor) {
    stage_stripes(25, 3);
    const char *text = text_drawn();
    const size_t width = strcspn(text, "\n");
    ck_assert_uint_le(width, 120);
    int walls = 0;
    for (size_t i = 0; i < width; i++)
        walls += text[i] == '#' && (i == 0 || text[i - 1] != '#');
    ck_assert_int_ge(walls, STRIPED_COLS / 25 - 1); /* the path may hide the one beside it */
    for (; *text; text += width + 1)
        ck_assert_ptr_nonnull(memchr(text, '*', width));
}
END_TEST

START_TEST(a_picture_too_fine_for_text_is_an_overview) {
    stage_stripes(2, 1);
    const char *text = text_drawn();
    ck_assert_uint_eq(strcspn(text, "\n"), 120);
    ck_assert_mem_eq(text, "*:::", 4);
}
END_TEST

void add_text_tests(Suite *suite) {
    TCase *group = add_staged_group(suite, "text");
    tcase_add_loop_test(group, a_path_is_drawn_in_the_style_of_the_file, 0, COUNT_OF(solved));
    tcase_add_test(group, masks_are_drawn_between_posts);
    tcase_add_test(group, hexes_are_offset);
    tcase_add_test(group, places_without_a_path_have_their_signs);
    tcase_add_test(group, floods_are_stars_and_regions_are_letters);
    tcase_add_test(group, distances_are_digits_numbers_or_arrows);
    tcase_add_test(group, a_shrunk_picture_keeps_every_wall_and_corridor);
    tcase_add_test(group, a_picture_too_fine_for_text_is_an_overview);
}

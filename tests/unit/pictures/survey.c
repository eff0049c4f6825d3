/* Mazes as sites and scanners save them, solved with nothing said but the file. */
#include "unit/pictures/pictures.h"

#include <math.h>

static const maze_style plain = {
    8, 12, .pitch = 16, .line = 2, .margin = 40, .ink = BLACK, .paper = WHITE, .door_count = 2};

static maze_style random_style(rng *source) {
    static const double lines[] = {1, 1.5, 2, 3, 5};
    static const double margins[] = {0, 3, 40, 40};
    static const double turns[] = {0, 0, 0, 0.01, -0.07};
    static const uint32_t inks[] = {BLACK, BLACK, 0x606060, 0x1030A0};
    static const uint32_t papers[] = {WHITE, WHITE, 0xF5F0DC};
    maze_style style = {.round = random_chance(source, 30)};
    style.rows = 4 + random_below(source, style.round ? 3 : 9);
    style.cols = 12 + random_below(source, 8) + (style.round ? 12 : 0);
    style.pitch = 13 + random_below(source, 20) / 3.0;
    style.line = PICK(source, lines);
    style.margin = PICK(source, margins);
    style.turn = PICK(source, turns);
    style.ink = PICK(source, inks);
    style.paper = PICK(source, papers);
    return style;
}

static int random_quality(rng *source) {
    static const int qualities[] = {0, 0, 90, 70};
    return PICK(source, qualities);
}

/* Letters like an L, and a rule under them. */
static void draw_caption(const canvas *picture, uint32_t ink) {
    for (int left = 10; left < picture->cols * 2 / 3; left += 11) {
        draw_box(picture, (mazed_rect){2, left, 9, 2}, ink);
        draw_box(picture, (mazed_rect){9, left, 2, 7}, ink);
    }
    draw_box(picture, (mazed_rect){13, 4, 1, picture->cols - 8}, ink);
}

static point point_of(const cJSON *cell) {
    return (point){cJSON_GetNumberValue(cJSON_GetArrayItem(cell, 0)),
                   cJSON_GetNumberValue(cJSON_GetArrayItem(cell, 1))};
}

static bool is_near(const cJSON *cell, point wanted, double distance) {
    return hypot(point_of(cell).row - wanted.row, point_of(cell).col - wanted.col) <= distance;
}

static cJSON *solve(const canvas *picture, int quality, const char *fields) {
    cJSON *reply = ask_about("paths", save_canvas(picture, quality), fields);
    free(picture->rgb);
    return reply;
}

/* No step is on the darker side of half way from the paper to the lightest line. */
static void expect_no_wall_crossed(const cJSON *path, const canvas *picture, uint32_t paper) {
    const cJSON *cell;
    ck_assert_int_gt(cJSON_GetArraySize(member(path, "cells")), 0);
    cJSON_ArrayForEach(cell, member(path, "cells")) {
        const int at = (int)(point_of(cell).row * picture->cols + point_of(cell).col);
        REQUIRE(picture->rgb[3 * at] > (paper >> 16) * 4 / 5, "pixel %d is ink", at);
    }
}

/* One path from one door to each other, and nothing else. Frees the reply. */
static void expect_doors(cJSON *reply, const drawn_maze *maze, const maze_style *style) {
    const cJSON *paths = member(reply, "paths");
    ck_assert_msg(cJSON_GetArraySize(paths) == style->door_count - 1, "%d paths. %s",
                  cJSON_GetArraySize(paths), text_at(reply, "detail"));
    ck_assert_int_eq(cJSON_GetArraySize(member(reply, "unreachable")), 0);
    for (int door = 0; door < style->door_count; door++) {
        int ends = is_near(member(reply, "entry"), maze->doors[door], style->pitch / 2);
        const cJSON *path;
        cJSON_ArrayForEach(path, paths) {
            ends += is_near(member(path, "exit"), maze->doors[door], style->pitch / 2);
        }
        ck_assert_msg(ends == 1, "%d ends at door %d", ends, door);
    }
    cJSON_Delete(reply);
}

START_TEST(a_maze_is_solved_from_door_to_door) {
    rng source = {(uint64_t)_i};
    maze_style style = random_style(&source);
    style.door_count = 2 + random_below(&source, MAX_DOORS - 1);
    const drawn_maze maze = draw_maze(&source, &style);
    if (style.margin >= 40)
        draw_caption(&maze.picture, style.ink);
    cJSON *reply = ask_about("paths", save_canvas(&maze.picture, random_quality(&source)), "");
    const cJSON *path;
    cJSON_ArrayForEach(path, member(reply, "paths")) {
        expect_no_wall_crossed(path, &maze.picture, style.paper);
    }
    expect_doors(reply, &maze, &style);
    free(maze.picture.rgb);
}
END_TEST

START_TEST(blobs_mark_the_ends) {
    rng source = {(uint64_t)_i + 1000};
    maze_style style = random_style(&source);
    style.door_count = _i % 3;
    const drawn_maze maze = draw_maze(&source, &style);
    draw_line(&maze.picture, maze.last_cell, maze.last_cell, 7, GREEN);
    draw_line(&maze.picture, maze.first_cell, maze.first_cell, 7, RED);
    cJSON *reply = solve(&maze.picture, random_quality(&source), "");
    ck_assert_msg(cJSON_GetArraySize(member(reply, "paths")) == 1, "%s", text_at(reply, "detail"));
    ck_assert(is_near(member(reply, "entry"), maze.last_cell, 2.5));
    ck_assert(is_near(member(member(reply, "paths")->child, "exit"), maze.first_cell, 2.5));
    cJSON_Delete(reply);
}
END_TEST

/* A stroke that points into a door of a plain maze, from `near` to `far` pixels outside it. */
static void draw_arrow(const drawn_maze *maze, int door, double near, double far, uint32_t ink) {
    const point at = maze->doors[door];
    const double out = at.row < maze->picture.rows / 2.0 ? -1 : 1;
    draw_line(&maze->picture, (point){at.row + out * near, at.col},
              (point){at.row + out * far, at.col}, 3, ink);
}

START_TEST(arrows_on_the_paper_choose_their_doors) {
    rng source = {(uint64_t)_i};
    const drawn_maze maze = draw_maze(&source, &plain);
    draw_arrow(&maze, _i % 2, 6, 25, GREEN);
    draw_arrow(&maze, 1 - _i % 2, 6, 25, RED);
    cJSON *reply = solve(&maze.picture, 0, "");
    ck_assert(is_near(member(reply, "entry"), maze.doors[_i % 2], 3));
    expect_doors(reply, &maze, &plain);
}
END_TEST

START_TEST(red_arrows_alone_leave_the_doors_as_they_are) {
    rng source = {(uint64_t)_i};
    const drawn_maze maze = draw_maze(&source, &plain);
    for (int door = 0; door < 2; door++)
        if ((_i + 1) >> door & 1)
            draw_arrow(&maze, door, 6, 25, RED);
    expect_doors(solve(&maze.picture, 0, ""), &maze, &plain);
}
END_TEST

START_TEST(a_black_arrow_in_a_door_leaves_it_one_door) {
    rng source = {(uint64_t)_i};
    const drawn_maze maze = draw_maze(&source, &plain);
    draw_arrow(&maze, 0, -4, 20, BLACK);
    draw_arrow(&maze, 1, 5, 30, BLACK);
    expect_doors(solve(&maze.picture, 0, ""), &maze, &plain);
}
END_TEST

START_TEST(long_arrows_at_a_small_maze_are_paper) {
    rng source = {(uint64_t)_i};
    maze_style small = plain;
    small.rows = small.cols = 5;
    const drawn_maze maze = draw_maze(&source, &small);
    draw_arrow(&maze, 0, 2, 26, BLACK);
    draw_arrow(&maze, 1, 2, 26, BLACK);
    expect_doors(solve(&maze.picture, 0, ""), &maze, &small);
}
END_TEST

/* A square room, 100 pixels a side, whose two inner walls make one long way from left to right. */
static canvas winding_room(void) {
    static const point walls[][2] = {{{20, 20}, {20, 120}}, {{120, 20}, {120, 120}},
                                     {{40, 20}, {120, 20}}, {{20, 120}, {100, 120}},
                                     {{20, 40}, {100, 40}}, {{40, 60}, {120, 60}},
                                     {{20, 80}, {100, 80}}, {{40, 100}, {120, 100}}};
    const canvas picture = canvas_new(140, 140, WHITE);
    for (size_t i = 0; i < MZ_COUNT(walls); i++)
        draw_line(&picture, walls[i][0], walls[i][1], 1.5, BLACK);
    return picture;
}

START_TEST(a_word_close_to_the_wall_is_paper) {
    const canvas picture = winding_room();
    /* Letters like an m, which run together. */
    const int top = 3 + 2 * _i;
    draw_box(&picture, (mazed_rect){top, 50, 1, 33}, BLACK);
    for (int stem = 50; stem <= 82; stem += 4)
        draw_box(&picture, (mazed_rect){top, stem, 7, 1}, BLACK);
    const drawn_maze room = {.doors = {{30, 20}, {110, 120}}};
    expect_doors(solve(&picture, 0, ""), &room, &plain);
}
END_TEST

static double steps_through(const canvas *picture) {
    cJSON *reply = solve(picture, 90, ",'entry':[30,25]");
    ck_assert_int_eq(cJSON_GetArraySize(member(reply, "paths")), 2);
    const double steps = cJSON_GetNumberValue(member(member(reply, "paths")->child->next, "steps"));
    cJSON_Delete(reply);
    return steps;
}

START_TEST(a_blob_is_not_walled_in_by_its_darker_ring) {
    const canvas picture = winding_room();
    draw_box(&picture, (mazed_rect){57, 67, 7, 7}, RED);
    draw_box(&picture, (mazed_rect){59, 69, 3, 3}, 0xAC0000);
    draw_box(&picture, (mazed_rect){60, 70, 1, 1}, RED);
    cJSON *reply = solve(&picture, 0, "");
    ck_assert(
        is_near(member(cJSON_GetArrayItem(member(reply, "paths"), 0), "exit"), (point){60, 70}, 1));
    cJSON_Delete(reply);
}
END_TEST

START_TEST(a_hairline_crack_is_no_way_through) {
    const canvas whole = winding_room();
    const canvas cracked = winding_room();
    draw_box(&cracked, (mazed_rect){50, 37, 2, 6}, WHITE);
    draw_box(&cracked, (mazed_rect){117, 70, 6, 2}, WHITE);
    ck_assert_double_eq_tol(steps_through(&cracked), steps_through(&whole), 3);
}
END_TEST

START_TEST(a_corridor_from_door_to_door_keeps_its_outer_wall) {
    const canvas picture = canvas_new(140, 140, WHITE);
    draw_line(&picture, (point){20, 20}, (point){120, 20}, 1.5, BLACK);
    draw_line(&picture, (point){20, 120}, (point){120, 120}, 1.5, BLACK);
    draw_line(&picture, (point){20, 42}, (point){92, 42}, 1.5, BLACK);
    draw_line(&picture, (point){106, 42}, (point){120, 42}, 1.5, BLACK);
    for (int row = 20; row <= 120; row += 20)
        draw_line(&picture, (point){row, 42}, (point){row, row % 100 == 20 ? 120 : 106}, 1.5,
                  BLACK);
    for (int col = 55; col < 106; col += 13)
        draw_line(&picture, (point){20, col}, (point){85, col}, 1.5, BLACK);
    const drawn_maze room = {.doors = {{20, 31}, {120, 31}}};
    expect_doors(solve(&picture, 0, ""), &room, &plain);
}
END_TEST

START_TEST(one_length_of_wall_parts_two_doors_at_a_corner) {
    const canvas picture = winding_room();
    draw_box(&picture, (mazed_rect){17, 41, 6, 18}, WHITE);
    draw_box(&picture, (mazed_rect){22, 37, 18, 6}, WHITE);
    draw_line(&picture, (point){40, 20}, (point){40, 40}, 1.5, BLACK);
    draw_line(&picture, (point){100, 120}, (point){120, 120}, 1.5, BLACK);
    cJSON *reply = solve(&picture, 0, "");
    ck_assert(is_near(member(reply, "entry"), (point){20, 50}, 3));
    ck_assert(is_near(member(cJSON_GetArrayItem(member(reply, "paths"), 0), "exit"),
                      (point){30, 20}, 11));
    cJSON_Delete(reply);
}
END_TEST

START_TEST(a_frame_round_the_page_is_paper) {
    rng source = {(uint64_t)_i};
    const drawn_maze maze = draw_maze(&source, &plain);
    const int rows = maze.picture.rows;
    const int cols = maze.picture.cols;
    const mazed_rect sides[] = {{_i, _i, 1, cols - 2 * _i},
                                {rows - 1 - _i, _i, 1, cols - 2 * _i},
                                {_i, _i, rows - 2 * _i, 1},
                                {_i, cols - 1 - _i, rows - 2 * _i, 1}};
    for (int side = 0; side < 4; side++)
        draw_box(&maze.picture, sides[side], BLACK);
    expect_doors(solve(&maze.picture, 0, ""), &maze, &plain);
}
END_TEST

/* Darkens the paper along a band, as a watermark under the lines would. */
static void shade(const canvas *picture, uint8_t level) {
    for (int i = picture->rows / 3 * picture->cols * 3; i < picture->rows / 2 * picture->cols * 3;
         i++)
        picture->rgb[i] = MZ_MIN(picture->rgb[i], level);
}

START_TEST(a_faint_watermark_is_floor) {
    rng source = {(uint64_t)_i};
    const drawn_maze maze = draw_maze(&source, &plain);
    shade(&maze.picture, (uint8_t)(215 + 8 * _i));
    expect_doors(solve(&maze.picture, _i % 2 * 85, ""), &maze, &plain);
}
END_TEST

START_TEST(lines_that_are_paler_than_the_caption_are_walls) {
    rng source = {(uint64_t)_i};
    maze_style style = plain;
    style.line = 1;
    style.ink = 0x707070;
    style.margin = 40.5; /* each line is shared by two pixels */
    const drawn_maze maze = draw_maze(&source, &style);
    draw_caption(&maze.picture, _i % 2 ? style.ink : BLACK);
    expect_doors(solve(&maze.picture, 0, ""), &maze, &style);
}
END_TEST

START_TEST(a_third_tone_is_asked_about) {
    rng source = {1};
    const drawn_maze maze = draw_maze(&source, &plain);
    shade(&maze.picture, 205);
    expect_problem(ask_about("paths", save_canvas(&maze.picture, 0), ""), "unknown_value", "/file",
                   "solid areas of 205");
    expect_doors(solve(&maze.picture, 0, ",'open':{'min':103}"), &maze, &plain);
}
END_TEST

START_TEST(light_walls_on_dark_paper_are_asked_about) {
    static const double lines[] = {1, 3, 8, 10};
    rng source = {(uint64_t)_i};
    maze_style style = plain;
    style.ink = WHITE;
    style.paper = BLACK;
    style.line = lines[_i];
    const drawn_maze maze = draw_maze(&source, &style);
    expect_problem(ask_about("paths", save_canvas(&maze.picture, 0), ""), "unknown_value", "/file",
                   "light walls");
    expect_doors(solve(&maze.picture, 0, ",'open':{'max':100}"), &maze, &style);
}
END_TEST

START_TEST(two_green_blobs_need_an_entry) {
    rng source = {1};
    const drawn_maze maze = draw_maze(&source, &plain);
    draw_line(&maze.picture, maze.first_cell, maze.first_cell, 7, GREEN);
    draw_line(&maze.picture, maze.last_cell, maze.last_cell, 7, GREEN);
    expect_problem(solve(&maze.picture, 0, ""), "invalid_request", "/entry", "2 green blobs");
}
END_TEST

START_TEST(a_shut_maze_is_not_solved_round_the_outside) {
    rng source = {(uint64_t)_i};
    maze_style style = plain;
    style.turn = _i * 0.02;
    const drawn_maze maze = draw_maze(&source, &style);
    const double middle =
        maze.picture.cols / 2.0 - style.pitch / 2; /* between the doors' columns */
    const point down = {cos(style.turn) * style.pitch * 4, -sin(style.turn) * style.pitch * 4};
    draw_line(&maze.picture, (point){maze.picture.rows / 2.0 - down.row, middle - down.col},
              (point){maze.picture.rows / 2.0 + down.row, middle + down.col}, 3, BLACK);
    expect(solve(&maze.picture, 0, ""), "{'exit_rule':'doors','paths':[]}");
}
END_TEST

START_TEST(obstacles_on_open_ground_have_no_paper) {
    rng source = {(uint64_t)_i};
    const canvas ground = canvas_new(150, 200, WHITE);
    for (int i = 0; i < 3 + 4 * _i; i++)
        draw_box(&ground,
                 (mazed_rect){5 + random_below(&source, 110), 5 + random_below(&source, 160),
                              4 + random_below(&source, 25), 4 + random_below(&source, 25)},
                 BLACK);
    expect(solve(&ground, 0, ",'entry':[0,0],'exits':[[149,199]]"), "{'paths':[{'steps':348}]}");
}
END_TEST

void add_survey_tests(Suite *suite) {
    TCase *group = add_client_group(suite, "survey");
    tcase_add_loop_test(group, a_maze_is_solved_from_door_to_door, 0, scaled_rounds(60));
    tcase_add_loop_test(group, blobs_mark_the_ends, 0, scaled_rounds(20));
    tcase_add_loop_test(group, arrows_on_the_paper_choose_their_doors, 0, 4);
    tcase_add_loop_test(group, red_arrows_alone_leave_the_doors_as_they_are, 0, 3);
    tcase_add_loop_test(group, a_black_arrow_in_a_door_leaves_it_one_door, 0, 4);
    tcase_add_loop_test(group, a_word_close_to_the_wall_is_paper, 0, 4);
    tcase_add_test(group, a_blob_is_not_walled_in_by_its_darker_ring);
    tcase_add_test(group, a_hairline_crack_is_no_way_through);
    tcase_add_test(group, a_corridor_from_door_to_door_keeps_its_outer_wall);
    tcase_add_test(group, one_length_of_wall_parts_two_doors_at_a_corner);
    tcase_add_loop_test(group, long_arrows_at_a_small_maze_are_paper, 0, 8);
    tcase_add_loop_test(group, a_frame_round_the_page_is_paper, 0, 4);
    tcase_add_loop_test(group, a_faint_watermark_is_floor, 0, 4);
    tcase_add_loop_test(group, lines_that_are_paler_than_the_caption_are_walls, 0, 4);
    tcase_add_test(group, a_third_tone_is_asked_about);
    tcase_add_loop_test(group, light_walls_on_dark_paper_are_asked_about, 0, 4);
    tcase_add_test(group, two_green_blobs_need_an_entry);
    tcase_add_loop_test(group, a_shut_maze_is_not_solved_round_the_outside, 0, 4);
    tcase_add_loop_test(group, obstacles_on_open_ground_have_no_paper, 0, 8);
}

/* Pictures that are drawn and saved by the tests themselves. */
#ifndef TESTS_UNIT_PICTURES_PICTURES_H
#define TESTS_UNIT_PICTURES_PICTURES_H

#include "formats/decoder.h"
#include "unit/client.h"

enum { BLACK = 0x000000, WHITE = 0xFFFFFF, GREEN = 0x00B020, RED = 0xE01010 };

typedef struct {
    double row, col;
} point;

typedef struct {
    int rows, cols;
    uint8_t *rgb; /* to be freed */
} canvas;

canvas canvas_new(int rows, int cols, uint32_t paper);

/* Smoothed, with round ends: from a point to itself it is a disc. */
void draw_line(const canvas *picture, point from, point to, double width, uint32_t ink);
void draw_box(const canvas *picture, mazed_rect box, uint32_t ink);

typedef struct {
    int rows, cols;      /* of cells */
    double pitch, line;  /* in pixels */
    double margin, turn; /* the turn is in radians */
    bool round;          /* rows are rings, and columns go round */
    uint32_t ink, paper;
    int door_count;
} maze_style;

enum { MAX_DOORS = 4 };

typedef struct {
    canvas picture;
    point doors[MAX_DOORS];
    point first_cell, last_cell;
} drawn_maze;

/* A random maze in which one way joins any two cells. */
drawn_maze draw_maze(rng *source, const maze_style *style);

/* A saved file, whose bytes are to be freed. */
typedef struct {
    char *bytes;
    size_t length;
} saved;

typedef struct {
    int rows, cols, type, depth;
    bool interlaced;
    const uint8_t *samples; /* a byte each, or two at depth 16 */
    const uint8_t *palette; /* RGBA for each index */
    int orientation;        /* or 0 for no EXIF data */
} png_content;

typedef struct {
    int rows, cols, channels, quality;
    bool progressive;
    const uint8_t *samples;
    int orientation;
} jpeg_content;

saved save_png(const png_content *content);
saved save_jpeg(const jpeg_content *content);

/* As JPEG, or as PNG if the quality is 0. */
saved save_canvas(const canvas *picture, int quality);

/* Posts the file with more fields, such as ",'keep':true". Frees the file. */
cJSON *ask_about(const char *route, saved file, const char *fields);

void add_decoding_tests(Suite *suite);
void add_survey_tests(Suite *suite);

#endif

/* A scene to draw, and what came of drawing it. */
#ifndef TESTS_UNIT_DRAWING_STAGING_H
#define TESTS_UNIT_DRAWING_STAGING_H

#include "formats/drawing/scene.h"
#include "unit/client.h"

extern decoded_grid staged_grid;
extern scene staged;
extern drawing_job staged_job;

TCase *add_staged_group(Suite *suite, const char *name);
void add_png_tests(Suite *suite);
void add_text_tests(Suite *suite);

/* Stages a file, in which `#` and 1 are walls, other numbers above 1 are prices and the rest is 1.
 */
void stage_file(const char *text);

/* Stages numbers from 0 to 255: as a picture whose dark half is wall, or as masks of thin walls. */
void stage_greys(const uint8_t *greys, int rows, int cols);
void stage_masks(const uint8_t *masks, int rows, int cols);

void stage_path(const mazed_cell *cells, size_t count);
#define STAGE_PATH(...)                                                                            \
    stage_path((mazed_cell[]){__VA_ARGS__},                                                        \
               sizeof((mazed_cell[]){__VA_ARGS__}) / sizeof(mazed_cell))

/* Row by row, for a grid that fits one patch. `flow` may be NULL. */
void stage_distances(const double *costs, const char *flow);

/* Draws in place of the last drawing, and ends this one with a NUL. */
mazed_status try_drawing(void (*draw)(const scene *subject, const drawing_job *job));

#endif

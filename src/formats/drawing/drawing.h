/* An answer as people see it: a picture or text of the grid, with what was found on it. */
#ifndef MAZED_FORMATS_DRAWING_DRAWING_H
#define MAZED_FORMATS_DRAWING_DRAWING_H

#include "formats/cells.h"
#include "mazed/distances.h"

/* Everything is borrowed. Only `source` is needed; what is left zero is not drawn. */
typedef struct {
    const decoded_grid *source;
    mazed_board board;

    /* By code. With neither of the first two, cells are told apart by their values alone. */
    const double *prices;    /* 0 for a wall */
    const bool *members;     /* in place of prices: which cells are no walls */
    const uint8_t *ways_out; /* as in mazed_rules */

    mazed_cells blocked;
    mazed_cells entries, exits; /* where one is empty, the paths' ends stand in */
    MZ_LIST(mazed_cells) paths; /* every cell of each, best first; see scene_add_path */

    const uint8_t *flooded;           /* the mask of a mazed_flood_result */
    const uint32_t *labels;           /* those of a mazed_regions_result */
    const mazed_distances *distances; /* found `in_patches`, with or without flow */
} scene;

/* Copies the cells of a path that has its legs. */
void scene_add_path(scene *subject, mz_arena *arena, const mazed_path *path);

typedef struct {
    buffer *out;                /* the drawing is appended */
    size_t max_length;          /* of `out`; past it, MAZED_TOO_LARGE is thrown */
    mz_arena *arena;            /* scratch memory, released on return */
    mazed_workspace *workspace; /* for its deadline; its last result is spared */
} drawing_job;

void draw_png(const scene *subject, const drawing_job *job);

/* UTF-8, with a newline after each row. */
void draw_text(const scene *subject, const drawing_job *job);

#endif

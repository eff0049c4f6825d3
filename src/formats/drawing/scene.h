/* What pictures and text both ask of a scene. */
#ifndef MAZED_FORMATS_DRAWING_SCENE_H
#define MAZED_FORMATS_DRAWING_SCENE_H

#include "base/workspace.h"
#include "formats/drawing/drawing.h"
#include "grid/geometry.h"

static inline const mazed_grid *scene_grid(const scene *subject) {
    return &subject->source->grid;
}

static inline const value *scene_value(const scene *subject, uint32_t code) {
    return values_at(&subject->source->values, code);
}

static inline bool scene_is_wall(const scene *subject, uint32_t code) {
    return subject->prices ? subject->prices[code] == 0
                           : subject->members && !subject->members[code];
}

static inline bool scene_has_thin_walls(const scene *subject) {
    return subject->board.thin_walls.shut != NULL;
}

static inline bool scene_has_hex_rows(const scene *subject) {
    return subject->board.hex == MAZED_HEX_ODD_ROWS || subject->board.hex == MAZED_HEX_EVEN_ROWS;
}

/* Whether this row or column of hexes lies half a cell further on. */
static inline bool scene_is_shifted(const scene *subject, int line) {
    const mazed_hex hex = subject->board.hex;
    return line % 2 == (hex == MAZED_HEX_ODD_ROWS || hex == MAZED_HEX_ODD_COLS);
}

static inline bool scene_is_flooded(const scene *subject, int row, int col) {
    const size_t row_bytes = ((size_t)scene_grid(subject)->cols + 7) / 8;
    return subject->flooded[(size_t)row * row_bytes + (size_t)col / 8] & 0x80 >> col % 8;
}

enum { SIDE_ABOVE = 1 << MAZED_UP, SIDE_LEFT = 1 << MAZED_LEFT };

/*
 * Writes which of those two sides are shut, for each cell of a row and for one more to its right.
 * The row may be the one below the last.
 */
void scene_shut_sides(const scene *subject, int row, uint8_t *sides);

/* The width in cells of the narrower corridors: along the first path, if there is one. */
int scene_corridor_width(const scene *subject);

/* A colour as 0xRRGGBB, as it shows on white paper. A number is a grey. */
uint32_t colour_of_pixel(const value *pixel);

/* From 0 for black to 1 for white. */
double lightness_of(uint32_t colour);

/* The patches of a distance map by place, with NULL where there is none. */
typedef struct {
    const mazed_patch **items;
    int per_row;
} patch_table;

patch_table scene_patch_table(const scene *subject, mz_arena *arena);

static inline const mazed_patch *patch_at(const patch_table *table, int row, int col) {
    return table->items[row / MAZED_PATCH_SIDE * table->per_row + col / MAZED_PATCH_SIDE];
}

/* Where a cell stands in its patch's arrays. */
static inline int place_in_patch(int row, int col) {
    return row % MAZED_PATCH_SIDE * MAZED_PATCH_SIDE + col % MAZED_PATCH_SIDE;
}

/* The direction in which the flow leaves a cell, or -1. */
int flow_at(const patch_table *table, int row, int col);

/* Appends to the drawing, within its limit. */
static inline void drawing_append(const drawing_job *job, const void *bytes, size_t length) {
    mz_require(job->out->length + length <= job->max_length, MAZED_TOO_LARGE);
    buffer_append(job->out, bytes, length);
}

#endif

/* What stands for each cell in text: its own value, or a sign for the answer. */
#ifndef MAZED_FORMATS_DRAWING_GLYPHS_H
#define MAZED_FORMATS_DRAWING_GLYPHS_H

#include "base/text/number.h"
#include "formats/drawing/scene.h"

typedef struct {
    const char *text;
    uint16_t length;
    uint16_t width; /* in a terminal's columns */
} glyph;

/* What lies on a cell, besides SIDE_ABOVE and SIDE_LEFT where a path crosses that side. */
enum {
    ON_PATH = 1 << 3,
    ON_ENTRY = 1 << 4,
    ON_EXIT = 1 << 5,
    ON_BLOCKED = 1 << 6,
    ON_LINK = 1 << 7
};

typedef struct {
    const scene *subject;
    glyph *by_code;
    uint8_t *overlay; /* by cell */
    patch_table patches;
    glyph trail;      /* of paths and floods */
    char separator;   /* between cells, or 0 */
    int width;        /* of the widest glyph */
    text_style style; /* of thin walls */
    bool spells_costs;
    char number[NUMBER_TEXT_SIZE];
} glyphs;

glyphs choose_glyphs(const scene *subject, const drawing_job *job);

/* Valid until the next call. */
glyph glyph_at(glyphs *chosen, int row, int col);

#endif

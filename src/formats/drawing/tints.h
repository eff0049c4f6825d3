/* The ink that fills each cell: its terrain's, or that of the answer. */
#ifndef MAZED_FORMATS_DRAWING_TINTS_H
#define MAZED_FORMATS_DRAWING_TINTS_H

#include "formats/drawing/canvas.h"
#include "formats/drawing/scene.h"

typedef struct {
    const scene *subject;
    uint8_t *by_code;
    uint8_t paper, wall, rule;
    uint8_t answer; /* the flood's ink, or the first of the regions' or the heat's */
    patch_table patches;
    /* When a picture has more colours than the palette has room: those, by code. The inks `paper`
     * and `wall` then stand for the picture's own pixels. */
    const uint32_t *true_colours;
} tints;

/* Takes the last of the palette. */
tints choose_tints(const scene *subject, const drawing_job *job, palette *inks);

void tint_row(const tints *chosen, int row, uint8_t *out);

#endif

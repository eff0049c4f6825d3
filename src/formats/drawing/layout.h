/* How large a picture is, and where each cell lies in it. All sizes are in pixels. */
#ifndef MAZED_FORMATS_DRAWING_LAYOUT_H
#define MAZED_FORMATS_DRAWING_LAYOUT_H

#include "formats/drawing/canvas.h"
#include "formats/drawing/scene.h"

/* From this size on, a cell has room for an edge or an arrow. */
enum { ROOMY_CELL = 10 };

typedef struct {
    const scene *subject;
    int width, height;
    int cell;             /* between the middles of two neighbours */
    int pitch_x, pitch_y; /* between columns and between rows */
    int line;             /* the thickness of thin walls or of regions' edges; 0 for neither */
    int margin;
    point first; /* the middle of the first cell, before any shift */
} layout;

layout lay_out(const scene *subject);

point layout_middle(const layout *plan, mazed_cell cell);

/* From a cell's middle to its neighbour's. */
point layout_step(const layout *plan, int direction);

/* A picture that was sent keeps its pixels. */
static inline bool layout_is_overlay(const layout *plan) {
    return plan->subject->source->is_picture;
}

#endif

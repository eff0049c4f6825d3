/* The cells of a picture, as squares or hexagons, and the lines between them. */
#ifndef MAZED_FORMATS_DRAWING_GROUND_H
#define MAZED_FORMATS_DRAWING_GROUND_H

#include "formats/drawing/layout.h"
#include "formats/drawing/tints.h"

/* Fills every pixel of the band. */
void paint_ground(const drawing_job *job, const band *canvas, const layout *plan,
                  const tints *chosen);

#endif

/* Hairline gaps that smoothing or JPEG left in thin walls, and that no threshold closes. */
#ifndef MAZED_FORMATS_PICTURE_CRACKS_H
#define MAZED_FORMATS_PICTURE_CRACKS_H

#include "formats/picture/body.h"

/* Sets, in `sealed`, the floor between any two pieces of the maze that all but touch. */
void seal_cracks(const surveyor *survey, const maze_body *body, const mz_plane *sealed);

#endif

/* Where the border of a pictured maze is really open, and where only paper lies inside it. */
#ifndef MAZED_FORMATS_PICTURE_DOORS_H
#define MAZED_FORMATS_PICTURE_DOORS_H

#include "formats/picture/body.h"

typedef struct {
    mz_plane notches; /* paper between the hull and the outer wall, and cracks in walls */
    piece_set doors;  /* the rest of the open border */
} maze_border;

/* `marks` are cells that the notches leave joined to their doors. */
maze_border find_doors(const surveyor *survey, const maze_body *body, mazed_cells marks);

#endif

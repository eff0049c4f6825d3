/* Which walls are the maze's, and which are captions, arrows or a frame on the paper around it. */
#ifndef MAZED_FORMATS_PICTURE_BODY_H
#define MAZED_FORMATS_PICTURE_BODY_H

#include "formats/picture/hull.h"

typedef struct {
    piece_set walls;   /* all in the picture */
    hull shape;        /* around those of the maze */
    double corridor;   /* the usual width of the floor in it, in pixels */
    int reach;         /* a wall this near to the border lines it */
    double lined;      /* the share of the border that walls line */
    double wall_share; /* of the shape's area */
    int outer_pieces;  /* how many pieces of wall give it its shape */
} maze_body;

/* False when the walls enclose no maze: they are obstacles on open ground, or there are none. */
bool find_body(const surveyor *survey, mz_plane walls, maze_body *body);

#endif

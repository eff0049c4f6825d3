/* Which walls are the maze's, and which are captions, arrows or a frame on the paper around it. */
#ifndef MAZED_FORMATS_PICTURE_BODY_H
#define MAZED_FORMATS_PICTURE_BODY_H

#include "formats/picture/hull.h"

typedef struct {
    piece_set walls;  /* all in the picture */
    uint32_t widest;  /* the maze's piece of them with the largest bounds */
    int outer_pieces; /* how many pieces give the maze its shape */
    hull shape;
    double wall_share; /* of the shape's area */
    double intricacy;  /* the walls' faces over its perimeter: 1 if solid, 2 for an empty room */
    double corridor;   /* the usual width of the floor, in pixels */
    int reach;         /* a wall this near to the border lines it */
    double lined;      /* the share of the border that walls line */
    double bare;       /* the length of the rest */
} maze_body;

/* From the middle of one corridor to that of the next. */
static inline double pitch_of(const maze_body *body) {
    return body->wall_share < 1 ? body->corridor / (1 - body->wall_share) : 0;
}

/* False when the walls enclose no maze: they are obstacles on open ground, or there are none. */
bool find_body(const surveyor *survey, mz_plane walls, maze_body *body);

#endif

/* The green and red blobs that mark a picture's entry and exit. */
#ifndef MAZED_FORMATS_PICTURE_MARKS_H
#define MAZED_FORMATS_PICTURE_MARKS_H

#include "formats/picture/doors.h"
#include "formats/picture/survey.h"
#include "formats/picture/tones.h"

typedef enum { GREEN, RED, HUE_COUNT } hue;

enum { MAX_BLOBS = 32 };

typedef struct {
    bool *members; /* by code */
    size_t count;  /* none when the hue is that of walls, or of a path that was drawn in */
    piece bounds[MAX_BLOBS];
    mazed_cell middles[MAX_BLOBS];
} blob_set;

/* Also lightens, in `colours`, the pale rim of the blobs that it finds. */
blob_set find_blobs(const surveyor *survey, const value_table *values, const palette *colours,
                    hue wanted);

/* How many of them lie in the maze. `body` is NULL when there is no paper. */
size_t count_blobs_inside(const blob_set *blobs, const maze_body *body);

/* The one blob in the maze, or else the door beside which they lie on the paper. */
picture_mark place_mark(const blob_set *blobs, const maze_body *body, const maze_border *border);

bool is_in_first_door(picture_mark mark, const maze_body *body, const maze_border *border);

#endif

/* Which of a picture's tones are dark, which are light, and whether there is a third. */
#ifndef MAZED_FORMATS_PICTURE_TONES_H
#define MAZED_FORMATS_PICTURE_TONES_H

#include "formats/picture/pieces.h"

/* By code. */
typedef struct {
    uint8_t *brightness;
    uint32_t *pixels; /* how many have it */
    bool *is_mark;    /* floor, and of no tone */
} palette;

enum { NO_TONE = -1 };

typedef struct {
    int dark, light; /* the same when there is one tone only */
    int third;       /* or NO_TONE */
    int threshold;   /* the least brightness of floor */
} tones;

tones find_tones(const surveyor *survey, const palette *colours);

/* The cells that are darker than the threshold, and no marks. */
mz_plane select_walls(const surveyor *survey, const palette *colours, int threshold);

#endif

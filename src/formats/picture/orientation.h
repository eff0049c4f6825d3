/* Which way up a camera says that its picture is. */
#ifndef MAZED_FORMATS_PICTURE_ORIENTATION_H
#define MAZED_FORMATS_PICTURE_ORIENTATION_H

#include "base/arena.h"

/* All false for a picture that is stored upright. */
typedef struct {
    bool from_bottom, from_right; /* the stored corner that is shown at the top left */
    bool transposed;              /* stored rows are shown as columns */
} orientation;

#define EXIF_HEADER "Exif\0"

/* `tiff` is the data after EXIF_HEADER. As in a browser, damaged data means upright. */
orientation exif_orientation(mz_arena *arena, const uint8_t *tiff, size_t length);

#endif

/* A file that holds a grid as JSON, in any form that `grid` may have. */
#ifndef MAZED_FORMATS_JSON_GRID_TEXT_H
#define MAZED_FORMATS_JSON_GRID_TEXT_H

#include "formats/decoder.h"

/* Decodes `json`, which is the file or a part of it. */
void decode_grid_text(const file_reading *file, byte_span json);

/* Passes on a failure of the JSON readers, which blame a request's body, as one of the file. */
void check_as_file(mazed_status status);

#endif

/* A file that holds a grid as JSON, in any form that `grid` may have. */
#ifndef MAZED_FORMATS_JSON_GRID_TEXT_H
#define MAZED_FORMATS_JSON_GRID_TEXT_H

#include "formats/decoder.h"

/* Decodes `json`, which is the file or a part of it. */
void decode_grid_text(const file_reading *file, byte_span json);

#endif

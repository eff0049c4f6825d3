/* A grid sent as an object: flat or packed data, and the keys that describe it. */
#ifndef MAZED_FORMATS_JSON_PACKED_GRID_H
#define MAZED_FORMATS_JSON_PACKED_GRID_H

#include "base/workspace.h"
#include "formats/cells.h"

#include <cjson/cJSON.h>

typedef enum { DATA_MISSING, DATA_LISTED, DATA_PACKED } layer_data;

/* Completes the cells, from `packed` bytes if that is how the data came. */
void layer_finish(cell_sink *cells, const cJSON *keys, layer_data data, const buffer *packed,
                  mazed_workspace *workspace, mz_arena *arena);

#endif

/* A grid sent as an object: flat or packed data, and the keys that describe it. */
#ifndef MAZED_JSON_LAYER_H
#define MAZED_JSON_LAYER_H

#include "grid/workspace.h"
#include "json/cells.h"

#include <cjson/cJSON.h>

typedef enum { DATA_MISSING, DATA_LISTED, DATA_PACKED } layer_data;

/* Completes the cells, from `packed` bytes if that is how the data came. */
void layer_finish(cell_sink *cells, const cJSON *keys, layer_data data, const buffer *packed,
                  mazed_workspace *workspace, mz_arena *arena);

#endif

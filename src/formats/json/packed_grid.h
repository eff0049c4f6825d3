/* A grid sent as an object: flat or packed data or a layer's chunks, and the keys about them. */
#ifndef MAZED_FORMATS_JSON_PACKED_GRID_H
#define MAZED_FORMATS_JSON_PACKED_GRID_H

#include "formats/tiled/chunks.h"

#include <cjson/cJSON.h>

/* What was taken from the object as it streamed by. Listed cells are in the sink already. */
typedef struct {
    bool has_data;       /* the object itself, as opposed to its chunks */
    bool listed, packed; /* some data was an array, or a string */
    buffer bytes;        /* of all that was packed */
    bool has_chunks;
    buffer chunks; /* of chunk */
} streamed_data;

/* Completes the cells. `source` has no packing yet. */
void packed_grid_finish(unpacker source, const cJSON *keys, const streamed_data *data);

#endif

/* What a Tiled map says besides its tiles, whether it was saved as JSON or as XML. */
#ifndef MAZED_FORMATS_TILED_OUTLINE_H
#define MAZED_FORMATS_TILED_OUTLINE_H

#include "formats/decoder.h"

typedef enum { LAYER_OTHER, LAYER_TILES, LAYER_OBJECTS, LAYER_IMAGE } layer_kind;

typedef struct {
    layer_kind kind;
    const char *name;
    size_t group;   /* the layer that holds it */
    byte_span text; /* where it stands in the file */
} map_layer;

enum { WHOLE_MAP = 0 }; /* the first layer, a group that holds all others */

typedef struct {
    mz_arena *arena;
    MZ_LIST(map_layer) layers;
    size_t open; /* the innermost layer that has begun but not ended */
    bool staggered, hexagonal;
    bool shifts_cols, shifts_even; /* which hexagons lie half a cell off */
} map_outline;

/* Layers begin and end as they nest, the map first and last. */
void outline_begin_layer(map_outline *map, layer_kind kind, const char *start);
void outline_end_layer(map_outline *map, const char *end);

/* Takes note of a key or attribute of the open layer, if it matters. */
void outline_note(map_outline *map, const char *key, const char *text);

void outline_json(map_outline *map, const file_reading *file);
void outline_tmx(map_outline *map, const file_reading *file);

/* Decodes the `text` of a tile layer that `outline_tmx` found. */
void decode_tmx_layer(const file_reading *file, byte_span text);

#endif

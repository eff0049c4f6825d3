#include "formats/tiled/outline.h"

void outline_begin_layer(map_outline *map, layer_kind kind, const char *start) {
    MZ_PUSH(map->arena, map->layers, (map_layer){kind, "", map->open, {start, 0}});
    map->open = map->layers.count - 1;
}

void outline_end_layer(map_outline *map, const char *end) {
    map_layer *layer = &map->layers.items[map->open];
    layer->text.length = (size_t)(end - layer->text.bytes);
    map->open = layer->group;
}

static void note_of_map(map_outline *map, const char *key, const char *text) {
    if (strcmp(key, "orientation") == 0) {
        map->staggered = strcmp(text, "staggered") == 0;
        map->hexagonal = strcmp(text, "hexagonal") == 0;
    } else if (strcmp(key, "staggeraxis") == 0) {
        map->shifts_cols = strcmp(text, "x") == 0;
    } else if (strcmp(key, "staggerindex") == 0) {
        map->shifts_even = strcmp(text, "even") == 0;
    }
}

void outline_note(map_outline *map, const char *key, const char *text) {
    if (map->open == WHOLE_MAP)
        note_of_map(map, key, text);
    else if (strcmp(key, "name") == 0)
        map->layers.items[map->open].name = mz_alloc_copy(map->arena, text, strlen(text) + 1, 1);
}

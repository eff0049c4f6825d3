/* Finds the layers of a map that was saved as XML. */
#include "formats/tiled/outline.h"
#include "formats/tiled/xml.h"

typedef struct {
    map_outline *map;
    size_t ignored_depth; /* how many elements that are no layer are open */
} walk;

static void start_element(void *context, const char *name, const char **attributes, byte_span tag) {
    static const char *const elements[] = {[LAYER_OTHER] = "group",
                                           [LAYER_TILES] = "layer",
                                           [LAYER_OBJECTS] = "objectgroup",
                                           [LAYER_IMAGE] = "imagelayer"};
    walk *reader = context;
    map_outline *map = reader->map;
    const bool is_root = map->layers.count == 0;
    if (is_root && strcmp(name, "map") != 0)
        refuse(INVALID_GRID, "/file",
               "The file is XML, but no Tiled map: its root is %s, not \"map\".",
               quoted(name, strlen(name)).text);
    const int kind = is_root                 ? LAYER_OTHER
                     : reader->ignored_depth ? -1
                                             : names_find(ALL_NAMES(elements), name);
    if (kind < 0) {
        reader->ignored_depth++;
        return;
    }
    outline_begin_layer(map, (layer_kind)kind, tag.bytes);
    for (; attributes[0]; attributes += 2)
        outline_note(map, attributes[0], attributes[1]);
}

static void end_element(void *context, byte_span tag) {
    walk *reader = context;
    if (reader->ignored_depth > 0)
        reader->ignored_depth--;
    else
        outline_end_layer(reader->map, tag.bytes + tag.length);
}

void outline_tmx(map_outline *map, const file_reading *file) {
    xml_read(file, file->bytes, NULL,
             (xml_handlers){start_element, end_element, NULL, &(walk){.map = map}});
}

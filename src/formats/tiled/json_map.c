/* Finds the layers of a map that was saved as JSON. */
#include "formats/json/grid_text.h"
#include "formats/json/lexer.h"
#include "formats/tiled/outline.h"

typedef MZ_LIST(char) text_list;

typedef struct {
    map_outline *map;
    mazed_workspace *workspace;
    lexer input;
    token last;
    text_list key, text;
} walk;

/* Passes over commas and colons, which the lexer checks. */
static token_kind next_token(walk *reader) {
    do
        lexer_next(&reader->input, &reader->last);
    while (reader->last.kind == TOKEN_SEPARATOR);
    if (reader->last.kind == TOKEN_NONE)
        refuse(INVALID_GRID, "/file", "The map is cut short. Send all of the file.");
    mz_spend(reader->workspace, 4 + (size_t)(reader->input.at - reader->last.raw) / 32);
    return reader->last.kind;
}

/* The string that has just begun. */
static const char *read_string(walk *reader, text_list *into) {
    mz_arena *arena = reader->map->arena;
    for (into->count = 0; next_token(reader) == TOKEN_TEXT; into->count += reader->last.length) {
        MZ_RESERVE(arena, *into, reader->last.length);
        memcpy(into->items + into->count, reader->last.text, reader->last.length);
    }
    MZ_PUSH(arena, *into, '\0');
    return into->items;
}

/* Tiles are most of a map, and those that count are checked when they are decoded. */
static void skip_tiles(lexer *input) {
    const char *close = memchr(input->at, ']', (size_t)(input->end - input->at));
    input->at = close ? close : input->end;
}

/* The value that has just begun within a container of this depth. */
static void skip_value(walk *reader, int depth) {
    while (reader->input.depth > depth || reader->input.expects == IN_STRING)
        next_token(reader);
}

static layer_kind kind_of(const char *type) {
    static const char *const types[] = {[LAYER_OTHER] = "group",
                                        [LAYER_TILES] = "tilelayer",
                                        [LAYER_OBJECTS] = "objectgroup",
                                        [LAYER_IMAGE] = "imagelayer"};
    const int kind = names_find(ALL_NAMES(types), type);
    return kind < 0 ? LAYER_OTHER : (layer_kind)kind;
}

/* Reads a key of the open layer and its value, unless that is a list of layers: then it says so. */
static bool read_member(walk *reader) {
    map_outline *map = reader->map;
    const int depth = reader->input.depth;
    const char *key = read_string(reader, &reader->key);
    const token_kind first = next_token(reader);
    if (first == TOKEN_ARRAY && strcmp(key, "layers") == 0)
        return true;
    if (strcmp(key, "data") == 0 && map->open != WHOLE_MAP) {
        if (first == TOKEN_ARRAY)
            skip_tiles(&reader->input);
    } else if (first == TOKEN_STRING && strcmp(key, "type") == 0) {
        map->layers.items[map->open].kind = kind_of(read_string(reader, &reader->text));
    } else if (first == TOKEN_STRING) {
        outline_note(map, key, read_string(reader, &reader->text));
    }
    skip_value(reader, depth);
    return false;
}

static void find_layers(void *context) {
    walk *reader = context;
    lexer *input = &reader->input;
    bool among_layers = true; /* otherwise among the keys of one */
    do {
        const token_kind next = next_token(reader);
        if (next == TOKEN_CLOSE) {
            if (!among_layers)
                outline_end_layer(reader->map, input->at);
            among_layers = !among_layers;
        } else if (!among_layers) {
            among_layers = read_member(reader);
        } else if (next == TOKEN_OBJECT) {
            outline_begin_layer(reader->map, LAYER_OTHER, reader->last.raw);
            among_layers = false;
        } else {
            refuse(INVALID_GRID, "/file",
                   "The file is no Tiled map: its \"layers\" are not objects. Send the rows of one "
                   "layer.");
        }
    } while (input->depth > 0);
    lexer_next(input, &reader->last); /* refuses whatever follows */
}

void outline_json(map_outline *map, const file_reading *file) {
    const byte_span bytes = file->bytes;
    walk reader = {.map = map,
                   .workspace = file->workspace,
                   .input = {.at = bytes.bytes,
                             .end = bytes.bytes + bytes.length,
                             .end_offset = bytes.length,
                             .nests_deeply = true}};
    check_as_file(mz_try(find_layers, &reader));
}

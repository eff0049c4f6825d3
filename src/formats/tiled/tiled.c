/* A whole Tiled map. One pass finds its layers, and a second decodes the one that is meant. */
#include "base/text/utf8.h"
#include "formats/json/grid_text.h"
#include "formats/json/lexer.h"
#include "formats/tiled/outline.h"

enum { XML_PROLOGUE = 4096 }; /* ample for a declaration, a DOCTYPE and a licence before <map> */

static char first_character(byte_span bytes) {
    const char *end = bytes.bytes + bytes.length;
    const bool marked = bytes.length >= 3 && memcmp(bytes.bytes, TEXT_BYTE_ORDER_MARK, 3) == 0;
    const char *first = skip_space(bytes.bytes + (marked ? 3 : 0), end);
    return (char)(first < end ? *first : '\0');
}

static bool has_layers_key(byte_span json) {
    static const char key[] = "\"layers\"";
    const char *const end = json.bytes + json.length;
    for (const char *at = json.bytes; (at = memmem(at, (size_t)(end - at), key, strlen(key)));) {
        at = skip_space(at + strlen(key), end);
        if (at < end && *at == ':')
            return true;
    }
    return false;
}

static bool recognizes(byte_span bytes) {
    if (first_character(bytes) == '{')
        return has_layers_key(bytes);
    return first_character(bytes) == '<' &&
           memmem(bytes.bytes, MZ_MIN(bytes.length, XML_PROLOGUE), "<map", 4);
}

typedef enum { NO_MATCH, BY_NAME, BY_PATH } match;

/* A path such as "Floor 2/Walls" starts from the map. */
static match match_of(const map_outline *map, const map_layer *layer, const char *wanted) {
    if (!wanted)
        return BY_NAME;
    size_t left = strlen(wanted);
    for (const map_layer *part = layer;; part = &map->layers.items[part->group]) {
        const size_t length = strlen(part->name);
        if (length > left || memcmp(wanted + left - length, part->name, length) != 0)
            break;
        left -= length;
        if (part->group == WHOLE_MAP && left == 0)
            return BY_PATH;
        if (part->group == WHOLE_MAP || left == 0 || wanted[--left] != '/')
            break;
    }
    return strcmp(layer->name, wanted) == 0 ? BY_NAME : NO_MATCH;
}

/* As many as fit. */
static phrase tile_layers_listed(const map_outline *map) {
    static const char more[] = " and more";
    phrase list = {""};
    char *end = list.text;
    for (size_t i = 0; i < map->layers.count; i++) {
        const map_layer *layer = &map->layers.items[i];
        if (layer->kind != LAYER_TILES)
            continue;
        const phrase name = quoted(layer->name, strlen(layer->name));
        const char *comma = end > list.text ? ", " : "";
        if (strlen(list.text) + strlen(comma) + strlen(name.text) + sizeof more >
            sizeof list.text) {
            memcpy(end, more, sizeof more);
            break;
        }
        end = stpcpy(stpcpy(end, comma), name.text);
    }
    return list;
}

static _Noreturn void refuse_choice(const map_outline *map, const char *wanted, size_t matches) {
    const phrase layers = tile_layers_listed(map);
    if (!layers.text[0])
        refuse(INVALID_GRID, "/file", "The map has no tile layer. Objects and images are no grid.");
    if (!wanted)
        refuse(INVALID_GRID, "/layer",
               "The map has %zu tile layers: %s. Name the one to use in \"layer\".", matches,
               layers.text);
    const phrase name = quoted(wanted, strlen(wanted));
    if (matches == 0)
        refuse(INVALID_GRID, "/layer", "The map has no tile layer %s. Set \"layer\" to one of %s.",
               name.text, layers.text);
    refuse(INVALID_GRID, "/layer",
           "The map has %zu tile layers named %s. Give \"layer\" with its groups, as in "
           "\"Group/Layer\", or rename one in Tiled.",
           matches, name.text);
}

static const map_layer *choose_layer(const map_outline *map, const file_reading *file) {
    const map_layer *found[BY_PATH + 1] = {NULL};
    size_t counts[BY_PATH + 1] = {0};
    for (size_t i = 0; i < map->layers.count; i++) {
        const map_layer *layer = &map->layers.items[i];
        const match how = layer->kind == LAYER_TILES ? match_of(map, layer, file->layer) : NO_MATCH;
        found[how] = layer;
        counts[how]++;
        mz_spend(file->workspace, 8 + (file->layer ? strlen(file->layer) : 0));
    }
    const match best = counts[BY_PATH] ? BY_PATH : BY_NAME;
    if (counts[best] != 1)
        refuse_choice(map, file->layer, counts[best]);
    return found[best];
}

static void note_skipped(const map_outline *map, const map_layer *chosen, decoded_grid *out) {
    static const char *const phrases[] = {[LAYER_TILES] = "other tile layers",
                                          [LAYER_OBJECTS] = "object layers",
                                          [LAYER_IMAGE] = "image layers"};
    for (size_t i = 0; i < map->layers.count; i++) {
        const map_layer *layer = &map->layers.items[i];
        if (layer != chosen && layer->kind != LAYER_OTHER)
            decoded_grid_skip(out, phrases[layer->kind]);
    }
}

/* Tiled counts odd and even from its own origin, which an infinite map's corner need not be. */
static mazed_hex hex_of(const map_outline *map, const cell_sink *cells) {
    const bool odd_origin = (map->shifts_cols ? cells->left : cells->top) % 2 != 0;
    const bool even = map->shifts_even != odd_origin;
    if (map->shifts_cols)
        return even ? MAZED_HEX_EVEN_COLS : MAZED_HEX_ODD_COLS;
    return even ? MAZED_HEX_EVEN_ROWS : MAZED_HEX_ODD_ROWS;
}

static void decode(const file_reading *file) {
    const char first = first_character(file->bytes);
    if (first != '{' && first != '<')
        refuse(INVALID_GRID, "/file",
               "The file is no Tiled map, which is JSON or XML. Leave \"form\" out.");
    const bool is_json = first == '{';
    map_outline map = {.arena = file->arena};
    (is_json ? outline_json : outline_tmx)(&map, file);
    if (map.staggered)
        refuse(INVALID_GRID, "/file",
               "A \"staggered\" map is not supported: tiles that touch on screen are not next to "
               "each other in its rows. Use an orthogonal, isometric or hexagonal map.");

    const map_layer *chosen = choose_layer(&map, file);
    (is_json ? decode_grid_text : decode_tmx_layer)(file, chosen->text);
    note_skipped(&map, chosen, file->cells->out);
    if (map.hexagonal)
        file->cells->out->hex = hex_of(&map, file->cells);
}

const file_decoder tiled_decoder = {recognizes, decode};

#include "formats/json/packed_grid.h"

enum { WIDTH, HEIGHT, DATA, BITS, SIGNED, FLOAT, CHANNELS, ENCODING, COMPRESSION, TYPE, KEY_COUNT };

static const char *const key_names[KEY_COUNT] = {"width",       "height", "data",     "bits",
                                                 "signed",      "float",  "channels", "encoding",
                                                 "compression", "type"};

typedef struct {
    const cJSON *keys[KEY_COUNT];
    bool is_tile_layer;
} description;

static _Noreturn void refuse_key(int key, const char *detail) {
    refuse(INVALID_GRID, pointer_to("/grid", key_names[key]).text, "%s", detail);
}

static description collect_keys(const cJSON *object, bool has_chunks) {
    description grid = {0};
    const cJSON *unknown = NULL;
    for (const cJSON *item = object->child; item; item = item->next) {
        const int key = names_find(ALL_NAMES(key_names), item->string);
        if (key >= 0 && !cJSON_IsNull(item))
            grid.keys[key] = item;
        else if (!unknown && !cJSON_IsNull(item))
            unknown = item;
    }
    const char *type = cJSON_GetStringValue(grid.keys[TYPE]);
    if (grid.keys[TYPE] && !(type && strcmp(type, "tilelayer") == 0))
        refuse_key(TYPE,
                   "The only \"type\" is \"tilelayer\". Send a whole Tiled map as \"file\", or "
                   "one of its tile \"layers\" as the grid.");
    grid.is_tile_layer = type || has_chunks;
    if (unknown && !grid.is_tile_layer)
        refuse_unknown_key(INVALID_GRID, "/grid", unknown->string, ALL_NAMES(key_names));
    return grid;
}

static double read_side(const description *grid, int key) {
    const double side = cJSON_GetNumberValue(grid->keys[key]);
    if (!(side >= 1) || side != floor(side))
        refuse_key(key, phrase_of("A flat or packed grid needs \"%s\", a whole number from 1.",
                                  key_names[key])
                            .text);
    return side;
}

static bool read_switch(const description *grid, int key) {
    if (grid->keys[key] && !cJSON_IsBool(grid->keys[key]))
        refuse_key(key, phrase_of("\"%s\" must be true or false.", key_names[key]).text);
    return cJSON_IsTrue(grid->keys[key]);
}

/* Returns the index of the key's value among the choices, or -1 when it is absent. */
static int read_option(const description *grid, int key, name_list choices) {
    if (!grid->keys[key])
        return -1;
    const char *text = cJSON_GetStringValue(grid->keys[key]);
    const int choice = text ? names_find(choices, text) : -1;
    name_list offered = choices;
    offered.allowed -= choices.names[0][0] == '\0'; /* Tiled writes "" for none */
    if (choice < 0)
        refuse(INVALID_GRID, pointer_to("/grid", key_names[key]).text,
               "The %s %s %s not supported. Use %s.", key_names[key],
               text ? quoted(text, strlen(text)).text : "given", key == CHANNELS ? "are" : "is",
               names_listed(offered).text);
    return choice;
}

static packed_meaning read_meaning(const description *grid) {
    static const char *const channels[] = {"rgba"};
    const bool is_signed = read_switch(grid, SIGNED);
    const bool is_float = read_switch(grid, FLOAT);
    if (read_option(grid, CHANNELS, ALL_NAMES(channels)) < 0)
        return is_float ? AS_FLOAT : is_signed ? AS_SIGNED : AS_UNSIGNED;
    if (is_signed || is_float)
        refuse_key(is_float ? FLOAT : SIGNED,
                   "With \"channels\", each channel is a byte from 0 to 255. Leave \"signed\" and "
                   "\"float\" out.");
    return AS_COLOUR;
}

static packing read_packing(const description *grid, bool listed) {
    static const char *const encodings[] = {"base64", "csv"};
    const bool base64 = read_option(grid, ENCODING, ALL_NAMES(encodings)) == 0;
    const int compressed_by = read_option(grid, COMPRESSION, compression_names());
    packing how = {0, read_meaning(grid), (compressor)MZ_MAX(compressed_by, UNCOMPRESSED)};
    if (listed && (base64 || grid->keys[BITS] || how.compression != UNCOMPRESSED ||
                   how.meaning != AS_UNSIGNED))
        refuse_key(
            DATA,
            "\"bits\", \"signed\", \"float\", \"channels\", \"encoding\" and "
            "\"compression\" describe a base64 string, but \"data\" is an array. Leave them out.");
    if (listed)
        return how;

    const bool needs_32 = how.meaning == AS_FLOAT || how.meaning == AS_COLOUR;
    const double bits =
        grid->keys[BITS] ? cJSON_GetNumberValue(grid->keys[BITS]) : (base64 || needs_32) * 32;
    if (bits != 1 && bits != 8 && bits != 16 && bits != 32)
        refuse_key(BITS, "Base64 \"data\" needs \"bits\": 1, 8, 16 or 32 for each cell.");
    if (needs_32 && bits != 32)
        refuse_key(BITS, "\"float\" and \"channels\" go with \"bits\": 32.");
    if (bits == 1 && how.meaning == AS_SIGNED)
        refuse_key(SIGNED, "One bit a cell has no sign. Leave \"signed\" out.");
    how.bits = (int)bits;
    if (grid->is_tile_layer && bits == 32 && !needs_32)
        how.meaning = AS_TILE;
    return how;
}

/* Listed cells were numbered before the type was known. */
static void clear_flips(const unpacker *source) {
    const value_table *values = &source->cells->out->values;
    for (uint32_t code = 0; code < values->count; code++) {
        const value plain = tile_without_flips(*values_at(values, code));
        if (!value_equals(&plain, values_at(values, code))) {
            cells_renumber(source->cells, tile_without_flips, source->workspace, source->arena);
            return;
        }
    }
}

static void finish_whole(unpacker *source, const description *keys, const streamed_data *data) {
    cell_sink *cells = source->cells;
    const double cols = read_side(keys, WIDTH);
    const double rows = read_side(keys, HEIGHT);
    cells_check_size(cells, rows, cols);
    if (!data->has_data)
        refuse_key(DATA, "A flat or packed grid needs \"data\", an array or a base64 string.");
    source->packing = read_packing(keys, data->listed);

    mazed_grid *grid = &cells->out->grid;
    grid->rows = (int)rows;
    grid->cols = (int)cols;
    if (data->packed)
        unpack(source, (byte_span){data->bytes.bytes, data->bytes.length}, grid->rows, grid->cols);
    else if (cells->count != mazed_grid_size(grid))
        refuse(INVALID_GRID, "/grid/data",
               "A grid of width %d and height %d has %zu cells, but \"data\" holds %zu.%s",
               grid->cols, grid->rows, mazed_grid_size(grid), cells->count,
               cells->out->is_picture ? " It is one flat list, in which an array is a colour."
                                      : "");
    else if (keys->is_tile_layer)
        clear_flips(source);
}

static void finish_chunks(unpacker *source, const description *keys, const streamed_data *data) {
    const chunk_list chunks = {(const chunk *)(void *)data->chunks.bytes,
                               data->chunks.length / sizeof(chunk)};
    if (data->has_data || (data->listed && data->packed))
        refuse(INVALID_GRID, "/grid/chunks",
               "A layer has \"data\" or \"chunks\", not both, and the data of its chunks is all "
               "arrays or all base64.");
    if (!data->packed) {
        lay_out_listed_chunks(source, chunks);
        return;
    }
    source->packing = read_packing(keys, false);
    if (source->packing.meaning != AS_TILE)
        refuse(INVALID_GRID, "/grid/chunks",
               "Chunks hold tiles, which are whole numbers of 32 bits.");
    unpack_chunks(source, chunks, (byte_span){data->bytes.bytes, data->bytes.length});
}

void packed_grid_finish(unpacker source, const cJSON *keys, const streamed_data *data) {
    const description grid = collect_keys(keys, data->has_chunks);
    if (data->chunks.length > 0 || (data->has_chunks && !data->has_data))
        finish_chunks(&source, &grid, data);
    else
        finish_whole(&source, &grid, data);
}

#include "formats/json/packed_grid.h"

#include "base/bytes/gzip.h"
#include "base/text/names.h"

#include <math.h>

#define TILE_WITHOUT_FLIPS UINT32_C(0x0FFFFFFF)

enum { WIDTH, HEIGHT, DATA, BITS, SIGNED, ENCODING, COMPRESSION, TYPE, KEY_COUNT };
enum { RECENT_BITS = 10 };

static const char *const key_names[KEY_COUNT] = {"width",  "height",   "data",        "bits",
                                                 "signed", "encoding", "compression", "type"};

typedef struct {
    cell_sink *cells;
    mazed_workspace *workspace; /* for its deadline */
    mz_arena *arena;
    const cJSON *keys[KEY_COUNT];
    bool is_tile_layer, is_signed, compressed;
    int bits;

    size_t size, taken; /* bytes of packed data, due and seen */
    bool first_bit, both_bits;
    struct {
        uint32_t number, code_plus_one;
    } recent[1 << RECENT_BITS];
} layer;

static _Noreturn void bad_key(int key, const char *detail) {
    refuse(INVALID_GRID, pointer_to("/grid", key_names[key]).text, "%s", detail);
}

static void collect_keys(layer *form, const cJSON *object) {
    const cJSON *unknown = NULL;
    for (const cJSON *item = object->child; item; item = item->next) {
        const int key = names_find(ALL_NAMES(key_names), item->string);
        if (key >= 0 && !cJSON_IsNull(item))
            form->keys[key] = item;
        else if (!unknown && !cJSON_IsNull(item))
            unknown = item;
    }
    const char *type = cJSON_GetStringValue(form->keys[TYPE]);
    form->is_tile_layer = type && strcmp(type, "tilelayer") == 0;
    if (form->keys[TYPE] && !form->is_tile_layer)
        bad_key(TYPE, "The only \"type\" is \"tilelayer\". From a Tiled map, send one of its tile "
                      "\"layers\" as the grid.");
    if (unknown && !form->is_tile_layer)
        refuse_unknown_key(INVALID_GRID, "/grid", unknown->string, ALL_NAMES(key_names));
}

static double read_side(const layer *form, int key) {
    const double side = cJSON_GetNumberValue(form->keys[key]);
    if (!(side >= 1) || side != floor(side))
        bad_key(key, phrase_of("A flat or packed grid needs \"%s\", a whole number from 1.",
                               key_names[key])
                         .text);
    return side;
}

/* Returns the index of the key's value among the choices, or -1 when it is absent. */
static int read_option(const layer *form, int key, name_list choices) {
    if (!form->keys[key])
        return -1;
    const char *text = cJSON_GetStringValue(form->keys[key]);
    const int choice = text ? names_find(choices, text) : -1;
    name_list offered = choices;
    offered.allowed -= choices.names[0][0] == '\0'; /* Tiled writes "" for none */
    if (choice < 0)
        refuse(INVALID_GRID, pointer_to("/grid", key_names[key]).text,
               "The %s %s is not supported. Use %s.", key_names[key],
               text ? quoted(text, strlen(text)).text : "given", names_listed(offered).text);
    return choice;
}

static void read_packing(layer *form, layer_data data) {
    static const char *const encodings[] = {"base64", "csv"};
    static const char *const compressions[] = {"", "zlib", "gzip"};
    const bool base64 = read_option(form, ENCODING, ALL_NAMES(encodings)) == 0;
    form->compressed = read_option(form, COMPRESSION, ALL_NAMES(compressions)) > 0;
    if (form->keys[SIGNED] && !cJSON_IsBool(form->keys[SIGNED]))
        bad_key(SIGNED, "\"signed\" must be true or false.");
    form->is_signed = cJSON_IsTrue(form->keys[SIGNED]);
    if (data == DATA_LISTED) {
        if (base64 || form->compressed || form->keys[BITS] || form->is_signed)
            bad_key(DATA,
                    "\"bits\", \"signed\", \"encoding\" and \"compression\" describe a base64 "
                    "string, but \"data\" is an array. Leave them out.");
        return;
    }
    const double bits = form->keys[BITS] ? cJSON_GetNumberValue(form->keys[BITS]) : base64 * 32;
    if (bits != 1 && bits != 8 && bits != 32)
        bad_key(BITS, "Base64 \"data\" needs \"bits\": 1, 8 or 32 for each cell.");
    form->bits = (int)bits;
    if (form->bits == 1 && form->is_signed)
        bad_key(SIGNED, "One bit a cell has no sign. Leave \"signed\" out.");
}

/* The first cell's bit gets code 0, as the first value always does. */
static void unpack_bits(layer *form, byte_span block) {
    cell_sink *cells = form->cells;
    const size_t cols = (size_t)cells->out->grid.cols;
    if (cells->count == 0)
        form->first_bit = (uint8_t)block.bytes[0] >> 7;
    const uint8_t flip = form->first_bit ? 0xFF : 0;
    uint8_t *const room = cells_room(cells, 8 * block.length);
    uint8_t *out = room;
    size_t left = cols - cells->count % cols;
    for (size_t i = 0; i < block.length; i++) {
        const uint64_t byte = (uint8_t)block.bytes[i] ^ flip;
        const uint64_t codes = byte * 0x8040201008040201 >> 7 & 0x0101010101010101;
        memcpy(out, &codes, sizeof codes);
        out += MZ_MIN(left, 8);
        left = left > 8 ? left - 8 : cols;
    }
    form->both_bits = form->both_bits || memchr(room, 1, (size_t)(out - room));
    cells_commit(cells, (size_t)(out - room));
}

static void unpack_bytes(layer *form, byte_span block) {
    for (size_t done = 0; done < block.length;) {
        const char byte = block.bytes[done];
        cells_learn_byte(form->cells, byte,
                         value_of_number(form->is_signed ? (int8_t)byte : (uint8_t)byte));
        done += cells_add_known_bytes(form->cells, block.bytes + done, block.length - done);
    }
}

static value value_of_word(const layer *form, uint32_t word) {
    return value_of_number(form->is_signed ? (double)(int32_t)word : (double)word);
}

static uint32_t code_of_word(layer *form, uint32_t word) {
    const uint32_t place = word * 0x9E3779B1 >> (32 - RECENT_BITS);
    if (form->recent[place].number != word || !form->recent[place].code_plus_one) {
        form->recent[place].number = word;
        form->recent[place].code_plus_one =
            cells_code_of(form->cells, value_of_word(form, word)) + 1;
    }
    return form->recent[place].code_plus_one - 1;
}

static void unpack_words(layer *form, byte_span block) {
    const uint32_t kept_bits = form->is_tile_layer ? TILE_WITHOUT_FLIPS : UINT32_MAX;
    uint32_t words[VALUES_AT_ONCE];
    value values[VALUES_AT_ONCE];
    for (size_t done = 0; done < block.length; done += sizeof words) {
        const size_t count = MZ_MIN(block.length - done, sizeof words) / sizeof *words;
        memcpy(words, block.bytes + done, count * sizeof *words);
        if (cells_are_varied(form->cells)) {
            for (size_t i = 0; i < count; i++)
                values[i] = value_of_word(form, words[i] & kept_bits);
            cells_add_values(form->cells, values, count);
        } else {
            for (size_t i = 0; i < count; i++)
                words[i] = code_of_word(form, words[i] & kept_bits);
            cells_add_codes(form->cells, words, count);
        }
    }
}

static _Noreturn void wrong_size(const layer *form, const char *found) {
    const mazed_grid *grid = &form->cells->out->grid;
    refuse(INVALID_GRID, "/grid/data",
           "A grid of width %d and height %d at %d bits a cell takes %zu bytes%s, but \"data\" "
           "holds %s.",
           grid->cols, grid->rows, form->bits, form->size,
           form->bits == 1 ? " (each row starts on a new byte)" : "", found);
}

static void unpack_block(layer *form, byte_span block) {
    form->taken += block.length;
    if (form->taken > form->size)
        wrong_size(form, "more");
    (form->bits == 1 ? unpack_bits : form->bits == 8 ? unpack_bytes : unpack_words)(form, block);
    mz_spend(form->workspace, block.length);
}

static void unpack_compressed(layer *form, byte_span data) {
    inflater *stream = inflater_new(form->arena);
    for (byte_span block;;) {
        const char *complaint = inflater_next(stream, &data, &block);
        if (complaint || (block.length == 0 && !inflater_is_complete(stream)))
            bad_key(DATA, phrase_of("\"data\" cannot be decompressed: %s.",
                                    complaint ? complaint : "it is cut short")
                              .text);
        if (block.length == 0)
            return;
        unpack_block(form, block);
    }
}

static void unpack(layer *form, const buffer *packed) {
    const mazed_grid *grid = &form->cells->out->grid;
    form->size = (size_t)grid->rows * (((size_t)grid->cols * (size_t)form->bits + 7) / 8);
    if (!form->compressed && packed->length != form->size)
        wrong_size(form, phrase_of("%zu", packed->length).text);
    buffer_room(&form->cells->out->codes, mazed_grid_size(grid) + 64);
    if (form->compressed)
        unpack_compressed(form, (byte_span){packed->bytes, packed->length});
    else
        for (size_t done = 0; done < form->size; done += INFLATED_BLOCK)
            unpack_block(
                form, (byte_span){packed->bytes + done, MZ_MIN(form->size - done, INFLATED_BLOCK)});
    if (form->taken != form->size)
        wrong_size(form, phrase_of("%zu", form->taken).text);
    for (int i = 0; form->bits == 1 && i <= form->both_bits; i++)
        cells_code_of(form->cells, value_of_number(form->first_bit ^ i));
}

static bool is_flipped(const value *tile) {
    return tile->kind == VALUE_NUMBER && tile->number > TILE_WITHOUT_FLIPS &&
           tile->number <= UINT32_MAX && tile->number == floor(tile->number);
}

/* Listed cells were numbered before the type was known, so they are numbered again. */
static void clear_flips(layer *form) {
    decoded_grid *out = form->cells->out;
    mz_arena *arena = form->arena;
    const uint32_t count = out->values.count;
    uint32_t plain = 0;
    while (plain < count && !is_flipped(values_at(&out->values, plain)))
        plain++;
    if (plain == count)
        return;

    value *tiles = mz_alloc_copy(arena, values_at(&out->values, 0), count, sizeof *tiles);
    for (value *tile = tiles; tile < tiles + count; tile++) {
        if (tile->kind == VALUE_TEXT)
            tile->text = mz_alloc_copy(arena, tile->text, tile->length, 1);
        else if (is_flipped(tile))
            tile->number = (uint32_t)tile->number & TILE_WITHOUT_FLIPS;
    }
    values_free(&out->values);
    uint32_t *renumbered = MZ_NEW(arena, uint32_t, count);
    for (uint32_t code = 0; code < count; code++)
        renumbered[code] = values_add(&out->values, &tiles[code]);

    /* The codes are rewritten in place; they never get wider. */
    const mazed_grid old = {.codes = out->codes.bytes, .wide = out->grid.wide};
    const size_t size = form->cells->count;
    out->grid.wide = out->values.count > 256;
    for (size_t i = 0; i < size; i++) {
        const uint32_t code = renumbered[mazed_grid_code(&old, i)];
        if (out->grid.wide)
            memcpy(out->codes.bytes + i * sizeof code, &code, sizeof code);
        else
            out->codes.bytes[i] = (char)code;
    }
    out->codes.length = size * (out->grid.wide ? sizeof(uint32_t) : 1);
}

void layer_finish(cell_sink *cells, const cJSON *keys, layer_data data, const buffer *packed,
                  mazed_workspace *workspace, mz_arena *arena) {
    layer form = {.cells = cells, .workspace = workspace, .arena = arena};
    collect_keys(&form, keys);
    const double cols = read_side(&form, WIDTH);
    const double rows = read_side(&form, HEIGHT);
    cells_check_size(cells, rows, cols);
    if (data == DATA_MISSING)
        bad_key(DATA, cJSON_GetObjectItemCaseSensitive(keys, "chunks")
                          ? "This layer is from an infinite map. Turn \"Infinite\" off in Tiled."
                          : "A flat or packed grid needs \"data\", an array or a base64 string.");
    read_packing(&form, data);

    mazed_grid *grid = &cells->out->grid;
    grid->rows = (int)rows;
    grid->cols = (int)cols;
    if (data == DATA_PACKED)
        unpack(&form, packed);
    else if (cells->count != mazed_grid_size(grid))
        refuse(INVALID_GRID, "/grid/data",
               "A grid of width %d and height %d has %zu cells, but \"data\" holds %zu.",
               grid->cols, grid->rows, mazed_grid_size(grid), cells->count);
    else if (form.is_tile_layer)
        clear_flips(&form);
}

#include "unit/decoder/forms.h"

#define ZLIB_CONST
#include <inttypes.h>
#include <zlib.h>
#include <zstd.h>

static const char *const scalars[] = {"0",
                                      "7",
                                      "-1",
                                      "0.5",
                                      "12.25",
                                      "1e-7",
                                      "255",
                                      "true",
                                      "false",
                                      "null",
                                      "\"\"",
                                      "\"red\"",
                                      "\"a,b\"",
                                      "\"],[\"",
                                      "\"1.0\"",
                                      "\"\\\"\"",
                                      "\"\\\\\"",
                                      "\"é😀\"",
                                      "\"null\"",
                                      "-9007199254740992",
                                      "\"7,\"",
                                      "\"red, \"",
                                      "\" \"",
                                      "\"a name too long for any memo of spellings\"",
                                      "\"a name too long for any memo of spellings, too\""};

static int64_t random_code_point(rng *source) {
    static const int starts[] = {0x0E, 0x20, 0x70, 0x7F0, 0x2580, 0xFFD0, 0x1F600, 0x10FFD0};
    return PICK(source, starts) + random_below(source, 48);
}

static int64_t random_cell(rng *source, alphabet letters) {
    static const int ranges[][2] = {[BITS] = {0, 2},
                                    [DIGITS] = {0, 10},
                                    [BYTES] = {0, 256},
                                    [SIGNED_BYTES] = {-128, 256},
                                    [HALVES] = {0, 1 << 16},
                                    [SIGNED_HALVES] = {-(1 << 15), 1 << 16},
                                    [TILES] = {0, 1 << 28},
                                    [LETTERS] = {'!', 94},
                                    [ANYTHING] = {0, COUNT_OF(scalars)}};
    if (letters == SIGNED_WORDS)
        return (int32_t)random_bits(source) >> random_below(source, 32);
    if (letters != CHARACTERS)
        return ranges[letters][0] + random_below(source, ranges[letters][1]);
    /* Text that mixes digits with spaces has an id of its own. */
    const int64_t point = random_code_point(source);
    return point == ' ' ? '\t' : point;
}

sample random_sample(rng *source, alphabet letters, int rows, int cols) {
    static const int varieties[] = {1, 2, 3, 9, 20, 250, 300, 5000};
    const sample grid = {letters, rows, cols, calloc((size_t)rows * (size_t)cols, sizeof(int64_t))};
    const int variety = PICK(source, varieties);
    const int changes = random_chance(source, 50) ? 100 : 5;
    const uint64_t seed = random_bits(source);
    for (int i = 0; i < rows * cols; i++)
        grid.cells[i] =
            i > 0 && !random_chance(source, changes)
                ? grid.cells[i - 1]
                : random_cell(&(rng){seed + (uint64_t)random_below(source, variety)}, letters);
    return grid;
}

typedef struct {
    rng *source;
    const sample *grid;
    FILE *out;
    const char *space, *margin; /* after each comma; inside brackets */
    int oddities;               /* percent of cells spelled in an unusual way */
} scribe;

static void put_character(const scribe *pen, unsigned point) {
    const bool escaped =
        point < ' ' || (pen->oddities && random_chance(pen->source, pen->oddities));
    if (escaped && point > 0xFFFF) {
        fprintf(pen->out, "\\u%04X\\u%04x", 0xD7C0 + (point >> 10), 0xDC00 + (point & 0x3FF));
    } else if (escaped) {
        fprintf(pen->out, "\\u%04x", point);
    } else if (point < 0x80) {
        fprintf(pen->out, point == '"' || point == '\\' ? "\\%c" : "%c", point);
    } else {
        int more = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
        fputc((int)(0xFF80U >> more | point >> 6 * more) & 0xFF, pen->out);
        while (more-- > 0)
            fputc((int)(0x80 | (point >> 6 * more & 0x3F)), pen->out);
    }
}

static bool is_text(const sample *grid) {
    return grid->alphabet == LETTERS || grid->alphabet == CHARACTERS;
}

static void spell_cell(const scribe *pen, int64_t cell) {
    static const char *const same_number[] = {".0", "e0", ".000E+0", ".00000000000000000000"};
    if (is_text(pen->grid)) {
        fputc('"', pen->out);
        put_character(pen, (unsigned)cell);
        fputc('"', pen->out);
    } else if (pen->grid->alphabet == ANYTHING) {
        fputs(scalars[cell], pen->out);
    } else {
        const bool odd = pen->oddities && random_chance(pen->source, pen->oddities);
        fprintf(pen->out, "%" PRId64 "%s", cell, odd ? PICK(pen->source, same_number) : "");
    }
}

char *cell_json(const sample *grid, int index) {
    draft text;
    spell_cell(&(scribe){.grid = grid, .out = draft_begin(&text)}, grid->cells[index]);
    return draft_end(&text);
}

static int64_t flipped(const scribe *pen, int64_t tile, bool flips) {
    return flips ? tile | (int64_t)random_below(pen->source, 16) << 28 : tile;
}

static void put_list(const scribe *pen, int first, int count, bool flips) {
    for (int i = 0; i < count; i++) {
        fputc(i ? ',' : '[', pen->out);
        fputs(i ? pen->space : pen->margin, pen->out);
        spell_cell(pen, flipped(pen, pen->grid->cells[first + i], flips));
    }
    fprintf(pen->out, "%s]", pen->margin);
}

static void put_line(const scribe *pen, int row) {
    for (int col = 0; col < pen->grid->cols; col++)
        put_character(pen, (unsigned)pen->grid->cells[row * pen->grid->cols + col]);
}

static void put_rows(const scribe *pen) {
    const bool as_text = is_text(pen->grid) && random_chance(pen->source, 70);
    for (int row = 0; row < pen->grid->rows; row++) {
        fprintf(pen->out, "%c%s", row ? ',' : '[', row ? pen->space : pen->margin);
        if (as_text) {
            fputc('"', pen->out);
            put_line(pen, row);
            fputc('"', pen->out);
        } else {
            put_list(pen, row * pen->grid->cols, pen->grid->cols, false);
        }
    }
    fprintf(pen->out, "%s]", pen->margin);
}

static void put_whole_text(const scribe *pen) {
    static const char *const breaks[] = {"\\n", "\\r\\n", "\\u000a"};
    static const char *const blanks[] = {"", "\\n", "\\r\\n\\r\\n"};
    const char *line_break = PICK(pen->source, breaks);
    for (int row = 0; row < pen->grid->rows; row++) {
        fprintf(pen->out, row ? "%s" : "\"%s", row ? line_break : PICK(pen->source, blanks));
        put_line(pen, row);
    }
    fprintf(pen->out, "%s\"", PICK(pen->source, blanks));
}

static byte_span deflated(byte_span plain, bool as_gzip) {
    z_stream zlib = {.next_in = (const Bytef *)plain.bytes, .avail_in = (uInt)plain.length};
    deflateInit2(&zlib, 1, Z_DEFLATED, MAX_WBITS + (as_gzip ? 16 : 0), 8, Z_DEFAULT_STRATEGY);
    zlib.avail_out = (uInt)deflateBound(&zlib, plain.length);
    char *bytes = malloc(zlib.avail_out);
    zlib.next_out = (Bytef *)bytes;
    REQUIRE(deflate(&zlib, Z_FINISH) == Z_STREAM_END, "cannot compress");
    deflateEnd(&zlib);
    return (byte_span){bytes, zlib.total_out};
}

byte_span compressed(byte_span plain, compressor by) {
    if (by == BY_ZLIB || by == BY_GZIP)
        return deflated(plain, by == BY_GZIP);
    const size_t room = ZSTD_compressBound(plain.length);
    char *bytes = memcpy(malloc(room), plain.bytes, plain.length);
    return (byte_span){bytes, by == BY_ZSTD
                                  ? ZSTD_compress(bytes, room, plain.bytes, plain.length, 1)
                                  : plain.length};
}

/* The spare bits at the end of a row are set, since they must not matter. */
static byte_span packed_cells(const scribe *pen, int bits, bool flips) {
    const sample *grid = pen->grid;
    const size_t stride = ((size_t)grid->cols * (size_t)bits + 7) / 8;
    const size_t length = (size_t)grid->rows * stride;
    uint8_t *bytes = memset(malloc(length), 0xFF, length);
    for (int i = 0; i < grid->rows * grid->cols; i++) {
        const int col = i % grid->cols;
        uint8_t *place = bytes + (size_t)(i / grid->cols) * stride + col * bits / 8;
        const uint64_t cell = (uint64_t)flipped(pen, grid->cells[i], flips);
        if (bits == 1 && cell == 0)
            *place ^= (uint8_t)(0x80 >> col % 8);
        for (int byte = 0; byte < bits / 8; byte++)
            place[byte] = (uint8_t)(cell >> 8 * byte);
    }
    return (byte_span){(const char *)bytes, length};
}

static void put_base64(const scribe *pen, byte_span bytes) {
    char *text = base64_of(bytes.bytes, bytes.length);
    fputc('"', pen->out);
    for (const char *letter = text; *letter; letter++)
        fprintf(pen->out, *letter == '/' && pen->oddities ? "\\%c" : "%c", *letter);
    fputc('"', pen->out);
    free(text);
}

static void put_packed(const scribe *pen, bool is_tile_layer) {
    static const int widths[] = {1, 8, 16, 32};
    const alphabet letters = pen->grid->alphabet;
    const int least = is_tile_layer || letters >= TILES ? 3
                      : letters >= HALVES               ? 2
                                                        : letters != BITS;
    const int bits = widths[least + random_below(pen->source, 4 - least)];
    const compressor by = (compressor)random_below(pen->source, BY_ZSTD + 1);
    const byte_span plain = packed_cells(pen, bits, is_tile_layer);
    const byte_span squeezed = compressed(plain, by);
    put_base64(pen, squeezed);
    if (bits == 32 && random_chance(pen->source, 50))
        fputs(",\"encoding\":\"base64\"", pen->out);
    else
        fprintf(pen->out, ",\"bits\":%d", bits);
    if (by != UNCOMPRESSED)
        fprintf(pen->out, ",\"compression\":\"%s\"", compression_names().names[by]);
    if (letters == SIGNED_BYTES || letters == SIGNED_HALVES || letters == SIGNED_WORDS)
        fputs(",\"signed\":true", pen->out);
    free((void *)plain.bytes);
    free((void *)squeezed.bytes);
}

/* Each key stands before or after the cells. */
static void put_around(const scribe *pen, const char *const *keys, int count, const char *own_key,
                       void (*put_own)(const scribe *)) {
    const uint64_t leading = random_bits(pen->source);
    fprintf(pen->out, "{%s", pen->margin);
    for (int i = 0; i < count; i++)
        if (leading >> i & 1)
            fprintf(pen->out, "%s,%s", keys[i], pen->space);
    fprintf(pen->out, "\"%s\"%s:%s", own_key, pen->margin, pen->space);
    put_own(pen);
    for (int i = 0; i < count; i++)
        if (!(leading >> i & 1))
            fprintf(pen->out, ",%s%s", pen->space, keys[i]);
    fprintf(pen->out, "%s}", pen->margin);
}

static void put_data(const scribe *pen, bool is_tile_layer) {
    if (pen->grid->alphabet < LETTERS && random_chance(pen->source, 65))
        put_packed(pen, is_tile_layer);
    else
        put_list(pen, 0, pen->grid->rows * pen->grid->cols, is_tile_layer);
}

static void put_plain_data(const scribe *pen) {
    put_data(pen, false);
}

static void put_tile_data(const scribe *pen) {
    put_data(pen, true);
}

static void put_layer(const scribe *pen) {
    const alphabet letters = pen->grid->alphabet;
    const bool tiled = (letters <= BYTES || letters == TILES) && random_chance(pen->source, 35);
    const phrase width = phrase_of("\"width\":%d", pen->grid->cols);
    const phrase height = phrase_of("\"height\":%d", pen->grid->rows);
    const char *const keys[] = {width.text, height.text, "\"type\":\"tilelayer\"",
                                "\"properties\":[{\"data\":[9],\"width\":70000,\"grid\":1}]"};
    put_around(pen, keys, tiled ? 4 : 2, "data", tiled ? put_tile_data : put_plain_data);
}

static void put_grid(const scribe *pen) {
    if (is_text(pen->grid) && random_chance(pen->source, 35))
        put_whole_text(pen);
    else if (random_chance(pen->source, 50))
        put_rows(pen);
    else
        put_layer(pen);
}

char *random_spelling(rng *source, const sample *grid) {
    static const char *const layouts[][2] = {
        {"", ""}, {"", ""}, {" ", ""}, {" ", " "}, {"\n      ", "\n    "}, {"\r\n\t", "\r\n"}};
    static const int oddities[] = {0, 0, 2, 100};
    static const char *const keys[] = {"\"keep\":true", "\"f\\u006frmat\":\"runs\"",
                                       "\"max_regions\":1e6", "\"grid_id\":null"};
    const char *const *layout = PICK(source, layouts);
    draft text;
    const scribe pen = {source,    grid,      draft_begin(&text),
                        layout[0], layout[1], PICK(source, oddities)};
    fprintf(pen.out, "%s%s", random_chance(source, 15) ? "\xEF\xBB\xBF" : "", pen.margin);
    put_around(&pen, keys, COUNT_OF(keys), "grid", put_grid);
    fputs(pen.margin, pen.out);
    return draft_end(&text);
}

/* Whole Tiled maps, in each way that Tiled saves them. */
#include "unit/decoder/direct.h"
#include "unit/decoder/forms.h"

enum { CHUNK_SIDE = 4, MOST_CHUNKS = 9, MOST_SIDE = CHUNK_SIDE * MOST_CHUNKS };

enum { ELEMENTS, CSV, BASE64, SAVING_COUNT = BASE64 + BY_ZSTD + 1 };

typedef struct {
    rng *source;
    bool is_json, infinite;
    int saving; /* from BASE64 on, it counts the compressors too */
    int variety;
    int shift;                            /* from the places of `tiles` to Tiled's own */
    uint32_t tiles[MOST_SIDE][MOST_SIDE]; /* without their flips */
    int top, left, bottom, right;         /* of what is drawn there */
    FILE *out;
} map_writer;

static void put_packed(const map_writer *map, const uint32_t *words, size_t count) {
    const byte_span bytes = compressed((byte_span){(const char *)words, count * sizeof *words},
                                       (compressor)(map->saving - BASE64));
    char *text = base64_of(bytes.bytes, bytes.length);
    fprintf(map->out, map->is_json ? "\"%s\"" : "\r\n\t %s\n  ", text);
    free(text);
    free((void *)bytes.bytes);
}

static void put_tiles(map_writer *map, int top, int left, int rows, int cols) {
    uint32_t words[MOST_SIDE * MOST_SIDE];
    for (int i = 0; i < rows * cols; i++) {
        words[i] = map->tiles[top + i / cols][left + i % cols] =
            (uint32_t)random_below(map->source, map->variety);
        words[i] |=
            random_chance(map->source, 20) ? (uint32_t)random_below(map->source, 16) << 28 : 0;
        if (map->is_json && map->saving < BASE64)
            fprintf(map->out, "%s%u%s", i ? ", " : "[", words[i], i + 1 < rows * cols ? "" : "]");
        else if (map->saving == CSV)
            fprintf(map->out, "%s%s%u", i ? "," : "", i % cols ? "" : "\n", words[i]);
        else if (map->saving == ELEMENTS)
            fprintf(map->out, words[i] ? "<tile gid=\"%u\"/>\n" : "<tile/>", words[i]);
    }
    if (map->saving >= BASE64)
        put_packed(map, words, (size_t)rows * (size_t)cols);
    map->top = MZ_MIN(map->top, top);
    map->left = MZ_MIN(map->left, left);
    map->bottom = MZ_MAX(map->bottom, top + rows);
    map->right = MZ_MAX(map->right, left + cols);
}

/* They come in any order, and a later one may cover an earlier. */
static void put_chunks(map_writer *map) {
    for (int left = 1 + random_below(map->source, 60); left > 0; left--) {
        const int row = CHUNK_SIDE * random_below(map->source, MOST_CHUNKS);
        const int col = CHUNK_SIDE * random_below(map->source, MOST_CHUNKS);
        fprintf(map->out,
                map->is_json ? "{\"x\":%d,\"y\":%d,\"width\":4,\"height\":4,\"data\":"
                             : "\n <chunk x=\"%d\" y=\"%d\" width=\"4\" height=\"4\">",
                col + map->shift, row + map->shift);
        put_tiles(map, row, col, CHUNK_SIDE, CHUNK_SIDE);
        fputs(!map->is_json ? "</chunk>\n" : left > 1 ? "}," : "}", map->out);
    }
}

static void put_map(map_writer *map) {
    const int rows = 1 + random_below(map->source, MOST_SIDE);
    const int cols = 1 + random_below(map->source, MOST_SIDE);
    const char *encoding = map->saving >= BASE64 ? "base64" : "csv";
    const char *by = compression_names().names[MZ_MAX(map->saving - BASE64, 0)];
    if (map->is_json) {
        fprintf(map->out,
                "{\"layers\":[{\"type\":\"tilelayer\",\"width\":%d,\"height\":%d,"
                "\"encoding\":\"%s\",\"compression\":\"%s\",%s",
                cols, rows, encoding, by, map->infinite ? "\"chunks\":[" : "\"data\":");
    } else {
        fprintf(map->out, "<map><layer width=\"%d\" height=\"%d\"><data", cols, rows);
        fprintf(map->out, map->saving == ELEMENTS ? ">" : " encoding=\"%s\" compression=\"%s\">",
                encoding, by);
    }
    if (map->infinite)
        put_chunks(map);
    else
        put_tiles(map, 0, 0, rows, cols);
    fputs(!map->is_json ? "</data></layer></map>" : map->infinite ? "]}]}" : "}]}", map->out);
}

/* Returns the file, and sets what it holds. Both are to be freed. */
static char *random_map(rng *source, int way, char **expected) {
    static const int varieties[] = {2, 200, 260, 100000};
    draft file, cells;
    map_writer map = {.source = source,
                      .is_json = way & 1,
                      .infinite = way & 2,
                      .saving = way / 4,
                      .variety = PICK(source, varieties),
                      .shift = random_below(source, 64) - 48,
                      .top = MOST_SIDE,
                      .left = MOST_SIDE,
                      .out = draft_begin(&file)};
    put_map(&map);
    draft_begin(&cells);
    for (int row = map.top; row < map.bottom; row++)
        for (int col = map.left; col < map.right; col++)
            fprintf(cells.out, "%s%u",
                    col > map.left  ? " "
                    : row > map.top ? "/"
                                    : "",
                    map.tiles[row][col]);
    *expected = draft_end(&cells);
    return draft_end(&file);
}

START_TEST(every_way_of_saving_gives_the_tiles) {
    rng source = {(uint64_t)_i};
    for (int left = scaled_rounds(12); left > 0; left--) {
        mz_threshold_shift = left % 2 ? 0 : 14 + random_below(&source, 7); /* cuts the XML finely */
        char *expected;
        char *file = random_map(&source, _i, &expected);
        expect_description(described_map(span_of(file), NULL), expected, file);
        const size_t needed = peak_memory();
        for (size_t budget = needed - 1; budget > 0; budget /= 3)
            REQUIRE(!map_fits(span_of(file), budget), "%zu bytes did for %zu", budget, needed);
        const byte_span start = {file, 1 + (size_t)random_below(&source, (int)strlen(file) - 1)};
        expect_description(described_map(start, NULL), "invalid_grid /file *", file);
        free(expected);
        free(file);
    }
    mz_threshold_shift = 0;
}
END_TEST

#define LAYER(name, tile)                                                                          \
    "<layer name='" name "' width='1' height='1'><data encoding='csv'>" #tile "</data></layer>"
#define JSON_LAYER(name, tile)                                                                     \
    "{'data':[" #tile "],'height':1,'name':'" name "','type':'tilelayer','width':1}"
#define DATA(attributes, text)                                                                     \
    "<map><layer width='2' height='1'><data " attributes ">" text "</data></layer></map>"
#define HEX_MAP(axis, index, x, y)                                                                 \
    "<map orientation='hexagonal' staggeraxis='" axis "' staggerindex='" index                     \
    "'><layer><data encoding='csv'>"                                                               \
    "<chunk x='" #x "' y='" #y "' width='1' height='1'>1</chunk></data></layer></map>"
#define GROUPED                                                                                    \
    "<map>" LAYER("A", 1) "<group name='G'>" LAYER("A", 2)                                         \
        LAYER("B", 3) "<group name='H'>" LAYER("B", 4) "</group></group></map>"
#define JSON_GROUPED                                                                               \
    "{'layers':[{'layers':[" JSON_LAYER("A", 2) "],'name':'G','type':'group'}," JSON_LAYER(        \
        "\\u00e9", 1) ",{'type':'imagelayer'}]}"

/* The file, in which ' stands for ", the `layer`, and what comes of it. */
static const char *const maps[][3] = {
    {GROUPED, "A", "1 (other tile layers)"},
    {GROUPED, "G/A", "2 (other tile layers)"},
    {GROUPED, "G/H/B", "4 (other tile layers)"},
    {GROUPED, "B", "invalid_grid /layer *2 tile layers named 'B'*"},
    {GROUPED, "G", "invalid_grid /layer *no tile layer 'G'*"},
    {GROUPED, NULL, "invalid_grid /layer *4 tile layers: 'A', 'A', 'B', 'B'*'layer'*"},
    {JSON_GROUPED, "G/A", "2 (other tile layers) (image layers)"},
    {JSON_GROUPED, "é", "1 (other tile layers) (image layers)"},
    {"\xEF\xBB\xBF<?xml version='1.0'?>\n<!DOCTYPE map SYSTEM 'map.dtd'><map "
     "orientation='isometric'>"
     "<tileset><image><data>x</data></image><tile><objectgroup/></tile></tileset>" LAYER(
         "a&amp;é", 7) "</map>",
     "a&é", "7"},
    {"<map><objectgroup name='A'/>" LAYER("A", 7) "</map>", "A", "7 (object layers)"},
    {"<map><objectgroup/></map>", NULL, "invalid_grid /file *no tile layer*"},
    {"<svg><map/></svg>", NULL, "invalid_grid /file *'svg'*"},
    {"{'layers':[[0]]}", NULL, "invalid_grid /file *no Tiled map*"},
    {"{'layers':[" JSON_LAYER("A", 01) "]}", NULL, "invalid_grid /file *byte 20:*"},
    {"#.#", NULL, "invalid_grid /file *no Tiled map*"},

    {HEX_MAP("y", "odd", 1, -2), NULL, "odd-r: 1"},
    {HEX_MAP("y", "odd", 0, -3), NULL, "even-r: 1"},
    {HEX_MAP("x", "even", 16, 1), NULL, "even-q: 1"},
    {HEX_MAP("x", "even", 5, 0), NULL, "odd-q: 1"},
    {"{'layers':[{'type':'tilelayer','chunks':[{'x':-1,'y':0,'width':1,'height':1,'data':[1]}]}],"
     "'orientation':'hexagonal','staggeraxis':'x','staggerindex':'odd'}",
     NULL, "even-q: 1"},
    {"<map orientation='staggered'>" LAYER("A", 1) "</map>", NULL,
     "invalid_grid /file *'staggered'*"},

    {"<!DOCTYPE map [<!ENTITY a '1'>]><map>"
     "&a;</map>",
     NULL, "invalid_grid /file *entities*"},
    {"<!DOCTYPE map SYSTEM 'map.dtd'>\n<map>&a;</map>", NULL,
     "invalid_grid /file *line 2*entities*"},
    {"<map>\n\n<layer></map>", NULL, "invalid_grid /file *line 3*"},
    {DATA("encoding='csv'", " 1 ,\n2,\n"), NULL, "1 2"},
    {DATA("encoding='csv'", "1"), NULL, "invalid_grid /file *2 tiles, but has 1*"},
    {DATA("encoding='csv'", "1,,2"), NULL, "invalid_grid /file *CSV*"},
    {DATA("encoding='csv'", "1,-2"), NULL, "invalid_grid /file *CSV*"},
    {DATA("encoding='csv'", "1,18446744073709551617"), NULL, "invalid_grid /file *32 bits*"},
    {DATA("encoding='csv'", ""), NULL, "invalid_grid /file *empty*"},
    {DATA("encoding='hex'", ""), NULL, "invalid_grid /file *'hex'*'csv' or 'base64'*"},
    {DATA("encoding='base64' compression='lz4'", ""), NULL, "invalid_grid /file *'lz4'*'zstd'*"},
    {DATA("encoding='base64' compression='zstd'", "AAAA"), NULL, "invalid_grid /file *not zstd*"},
    {DATA("encoding='base64' compression='zstd'", "KLUv/SAI"), NULL,
     "invalid_grid /file *cut short*"},
    /* A frame whose header promises 2^40 bytes. */
    {DATA("encoding='base64' compression='zstd'", "KLUv/eAAAAAAAAEAAA=="), NULL,
     "grid_too_large /file *"},
    {"<map><layer width='9000' height='9000'><data>?</data></layer></map>", NULL,
     "grid_too_large /file *"},
    {"{'layers':[{'data':'AAAA','encoding':'base64','compression':'zstd','type':'tilelayer',"
     "'width':9000,'height':9000}]}",
     NULL, "grid_too_large /file *"},
};

START_TEST(a_map_is_read_or_explained) {
    char *file = requoted(maps[_i][0]);
    expect_description(described_map(span_of(file), maps[_i][1]), maps[_i][2], file);
    ck_assert_uint_lt(peak_memory(), 1 << 20);
    free(file);
}
END_TEST

START_TEST(chunks_count_as_the_grid) {
    char *chunks = repeated("{\"x\":0,\"y\":0,\"width\":1,\"height\":1,\"data\":[1]},", 60000);
    char *sent = format_text(
        "{\"chunks\":[%s{\"x\":1,\"y\":0,\"width\":1,\"height\":1,\"data\":[2]}]}", chunks);
    ck_assert_uint_gt(strlen(sent), MAX_OUTSIDE_GRID);
    expect_description(described_grid(sent, 0), "1 2", "many chunks");
    free(sent);
    free(chunks);
}
END_TEST

void add_map_tests(Suite *suite) {
    TCase *group = add_group(suite, "maps");
    tcase_add_loop_test(group, every_way_of_saving_gives_the_tiles, 0, 4 * SAVING_COUNT);
    tcase_add_loop_test(group, a_map_is_read_or_explained, 0, COUNT_OF(maps));
    tcase_add_test(group, chunks_count_as_the_grid);
}

/* Cells that are objects, colours or floats, and the `file` string, each cut at every byte. */
#include "unit/decoder/direct.h"

#define ONE_ROW(width, keys) "{'height':1,'width':" #width "," keys "}"
#define CHUNK(x, y, data) "{'x':" #x ",'y':" #y ",'width':2,'height':1,'data':" data "}"

/* ' stands for ". */
static const char *const grids[][2] = {
    {"[[{'top':true,'right':false,'bottom':false,'left':true,'visited':true}]]", "masks: 9"},
    {"[[{'N':true,'e':true,'South':false,'W':false}]]", "masks: 3"},
    {"[[{'up':1,'down':0,'left':0,'right':1}]]", "masks: 3"},
    {"[[{'\\u0074op':true,'topmost_key':true,'e':false,'s':false,'w':false}]]", "masks: 1"},
    {"[[{'x':0,'w':20,'top':0,'walls':[true,false,true,false]}]]", "masks: 5"},
    {"[[{'w':20,'left':true,'n':false,'e':false,'s':false}]]", "masks: 8"},
    {"[[{'Walls':{'north':true,'east':false,'south':true,'west':true},'d':Infinity}]]",
     "masks: 13"},
    {"[[{'next':{'top':true,'walls':[1]},'path':['top',[{}]],'walls':[0,0,0,1]}]]", "masks: 8"},
    {"[[{'right':false,'bottom':false},{'right':true}],[{'bottom':true},{}]]", "masks: 9 3/12 0"},
    {"[[null,{'top':true}],[{'top':false},NaN]]", "masks: null 3/12 null"},
    {"{'data':[{'n':true},{'n':false}],'width':1,'height':2}", "masks: 11/14"},
    {"[[{'wall':true}]]", "invalid_grid /grid *none names a side*"},
    {"[[{'top':'wall'}]]", "invalid_grid /grid/0/0 *top side*"},
    {"[[{'s':true},{'left':true,'west':false}]]", "invalid_grid /grid/0/1 *left side*"},
    {"[[{'walls':[true,true,true]}]]", "invalid_grid /grid/0/0 *four booleans*"},
    {"[[{'walls':[1,1,1,1,1,1]}]]", "invalid_grid /grid/0/0 *four booleans*"},
    {"[[{'walls':['n','e','s','w']}]]", "invalid_grid /grid/0/0 *four booleans*"},
    {"[[{'walls':9}]]", "invalid_grid /grid/0/0 *'sides'*"},
    {"[[{'n':true},1,0]]", "invalid_grid /grid/0/1 *one form*"},
    {"[[{'n':true}],[[0,0,0]]]", "invalid_grid /grid/1/0 *one form*"},

    {"[[[255,0,16],[0, 0, 0, 128],[255,0,16,255],[2.55e2,0,16.0]]]",
     "picture: '#ff0010' '#00000080' '#ff0010' '#ff0010'"},
    {"[[null,[1,2,3]],[[1,2,3] ,null]]", "picture: null '#010203'/'#010203' null"},
    {"[['#ff0010']]", "'#ff0010'"},
    {"[[[0,0,0],[0,0,256],[0,0,0]]]", "invalid_grid /grid/0/1 *0 to 255*"},
    {"[[[0,0,0],[0,0],[0,0,0]]]", "invalid_grid /grid/0/1 *colour*"},
    {"[[[0,0,0],[0,0,0,0,0],[0,0,0]]]", "invalid_grid /grid/0/1 *colour*"},
    {"[[[0.5,0.5,0.5]]]", "invalid_grid /grid/0/0 *whole numbers*"},
    {"[[[true,false,true,true]]]", "invalid_grid /grid/0/0 *'walls'*"},
    {"[[[1,0,1,1],[0,0,1,0]]]", "invalid_grid /grid *'walls'*"},
    {"[[[0,0,0],'a']]", "invalid_grid /grid/0/1 *one form*"},

    {"[[NaN,1,Infinity,-Infinity,null]]", "null 1 null null null"},
    {"[[-3.4028234663852886e+38,1E20,10000000000000000.0]]",
     "-3.4028234663852886e+38 100000000000000000000 10000000000000000"},
    {"[[1e20,100000000000000000000]]", "invalid_grid /grid/0/1 *2^53*"},
    {ONE_ROW(2, "'bits':16,'data':'AQL//w=='"), "513 65535"},
    {ONE_ROW(2, "'bits':16,'signed':true,'data':'AQL//w'"), "513 -1"},
    {ONE_ROW(5, "'bits':32,'float':true,'data':'AAAgQAAAwH8AAID/AAAAgP//f38='"),
     "2.5 null null 0 3.4028234663852886e+38"},
    {ONE_ROW(2, "'bits':32,'channels':'rgba','data':'CgsM/wECAwQ='"),
     "picture: '#0a0b0c' '#01020304'"},
    {ONE_ROW(1, "'bits':8,'float':true,'data':'AA=='"), "invalid_grid /grid/bits *32*"},
    {ONE_ROW(1, "'bits':32,'channels':'bgr','data':'AA=='"),
     "invalid_grid /grid/channels *'rgba'*"},
    {ONE_ROW(1, "'channels':'rgba','float':true,'data':'AA=='"), "invalid_grid /grid/float *"},
    {ONE_ROW(1, "'channels':'rgba','data':[0,0,0,0]"), "invalid_grid /grid/data *base64*"},
    {ONE_ROW(3, "'bits':8,'data':'A=AA'"), "invalid_grid /grid/data *not base64*"},
    {ONE_ROW(3, "'bits':8,'data':'AAAA----'"), "invalid_grid /grid/data *not base64*"},
    {ONE_ROW(4, "'bits':8,'data':'AA==AAAA'"), "invalid_grid /grid/data *not base64*"},

    {"{'chunks':[" CHUNK(0, 1, "[5,2147483654]") "," CHUNK(-2, -1, "[7,5]") "],'width':9}",
     "7 5 0 0/0 0 0 0/0 0 5 6"},
    {"{'encoding':'base64','chunks':[" CHUNK(2, 0, "'AQAAAAIAAIA'") "," CHUNK(
         0, 0, "'AwAAAAEAAAA='") "]}",
     "3 1 1 2"},
    {"{'chunks':[" CHUNK(0, 0, "[1]") "," CHUNK(2, 0, "[1,2,3]") "]}",
     "invalid_grid /grid/chunks/0/data *holds 1*"},
    {"{'chunks':[" CHUNK(0, 0, "[1,2]") "," CHUNK(2, 0, "'AA'") "]}",
     "invalid_grid /grid/chunks *"},
    {"{'chunks':[" CHUNK(0, 0, "[1,2]") "],'data':[]}", "invalid_grid /grid/chunks *not both*"},
    {"{'chunks':[" CHUNK(0, 0.5, "[1,2]") "]}", "invalid_grid /grid/chunks *whole numbers*"},
    {"{'chunks':[" CHUNK(0, 0, "[1,2]") "," CHUNK(9000, 9000, "[1,2]") "]}", "grid_too_large *"},
    {"{'chunks':[[{'x':0}]]}", "invalid_grid /grid/chunks *"},
    {"{'chunks':[['x',{'data':[1]}],7]}", "invalid_grid /grid/chunks *"},
};

static const char *const files[][2] = {
    {"{'file':'#.\\r\\n\\u0000é'}", "232e0d0a00c3a9"},
    {"{'file':''}", ""},
    {"{'file':null,'a':{'file':'x'}}", "absent"},
    {"{'file':'data:image\\/png;base64,AP8\\nQ'}", "00ff10"},
    {"{'file':'DATA:;BASE64,QQ'}", "41"},
    {"{'file':'data:1,2'}", "646174613a312c32"},
    {"{'file':'data:text/csv,1,2'}", "invalid_grid /file *;base64*"},
    {"{'file':'data:;base64,Q'}", "invalid_grid /file *not base64*"},
    {"{'file':'data:;base64,QQ%3D'}", "invalid_grid /file *not base64*"},
    {"{'file':[[0]]}", "invalid_request /file *'grid'*"},
};

static void check_every_cut(char *(*described)(const char *, size_t), const char *const row[2]) {
    char *sent = requoted(row[0]);
    for (size_t cut = 0; cut < strlen(sent); cut++)
        expect_description(described(sent, cut), row[1], sent);
    free(sent);
}

START_TEST(a_grid_is_read_wherever_it_is_cut) {
    check_every_cut(described_grid, grids[_i]);
}
END_TEST

START_TEST(a_file_is_read_wherever_it_is_cut) {
    check_every_cut(described_file, files[_i]);
}
END_TEST

START_TEST(a_file_counts_as_the_grid) {
    char *text = repeated("#.", MAX_OUTSIDE_GRID);
    char *sent = format_text("{\"file\":\"%s\"}", text);
    char *expected = repeated("232e", MAX_OUTSIDE_GRID);
    expect_description(described_file(sent, 100), expected, "a long file");
    free(expected);
    free(sent);
    free(text);
}
END_TEST

/* From a few colours, which the memo holds, to so many that it mostly misses. */
START_TEST(colours_are_the_same_listed_and_packed) {
    enum { COUNT = 60000 };
    rng source = {(uint64_t)_i};
    static uint8_t pixels[COUNT][4];
    draft listed, expected;
    fprintf(draft_begin(&listed), "[[");
    fprintf(draft_begin(&expected), "picture:");
    for (int i = 0; i < COUNT; i++) {
        const uint64_t bits = random_bits(&(rng){(uint64_t)random_below(&source, 3 << 7 * _i)});
        const uint8_t *rgba = memcpy(pixels[i], &bits, 4);
        const bool opaque = bits >> 63 || rgba[3] == UINT8_MAX;
        pixels[i][3] = opaque ? UINT8_MAX : rgba[3];
        fprintf(listed.out, opaque ? "[%d,%d,%d]" : "[%d, %d, %d, %d]", rgba[0], rgba[1], rgba[2],
                rgba[3]);
        fputs(i + 1 < COUNT ? "," : "]]", listed.out);
        fprintf(expected.out, opaque ? " '#%02x%02x%02x'" : " '#%02x%02x%02x%02x'", rgba[0],
                rgba[1], rgba[2], rgba[3]);
    }
    char *data = base64_of(pixels, sizeof pixels);
    char *packed =
        format_text("{\"width\":%d,\"height\":1,\"bits\":32,\"channels\":\"rgba\",\"data\":\"%s\"}",
                    COUNT, data);
    draft_end(&expected);
    expect_description(described_grid(packed, COUNT), expected.bytes, "packed colours");
    expect_description(described_grid(draft_end(&listed), COUNT), expected.bytes, "listed colours");
    free(listed.bytes);
    free(expected.bytes);
    free(packed);
    free(data);
}
END_TEST

START_TEST(a_named_colour_is_a_pixel_only_in_a_picture) {
    const value named = value_of_text("#80aB8040", 9);
    const value grey = value_of_text("#808080", 7);
    decoded_grid grid = decoded_grid_new(mazed_system_allocator());
    ck_assert_int_eq(decoded_grid_meaning(&grid, named).kind, VALUE_TEXT);
    cell_sink cells;
    cells_start(&cells, &grid, 1);
    cells_add_greys(&cells, (const uint8_t[]){7}, 1);
    const value pixel = decoded_grid_meaning(&grid, named);
    ck_assert_mem_eq(pixel.rgba, "\x80\xAB\x80\x40", 4);
    ck_assert_double_eq(decoded_grid_meaning(&grid, grey).number, 128);
    ck_assert_int_eq(decoded_grid_meaning(&grid, value_of_text("#80808g", 7)).kind, VALUE_TEXT);
    decoded_grid_free(&grid);
}
END_TEST

START_TEST(brightness_is_seen_on_white_paper) {
    for (int level = 0; level <= UINT8_MAX; level++) {
        const uint8_t byte = (uint8_t)level;
        REQUIRE(colour_brightness((const uint8_t[]){byte, byte, byte, 255}) == level, "grey %d",
                level);
        REQUIRE(colour_brightness((const uint8_t[]){0, 0, 0, byte}) == 255 - level, "alpha %d",
                level);
    }
    ck_assert_int_eq(colour_brightness((const uint8_t[]){255, 0, 0, 255}), 76);
}
END_TEST

void add_cell_form_tests(Suite *suite) {
    TCase *group = add_group(suite, "cells");
    tcase_add_loop_test(group, a_grid_is_read_wherever_it_is_cut, 0, COUNT_OF(grids));
    tcase_add_loop_test(group, a_file_is_read_wherever_it_is_cut, 0, COUNT_OF(files));
    tcase_add_test(group, a_file_counts_as_the_grid);
    tcase_add_loop_test(group, colours_are_the_same_listed_and_packed, 0, 3);
    tcase_add_test(group, a_named_colour_is_a_pixel_only_in_a_picture);
    tcase_add_test(group, brightness_is_seen_on_white_paper);
}

/* Neither the form of a body nor the pieces in which it arrives change the reply. */
#include "unit/decoder/direct.h"
#include "unit/decoder/forms.h"
#include "unit/decoder/pieces.h"

enum { SPELLINGS = 6 };

static void check_decoded(const sample *grid, const char *text) {
    cJSON *reply = cJSON_Parse(text);
    const cJSON **values = values_by_cell(reply);
    REQUIRE(number_at(reply, "rows") == grid->rows && number_at(reply, "cols") == grid->cols &&
                strlen(text_at(reply, "grid_id")) == 64,
            "%.900s", text);
    for (int i = 0; i < grid->rows * grid->cols; i++) {
        char *json = cell_json(grid, i);
        cJSON *cell = cJSON_Parse(json);
        REQUIRE(values[i] ? cJSON_Compare(cell, values[i], true) : cJSON_IsNull(cell),
                "cell %d is not %s", i, json);
        cJSON_Delete(cell);
        free(json);
    }
    free(values);
    cJSON_Delete(reply);
}

static void check_same(char *reply, const char *expected, const char *sent) {
    REQUIRE(strcmp(reply, expected) == 0, "%.900s gave %.600s, not %.600s", sent, reply, expected);
    free(reply);
}

static void check_spelling(rng *source, const char *sent, const char *expected, bool every_cut) {
    const byte_span bytes = span_of(sent);
    for (size_t cut = 0; cut < (every_cut ? bytes.length : 1); cut++)
        check_same(post_cut_at("regions", bytes, cut), expected, sent);
    check_same(post_in_random_pieces("regions", bytes, source), expected, sent);
}

static void check_forms(rng *source, alphabet letters, int most_rows, int most_cols,
                        bool every_cut) {
    const int rows = 1 + random_below(source, most_rows);
    const sample grid = random_sample(source, letters, rows, 1 + random_below(source, most_cols));
    char *expected = NULL;
    for (int i = 0; i < SPELLINGS; i++) {
        char *sent = random_spelling(source, &grid);
        if (!expected)
            check_decoded(&grid, expected = client_post("regions", sent));
        check_spelling(source, sent, expected, every_cut);
        free(sent);
    }
    free(expected);
    free(grid.cells);
}

START_TEST(small_bodies_are_cut_everywhere) {
    rng source = {(uint64_t)_i};
    for (int left = scaled_rounds(2); left > 0; left--) {
        check_forms(&source, (alphabet)_i, 4, 9, true);
        check_forms(&source, (alphabet)_i, 2, 40, true);
    }
}
END_TEST

START_TEST(large_bodies_are_cut_at_random) {
    rng source = {(uint64_t)_i};
    for (int left = scaled_rounds(6); left > 0; left--) {
        check_forms(&source, (alphabet)_i, 16, 140, false);
        check_forms(&source, (alphabet)_i, 300, 3, false);
    }
    for (int left = scaled_rounds(1); left > 0; left--)
        check_forms(&source, (alphabet)_i, 8, 6000, false);
}
END_TEST

static cJSON *parsed(char *text) {
    cJSON *reply = cJSON_Parse(text);
    free(text);
    return reply;
}

/* A ^ stands before the byte at fault, and ' for ". */
static const char *const broken_bodies[][2] = {
    {"^", "empty"},
    {" \n^", "empty"},
    {"{'grid':[[0,1],[0^", "ends"},
    {"{'grid':'..^", "ends"},
    {"{'grid':[[0]]} ^x", "nothing after"},
    {"{'grid':[[0]]}^{}", "nothing after"},
    {"{'grid':[[0,1,^]]}", "trailing comma"},
    {"{'grid':[[0],^]}", "trailing comma"},
    {"{'grid':[[0]],^}", "trailing comma"},
    {"{'grid':[[0,^,1]]}", "a value"},
    {"{'grid':[[^,1]]}", "a value"},
    {"{'grid':[[0 ^1]]}", "a comma"},
    {"{'grid':[[0]^[1]]}", "a comma"},
    {"{'grid':[[0^}]}", "a comma or ]"},
    {"{'grid':{'data':[0],^[1]}}", "a key"},
    {"{'grid' ^[[0]]}", "colon"},
    {"{^grid:[[0]]}", "double quotes"},
    {"{^/* map */'grid':[[0]]}", "comments"},
    {"{'grid':[[0]],^'grid':[[0]]}", "repeated"},
    {"{'grid':[[0]],^'gr\\u0069d':null}", "repeated"},
    {"{'grid':{'width':1,^'width':1}}", "repeated"},
    {"{'costs':{'a':1,'b':{'a':1},^'a':2}}", "repeated"},
    {"{'grid':[[^01]]}", "not a number"},
    {"{'grid':[[^1.]]}", "not a number"},
    {"{'grid':[[^.5]]}", "not a number"},
    {"{'grid':[[^+1]]}", "not a number"},
    {"{'grid':[[^-]]}", "not a number"},
    {"{'grid':[[^1e]]}", "not a number"},
    {"{'grid':[[^0x1]]}", "not a number"},
    {"{'grid':[[^nan]]}", "not a number"},
    {"{'grid':[[^-NaN]]}", "not a number"},
    {"{'grid':[[NaN]],'tolerance':^NaN}", "not a number"},
    {"{'grid':{'data':[NaN],'width':^Infinity}}", "not a number"},
    {"{'grid':[[[0,0,0],[0,^00,0],[0,0,0]]]}", "not a number"},
    {"{'grid':[[[0,0,0],[0,0,0],^]]}", "trailing comma"},
    {"^maze.json", "must be an object"},
    {"[^object Object]", "must be an object"},
    {"{'keep':^True}", "not a number"},
    {"{'grid':'..^\n..'}", "line break"},
    {"{'grid':[['^\t']]}", "control character"},
    {"{'grid':'.^\\x'}", "escape"},
    {"{'grid':'^\\u12G4'}", "hex"},
    {"{'grid':'^\\ud83d.'}", "surrogate"},
    {"{'grid':'^\\ude00'}", "surrogate"},
    {"{'grid':'^\\ud83d\\u0041'}", "surrogate"},
    {"{'grid':'.^\xFF...'}", "UTF-8"},
    {"{'grid':'.^\x80...'}", "UTF-8"},
    {"{'grid':'.^\xC0\x80..'}", "UTF-8"},
    {"{'grid':'.^\xE0\x80\x80.'}", "UTF-8"},
    {"{'grid':'.^\xED\xA0\x80.'}", "UTF-8"},
    {"{'grid':'.^\xF4\x90\x80\x80'}", "UTF-8"},
    {"{'grid':'.^\xE2\x82'}", "UTF-8"},
    {"^\x1F\x8B\x08", "Content-Encoding"},
    {"^\xFF\xFE{", "UTF-16"},
    {"\xEF\xBB\xBF{'grid':^}", "a value"},
    {" ^\xEF\xBB\xBF{}", "a value"},
};

static void check_broken(const char *marked, const char *words) {
    char *sent = requoted(marked);
    char *mark = strchr(sent, '^');
    memmove(mark, mark + 1, strlen(mark));
    char *first = client_post("regions", sent);
    for (size_t cut = 0; cut < strlen(sent); cut++)
        check_same(post_cut_at("regions", span_of(sent), cut), first, sent);
    expect_problem(cJSON_Parse(first), "invalid_json", "",
                   phrase_of("byte %td:", mark - sent).text);
    expect_problem(parsed(first), "invalid_json", "", words);
    free(sent);
}

START_TEST(broken_json_is_located) {
    check_broken(broken_bodies[_i][0], broken_bodies[_i][1]);
}
END_TEST

/* Long stretches of familiar cells take the vector paths, which must stop at the fault. */
START_TEST(a_fault_is_found_among_familiar_cells) {
    static const char *const cells[] = {"1,", "1, ", "25,", "'ab',"};
    for (int count = 250; count < 290; count++) {
        char *before = repeated(cells[_i], count);
        char *marked = format_text("{'grid':[[%s^,%.120s", before, before);
        check_broken(marked, "a value");
        free(marked);
        free(before);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("decoder");
    TCase *forms = add_client_group(suite, "forms");
    tcase_add_loop_test(forms, small_bodies_are_cut_everywhere, 0, ALPHABET_COUNT);
    tcase_add_loop_test(forms, large_bodies_are_cut_at_random, 0, ALPHABET_COUNT);
    TCase *faults = add_client_group(suite, "faults");
    tcase_add_loop_test(faults, broken_json_is_located, 0, COUNT_OF(broken_bodies));
    tcase_add_loop_test(faults, a_fault_is_found_among_familiar_cells, 0, 4);
    add_cell_form_tests(suite);
    add_map_tests(suite);
    return suite;
}

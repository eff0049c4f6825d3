/* `set`: a changed grid is the one that posting it whole would give. */
#include "unit/client.h"

enum { MOST_SIDE = 24, MOST_EDITS = 400 };

typedef struct {
    int rows, cols;
    int cells[MOST_SIDE][MOST_SIDE];
} sketch;

static phrase spelled(int number) {
    static const char *const words[] = {"0", "1", "null", "true", "'#'", "'grass'", "2.5"};
    return number < COUNT_OF(words) ? phrase_of("%s", words[number]) : phrase_of("%d", number);
}

static char *whole(const sketch *grid) {
    draft text;
    FILE *out = draft_begin(&text);
    for (int row = 0; row < grid->rows; row++)
        for (int col = 0; col < grid->cols; col++)
            fprintf(out, "%s%s",
                    col   ? ","
                    : row ? "],["
                          : "[[",
                    spelled(grid->cells[row][col]).text);
    fputs("]]", out);
    return draft_end(&text);
}

static char *change(sketch *grid, rng *source, int variety, bool xy) {
    draft text;
    FILE *out = draft_begin(&text);
    const int count = random_below(source, random_chance(source, 70) ? 4 : MOST_EDITS);
    for (int i = 0; i < count; i++) {
        const int row = random_below(source, grid->rows);
        const int col = random_below(source, grid->cols);
        grid->cells[row][col] = random_below(source, variety);
        fprintf(out, "%s[%d,%d,%s]", i ? "," : "", xy ? col : row, xy ? row : col,
                spelled(grid->cells[row][col]).text);
    }
    return draft_end(&text);
}

/* The varieties take the number of values across 256, where a cell's code grows, both ways. */
START_TEST(a_changed_grid_has_the_id_of_its_cells) {
    static const int varieties[] = {1, 2, 7, 256, 300, 2000};
    rng source = {(uint64_t)_i};
    for (int round = 0; round < scaled_rounds(40); round++) {
        sketch grid = {.rows = 1 + random_below(&source, MOST_SIDE)};
        grid.cols = _i % 2 ? MOST_SIDE : 1 + random_below(&source, 3);
        const int variety = PICK(&source, varieties);
        for (int i = 0; i < grid.rows * grid.cols; i++)
            grid.cells[i / grid.cols][i % grid.cols] = random_below(&source, variety);
        char *cells = whole(&grid);
        phrase id = id_in(ask("grid", "{'grid':%s,'keep':true,'format':'none'}", cells));
        for (int step = 0; step < 4; step++) {
            const bool xy = random_chance(&source, 50);
            char *triples = change(&grid, &source, PICK(&source, varieties), xy);
            caller.try_quickly = random_chance(&source, 50);
            id = id_in(ask("grid", "{'%s':%s,'set':[%s],'axes':'%s','keep':true,'format':'none'}",
                           step % 2 ? "grid" : "grid_id",
                           step % 2 ? cells : phrase_of("'%s'", id.text).text, triples,
                           xy ? "xy" : "rc"));
            free(cells);
            cells = whole(&grid);
            expect(ask("grid", "{'grid':%s,'keep':true,'format':'none'}", cells),
                   "{'grid_id':'%s'}", id.text);
            free(triples);
        }
        free(cells);
    }
}
END_TEST

START_TEST(a_changed_file_has_the_id_of_the_file_so_saved) {
    static const char *const rows[][3] = {
        {"S.#\\n..E", "[0,0,'.'],[1,0,'S']", "..#\\nS.E"},
        {"0,1,0\\n0,0,0", "[0,1,7]", "0,7,0\\n0,0,0"},
        {"+-+-+\\n|S| |\\n+-+-+", "[0,1,'E']", "+-+-+\\n|S|E|\\n+-+-+"},
    };
    const phrase id = id_in(ask("grid", "{'file':'%s','keep':true}", rows[_i][2]));
    expect(ask("grid", "{'file':'%s','set':[%s],'keep':true}", rows[_i][0], rows[_i][1]),
           "{'grid_id':'%s'}", id.text);
}
END_TEST

START_TEST(the_old_id_means_the_old_grid) {
    const phrase id = id_in(ask("grid", "{'grid':['...'],'keep':true}"));
    const char *walk = "'entry':[0,0],'exits':[[0,2]]";
    expect(ask("paths", "{'grid_id':'%s',%s,'set':[[0,1,'#']]}", id.text, walk), "{'paths':[]}");
    ck_assert_uint_eq(caller.service.kept.count, 1);
    const phrase shut =
        id_in(ask("grid", "{'grid_id':'%s','set':[[0,1,'#']],'keep':true}", id.text));
    expect(ask("paths", "{'grid_id':'%s',%s}", shut.text, walk), "{'paths':[]}");
    expect(ask("paths", "{'grid_id':'%s',%s}", id.text, walk), "{'paths':[{'steps':2}]}");
}
END_TEST

static phrase cells_of(phrase id) {
    cJSON *reply = ask("grid", "{'grid_id':'%s'}", id.text);
    char *text = cJSON_PrintUnformatted(member(reply, "grid"));
    const phrase cells = phrase_of("%s", text ? text : "gone");
    free(text);
    cJSON_Delete(reply);
    return cells;
}

/* With so few cells, edits renumber the values, change their spelling and lead back in rings. */
START_TEST(every_old_id_still_means_its_grid) {
    static const char *const values[] = {"1", "'1'", "0", "'#'", "null"};
    enum { VERSIONS = 200 };
    rng source = {(uint64_t)_i};
    phrase *ids = calloc((size_t)2 * VERSIONS, sizeof *ids);
    phrase *cells = ids + VERSIONS;
    ids[0] = id_in(ask("grid", "{'grid':[[0,0],[0,0]],'keep':true}"));
    cells[0] = cells_of(ids[0]);
    for (int i = 1; i < VERSIONS; i++) {
        caller.try_quickly = random_chance(&source, 50);
        const int from = random_chance(&source, 80) ? i - 1 : random_below(&source, i);
        ids[i] =
            id_in(ask("grid", "{'grid_id':'%s','set':[[%d,%d,%s]],'keep':true}", ids[from].text,
                      random_below(&source, 2), random_below(&source, 2), PICK(&source, values)));
        cells[i] = cells_of(ids[i]);
        const int old = random_below(&source, i);
        const phrase now = cells_of(ids[old]);
        REQUIRE(strcmp(now.text, cells[old].text) == 0, "%s has become %s", cells[old].text,
                now.text);
    }
    free(ids);
}
END_TEST

START_TEST(the_oldest_versions_are_forgotten_and_evict_nothing) {
    START_WITH(max_kept, 256 << 10);
    const phrase other = id_in(ask("grid", "{'grid':['ab'],'keep':true}"));
    phrase ids[3] = {id_in(ask("grid", "{'grid':[[0]],'set':[[0,0,1]],'keep':true}"))};
    for (int i = 2; i <= 1000; i++) {
        ids[1] = ids[0];
        ids[0] =
            id_in(ask("grid", "{'grid_id':'%s','set':[[0,0,%d]],'keep':true}", ids[1].text, i));
        ids[2] = i == 2 ? ids[0] : ids[2];
    }
    ck_assert_str_eq(cells_of(ids[1]).text, "[[999]]");
    ck_assert_str_eq(cells_of(ids[2]).text, "gone");
    ck_assert_str_eq(cells_of(other).text, "[\"ab\"]");
}
END_TEST

START_TEST(a_value_goes_with_its_last_cell) {
    expect(ask("paths", "{'grid':['.x.'],'set':[[0,1,'.']],'entry':[0,0],'exits':[[0,2]]}"),
           "{'paths':[{'steps':2}]}");
    expect_problem(ask("paths", "{'grid':['S.'],'set':[[0,0,'.']],'entry':{'value':'S'}}"),
                   "invalid_request", "/entry", "No cell holds");
    expect_problem(ask("paths", "{'grid':['..'],'set':[[0,1,'x']],'entry':[0,0]}"), "unknown_value",
                   "/grid", "first at [0, 1]");
}
END_TEST

START_TEST(a_query_changes_the_grid_for_itself_alone) {
    caller.try_quickly = _i;
    expect(ask("batch", "{'grid':['.....'],'set':[[0,4,'E']],'exits':{'value':'E'},'queries':["
                        "{'op':'paths','entry':[0,0]},"
                        "{'op':'paths','entry':[0,0],'set':[[0,4,'.'],[0,2,'E']]},"
                        "{'op':'paths','entry':[0,0],'set':[[0,9,'#']]},"
                        "{'op':'flood','entry':[0,0],'set':[[0,1,'#']]},"
                        "{'op':'flood','entry':[0,0]},{'op':'paths','entry':[0,1]}]}"),
           "{'results':[{'paths':[{'steps':4}]},{'paths':[{'steps':2}]},"
           "{'error':{'pointer':'/queries/2/set/0'}},{'size':1},{'size':4},"
           "{'paths':[{'steps':3}]}]}");
}
END_TEST

START_TEST(a_pixel_is_set_by_its_colour) {
    expect(ask("flood", "{'grid':[[[0,0,0],[9,9,9],[0,0,0]]],'set':[[0,1,'%s']],'entry':[0,0]}",
               _i ? "#000000" : "0"),
           "{'size':3,'value':'#000000'}");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("edits");
    TCase *group = add_client_group(suite, "edits");
    tcase_add_loop_test(group, a_changed_grid_has_the_id_of_its_cells, 0, 4);
    tcase_add_loop_test(group, a_changed_file_has_the_id_of_the_file_so_saved, 0, 3);
    tcase_add_test(group, the_old_id_means_the_old_grid);
    tcase_add_loop_test(group, every_old_id_still_means_its_grid, 0, 8);
    tcase_add_test(group, the_oldest_versions_are_forgotten_and_evict_nothing);
    tcase_add_test(group, a_value_goes_with_its_last_cell);
    tcase_add_loop_test(group, a_query_changes_the_grid_for_itself_alone, 0, 2);
    tcase_add_loop_test(group, a_pixel_is_set_by_its_colour, 0, 2);
    return suite;
}

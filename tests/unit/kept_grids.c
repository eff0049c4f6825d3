/* Ids, and the store of kept grids. */
#include "unit/client.h"

static phrase keep(const char *grid) {
    return id_in(ask("regions", "{'grid':%s,'keep':true,'max_regions':0}", grid));
}

static bool is_kept(phrase id) {
    cJSON *reply = ask("regions", "{'grid_id':'%s','max_regions':0}", id.text);
    if (member(reply, "code")) {
        expect(reply, "{'status':404,'code':'unknown_grid'}");
        return false;
    }
    cJSON_Delete(reply);
    return true;
}

START_TEST(different_grids_have_different_ids) {
    static const char *const grids[] = {
        "[[0,1]]",      "[[1,0]]",      "[[0],[1]]",  "[[0,2]]",   "[[0,'1']]",
        "[[0,true]]",   "[[0,false]]",  "[[0,null]]", "[[0,'']]",  "[[0,'null']]",
        "[['a','bc']]", "[['ab','c']]", "[[0,1,0]]",  "[[0,1,1]]", "[[0,'\\u0000']]",
        "['0 ']",       "[['0',' ']]"};
    for (int i = 0; i < COUNT_OF(grids); i++)
        keep(grids[i]);
    ck_assert_uint_eq(caller.service.kept.count, COUNT_OF(grids));
}
END_TEST

/* Replicas of different versions and on different processors must agree on it. */
START_TEST(an_id_is_stable_and_kept_once) {
    const phrase id = keep("[[0,1],[0,0]]");
    ck_assert_str_eq(id.text, "85c5036dab56352a222957f236f701375d94bb345eba27d40ad8c5075e0f7f51");
    ck_assert_str_eq(keep("{'width':2,'height':2,'bits':8,'data':'AAEAAA=='}").text, id.text);
    ck_assert_uint_eq(caller.service.kept.count, 1);
    expect(ask("flood", "{'grid_id':'%s','keep':true,'entry':[0,0]}", id.text),
           "{'grid_id':'%s','size':3}", id.text);
}
END_TEST

START_TEST(nothing_is_kept_unasked) {
    cJSON *reply = ask("regions", "{'grid':[[0]],'keep':false}");
    ck_assert(member(reply, "count") && !member(reply, "grid_id"));
    ck_assert_uint_eq(caller.service.kept.count, 0);
    cJSON_Delete(reply);
}
END_TEST

/* More ways to read the grid than it remembers, twice over. */
START_TEST(a_kept_grid_is_read_anew_under_other_rules) {
    const phrase id = keep("['.~.']");
    for (int i = 0; i < 80; i++)
        expect(ask("paths", "{'grid_id':'%s','entry':[0,0],'exits':[[0,2]],'costs':{'~':%d}}",
                   id.text, 1 + i % 40),
               "{'paths':[{'cost':%d}]}", 2 + i % 40);
    expect_problem(ask("paths", "{'grid_id':'%s','entry':[0,0]}", id.text), "unknown_value",
                   "/grid", "'~'");
}
END_TEST

enum { SIDE = 400 };

static char letter;

static char lettered(int row, int col) {
    if (row == 0 && col == 0)
        return letter;
    return ".#"[row % 4 == 1 && col % 4 == 1];
}

/* Grids of one size that differ in their first cell. */
static phrase keep_lettered(char first) {
    letter = first;
    char *grid = text_rows(SIDE, SIDE, lettered);
    const phrase id = keep(grid);
    free(grid);
    return id;
}

static size_t size_of_one(void) {
    keep_lettered('a');
    return caller.service.kept.memory.held;
}

START_TEST(the_least_recently_used_goes_first) {
    const size_t one = size_of_one();
    START_WITH(max_kept, 3 * one);
    const phrase ids[] = {keep_lettered('a'), keep_lettered('b'), keep_lettered('c')};
    ck_assert(is_kept(ids[0]));
    keep_lettered('d');
    ck_assert(!is_kept(ids[1]));
    keep_lettered('c');
    keep_lettered('e');
    ck_assert(!is_kept(ids[0]) && is_kept(ids[2]));
    ck_assert_uint_eq(caller.service.kept.memory.held, 3 * one);
    ck_assert_str_eq(keep_lettered('b').text, ids[1].text);
    ck_assert(is_kept(ids[1]));
}
END_TEST

START_TEST(a_grid_that_could_never_be_kept_evicts_nothing) {
    START_WITH(max_kept, SIDE * SIDE / 2);
    const phrase small = keep("[[0]]");
    letter = '.';
    char *grid = text_rows(SIDE, SIDE, lettered);
    expect_problem(ask("regions", "{'grid':%s,'keep':true}", grid), "grid_too_large", "/keep",
                   "--max-kept");
    ck_assert(is_kept(small));
    free(grid);
}
END_TEST

START_TEST(a_grid_in_use_stays) {
    const size_t one = size_of_one();
    START_WITH(max_kept, one);
    const phrase id = keep_lettered('a');
    grid_version *in_use = store_borrow(&caller.service.kept, id.text);
    expect(ask("regions", "{'grid':[[0]],'keep':true}"), "{'status':503,'code':'busy'}");
    store_return(&caller.service.kept, in_use);
    keep("[[0]]");
    ck_assert(!is_kept(id));
}
END_TEST

START_TEST(a_grid_with_no_room_for_an_index_is_still_searched) {
    const size_t one = size_of_one();
    const size_t most = one + (size_t)_i * one / 2;
    START_WITH(max_kept, most);
    const phrase id = keep_lettered('a');
    for (int i = 0; i < 2; i++)
        expect(ask("paths", "{'grid_id':'%s','walls':['#'],'entry':[0,0],'exits':[[%d,%d]]}",
                   id.text, SIDE - 1, SIDE - 1),
               "{'paths':[{'steps':%d}]}", 2 * SIDE - 2);
    ck_assert_uint_le(caller.service.kept.memory.held, most);
}
END_TEST

static void measure_range(phrase id, int price) {
    expect(ask("distances",
               "{'grid_id':'%s','walls':['#'],'costs':{'.':%d},'entry':[0,0],'max_cost':%d}",
               id.text, price, price),
           "{'reached':3}");
}

/* A grid's terrains get a quarter of the store: here room for one, so each takes the last's place.
 */
START_TEST(an_idle_terrain_gives_way) {
    const size_t one = size_of_one();
    measure_range(keep_lettered('a'), 2);
    const size_t terrain = caller.service.kept.memory.held - one;
    START_WITH(max_kept, 4 * (terrain * 7 / 4));
    const phrase id = keep_lettered('a');
    const terrain_cache *cache = TAILQ_FIRST(&caller.service.kept.by_use)->terrains;
    uint64_t last = 0;
    for (int price = 2; price < 6; price++) {
        measure_range(id, price);
        ck_assert(cache->count == 1 && TAILQ_FIRST(&cache->slots)->key.asked != last);
        last = TAILQ_FIRST(&cache->slots)->key.asked;
    }
}
END_TEST

START_TEST(an_id_covers_all_that_was_read) {
    static const char *const sources[] = {
        "'grid':[[0,0]]",
        "'grid':[[0,0]],'hex':'odd-r'",
        "'grid':[[0,0]],'hex':'odd-q'",
        "'grid':[[0,0]],'sides':{'walls':'URDL'}",
        "'grid':[[0,0]],'sides':{'walls':'UDLR'}",
        "'grid':[[0,0]],'sides':{'openings':'UDLR'}",
        "'grid':[[[0,0,0],[0,0,0]]]",
        "'grid':[[[0,0,1],[0,0,1]]]",
        "'grid':['S.','.E']",
        "'file':'S.\\n.E'",
        "'file':'+-+-+\\n|   |\\n+-+-+'",
        "'file':'+-+-+\\n| | |\\n+-+-+'",
    };
    for (int i = 0; i < 2 * COUNT_OF(sources); i++)
        id_in(ask("grid", "{%s,'keep':true}", sources[i / 2]));
    ck_assert_uint_eq(caller.service.kept.count, COUNT_OF(sources));
}
END_TEST

START_TEST(a_kept_grid_remembers_how_it_is_read) {
    static const char *const rows[][3] = {
        {"'file':'S#E\\n...'", "'entry':[0,0]", "'DRRU'"},
        {"'file':'+-+-+\\n|S|E|\\n+ + +\\n|   |\\n+-+-+'", "'entry':null", "'DRU'"},
        {"'grid':[[2,0],[0,0]],'sides':{'walls':'URDL'}", "'entry':[0,0],'exits':[[0,1]]", "'DRU'"},
        {"'grid':[[0,0],[0,0]],'hex':'odd-r'", "'entry':[0,1],'exits':[[1,0]]", "'Z'"},
    };
    const phrase id = id_in(ask("grid", "{%s,'keep':true}", rows[_i][0]));
    expect(ask("paths", "{'grid_id':'%s',%s,'format':'moves'}", id.text, rows[_i][1]),
           "{'paths':[{'moves':%s}]}", rows[_i][2]);
}
END_TEST

/* Only an upload takes `hex` for a part of the grid. */
START_TEST(a_route_keeps_its_board_to_itself) {
    const phrase id = id_in(ask("regions", "{'grid':['ab','ba'],'hex':'odd-r','keep':true}"));
    expect(ask("regions", "{'grid_id':'%s'}", id.text), "{'count':4}");
    const phrase hexes = id_in(ask("grid", "{'grid_id':'%s','hex':'odd-r','keep':true}", id.text));
    expect(ask("regions", "{'grid_id':'%s'}", hexes.text), "{'count':3}");
    expect(ask("regions", "{'grid_id':'%s'}", id.text), "{'count':4}");
}
END_TEST

START_TEST(kept_grids_make_way_for_requests) {
    START_WITH(max_memory, 4 << 20);
    const phrase first = keep_lettered('A');
    for (int i = 1; i < 50; i++)
        keep_lettered((char)('A' + i + (i > 25 ? 6 : 0)));
    ck_assert(!is_kept(first));
    ck_assert_uint_gt(caller.service.kept.count, 1);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("kept grids");
    TCase *group = add_client_group(suite, "kept_grids");
    tcase_add_test(group, different_grids_have_different_ids);
    tcase_add_test(group, an_id_is_stable_and_kept_once);
    tcase_add_test(group, nothing_is_kept_unasked);
    tcase_add_test(group, a_kept_grid_is_read_anew_under_other_rules);
    tcase_add_test(group, the_least_recently_used_goes_first);
    tcase_add_test(group, a_grid_that_could_never_be_kept_evicts_nothing);
    tcase_add_test(group, a_grid_in_use_stays);
    tcase_add_loop_test(group, a_grid_with_no_room_for_an_index_is_still_searched, 0, 6);
    tcase_add_test(group, an_idle_terrain_gives_way);
    tcase_add_test(group, an_id_covers_all_that_was_read);
    tcase_add_loop_test(group, a_kept_grid_remembers_how_it_is_read, 0, 4);
    tcase_add_test(group, a_route_keeps_its_board_to_itself);
    tcase_add_test(group, kept_grids_make_way_for_requests);
    return suite;
}

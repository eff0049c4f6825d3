/* Which values are one, how replies spell them, and what they mean as terrain. */
#include "unit/client.h"

/* Two cells, and how a reply spells them when they are one value. */
static const char *const pairs[][3] = {
    {"1", "1.0", "1"},
    {"1.0", "'1'", "1"},
    {"'1'", "1", "'1'"},
    {"100", "1E2", "100"},
    {"-0", "0", "0"},
    {"-0.0", "'0'", "0"},
    {"0.10", "'0.1'", "0.1"},
    {"'1e-7'", "0.0000001", "'1e-7'"},
    {"1e-6", "'0.000001'", "0.000001"},
    {"0.30000000000000004", "'0.30000000000000004'", "0.30000000000000004"},
    {"9007199254740992", "'9007199254740992'", "9007199254740992"},
    {"-9007199254740991", "-9007199254740991.0", "-9007199254740991"},
    {"4294967296", "'4294967296'", "4294967296"},
    {"'\\u00e9'", "'é'", "'é'"},
    {"'\\ud83d\\uDE00'", "'😀'", "'😀'"},
    {"'\\/\\b\\f\\n\\r\\t'", "'/\\u0008\\u000C\\u000a\\u000d\\u0009'", "'/"},
    {"'a\\u0000b'", "'a\\u0000b'", "'a\\u0000b'"},
    {"1", "'1.0'", NULL},
    {"1", "true", NULL},
    {"0", "false", NULL},
    {"0", "''", NULL},
    {"0", "'-0'", NULL},
    {"1", "'01'", NULL},
    {"1", "' 1'", NULL},
    {"100", "'1e2'", NULL},
    {"1e-7", "'0.0000001'", NULL},
    {"true", "'true'", NULL},
    {"0.3", "0.30000000000000004", NULL},
    {"9007199254740991", "9007199254740992", NULL},
    {"9007199254740992", "'9007199254740993'", NULL},
    {"'a'", "'A'", NULL},
    {"'a'", "'a\\u0000'", NULL},
    {"'a\\u0000b'", "'a\\u0000c'", NULL},
};

START_TEST(values_are_equal_as_javascript_prints_them) {
    const char *const *pair = pairs[_i];
    expect(ask("regions", "{'grid':[[%s,%s]]}", pair[0], pair[1]), "{'count':%d}", pair[2] ? 1 : 2);
    expect(ask("regions", "{'grid':[[%s]],'values':[%s]}", pair[0], pair[1]), "{'count':%d}",
           pair[2] ? 1 : 0);
    if (!pair[2])
        return;
    char *sent = requoted(phrase_of("{'grid':[[%s,%s]],'entry':[0,1]}", pair[0], pair[1]).text);
    char *spelling = requoted(phrase_of("'value':%s", pair[2]).text);
    char *reply = client_post("flood", sent);
    ck_assert_msg(strstr(reply, spelling), "%s", reply);
    free(reply);
    free(spelling);
    free(sent);
}
END_TEST

START_TEST(a_string_may_have_256_bytes) {
    static const struct {
        const char *piece;
        int bytes;
    } pieces[] = {{"x", 1}, {"\\u0000", 1}, {"é", 2}, {"\\ud83d\\ude00", 4}};
    char *text = repeated(pieces[_i].piece, 256 / pieces[_i].bytes);
    expect(ask("flood", "{'grid':[[0,'%s']],'entry':{'value':'%s'}}", text, text),
           "{'cells':[[0,1]],'value':'%s'}", text);
    expect_problem(ask("regions", "{'grid':[[0,'%sx']]}", text), "invalid_grid", "/grid/0/1",
                   "256");
    expect_problem(ask("regions", "{'grid':[[0,'%s%s%s']]}", text, text, text), "invalid_grid",
                   "/grid/0/1", "256");
    free(text);
}
END_TEST

START_TEST(a_grid_may_have_a_million_strings) {
    draft text;
    FILE *out = draft_begin(&text);
    for (int i = 0; i < 1 << 20; i++)
        fprintf(out, "'s%x',", i);
    char *cells = draft_end(&text);
#define STRINGS_AND "{'max_regions':0,'grid':{'width':17,'height':61681,'data':[%s"
    expect(ask("regions", STRINGS_AND "'s0']}}", cells), "{'count':1048577}");
    expect_problem(ask("regions", STRINGS_AND "'more']}}", cells), "invalid_grid", "/grid",
                   "1048576");
    free(cells);
}
END_TEST

/* Fields, and the distances from the first cell that they lead to. */
static const char *const terrains[][2] = {
    {"'grid':[[0,false,'.',' ','0',1,0]]", "0,1,2,3,4,null,null"},
    {"'grid':[[0,true]]", "0,null"},
    {"'grid':'. #'", "0,1,null"},
    {"'grid':'\\ufeff001'", "0,1,null"},
    {"'grid':['.\\u0000😀.'],'walls':['😀']", "0,1,null,null"},
    {"'grid':['.\\u0000😀'],'costs':{'\\u0000':2,'😀':3}", "0,2,5"},
    {"'grid':'0 1','open':[0,' ']", "0,1,null"},
    {"'grid':[[0,null,0]],'open':[0,null]", "0,null,null"},
    {"'grid':[[0,null,0]],'walls':[]", "0,null,null"},
    {"'grid':[[0,49,'7',50]],'open':{'min':0,'max':49}", "0,1,2,null"},
    {"'grid':[[0,'x',true,50]],'walls':{'min':50}", "0,1,2,null"},
    {"'grid':[[0,1,0]],'costs':{'1':0.25}", "0,0.25,1.25"},
    {"'grid':[[0,2.5,3]],'open':[0],'costs':{'2.5':4}", "0,4,null"},
    {"'grid':[[1,2.5,0,1]],'costs':'values'", "0,2.5,null,null"},
    {"'grid':'1239','costs':'values','walls':[9]", "0,2,5,null"},
    {"'grid':{'width':3,'height':1,'bits':8,'signed':true,'data':'AQL/'},'costs':'values'",
     "0,2,null"},
    {"'grid':{'width':2,'height':1,'bits':32,'data':'AQAAAP////8='},'open':[1,4294967295]", "0,1"},
    {"'grid':[[0,0]],'open':null,'walls':null,'costs':null,'exits':null,'unheard_of':null", "0,1"},
};

START_TEST(values_are_read_as_terrain) {
    expect(ask("distances", "{%s,'entry':[0,0]}", terrains[_i][0]), "{'distances':[[%s]]}",
           terrains[_i][1]);
}
END_TEST

START_TEST(tolerance_is_inclusive_in_decimal) {
    expect(ask("flood", "{'grid':[[0.19,0.2,0.3,0.4,'x',0.3]],'entry':[0,2],'tolerance':0.1}"),
           "{'value':0.3,'cells':[[0,1],[0,2],[0,3]]}");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("values");
    TCase *group = add_client_group(suite, "values");
    tcase_add_loop_test(group, values_are_equal_as_javascript_prints_them, 0, COUNT_OF(pairs));
    tcase_add_loop_test(group, a_string_may_have_256_bytes, 0, 4);
    tcase_add_test(group, a_grid_may_have_a_million_strings);
    tcase_add_loop_test(group, values_are_read_as_terrain, 0, COUNT_OF(terrains));
    tcase_add_test(group, tolerance_is_inclusive_in_decimal);
    return suite;
}

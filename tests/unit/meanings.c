/* What the fields mean: marks, doors, thin walls, prices, boards, and the forms of replies. */
#include "unit/client.h"

typedef struct {
    const char *route, *fields, *reply;
} example;

#define STAIRS "'grid':['..#..'],'links':[{'from':[0,1],'to':[0,3]}],"
#define ACROSS "'entry':[0,0],'exits':[[0,2]],"
#define COLOURS "'grid':[[[255,255,255,255],[250,244,250,255],[0,0,0,255],[0,0,0,0]]],"

static const example marks_and_doors[] = {
    {"paths", "'grid':['s.g.E']",
     "'entry':[0,0],'exit_rule':'listed','paths':[{'exit':[0,2]},{'exit':[0,4]}]"},
    {"paths", "'grid':['.S.E'],'exits':[[0,0]],'axes':'xy'", "'entry':[1,0],'paths':[{'steps':1}]"},
    {"paths", "'grid':['#.#','#.#','#G#']", "'entry':[0,1],'paths':[{'exit':[2,1]}]"},
    {"paths", "'grid':['S.g.E'],'costs':{'g':5}", "'paths':[{'exit':[0,4],'cost':8}]"},
    {"paths", "'grid':['S.E.G'],'walls':['E']", "'paths':[],'unreachable':[{'exit':[0,4]}]"},
    {"paths", "'grid':['SE.G'],'one_way':{'E':'R'}", "'paths':[{'exit':[0,3]}]"},
    {"paths", "'grid':['...E'],'entry':[0,0],'open':['.']",
     "'exit_rule':'border','paths':[{'exit':[0,1]}]"},
    {"paths", "'file':'.S.E\\n####','entry':[0,0],'open':['.']",
     "'exit_rule':'listed','paths':[{'steps':3}]"},
    {"paths", "'file':'...\\n###','entry':[0,0]", "'form':'characters','exit_rule':'border'"},
    {"paths", "'file':'██ █\\n█  █\\n█ ██'", "'exit_rule':'doors','paths':[{'steps':3}]"},
    {"distances", "'file':'S.E\\n###','entry':[0,0]", "'reached':3"},
    {"flood", "'file':'S.E\\n###','entry':[0,1],'open':['.']", "'size':3"},
    {"flood", "'file':'S.E\\n###','entry':[0,1]", "'size':1"},
    {"paths", "'file':'type octile\\nheight 3\\nwidth 3\\nmap\\n@.T\\n@S@\\nWG@'",
     "'form':'movingai','entry':[0,1],'exit_rule':'doors','paths':[{'exit':[2,1]}]"},
    {"paths", "'grid':['#..#','...#','#..#'],'entry':[0,1],'exits':'doors'",
     "'exit_rule':'doors','paths':[{'exit':[1,0]},{'exit':[2,1]}]"},
    {"batch", "'grid':['S.E'],'queries':[{'op':'paths'},{'op':'paths','entry':[0,1]}]",
     "'results':[{'paths':[{'steps':2}]},{'error':{'code':'unknown_value'}}]"},
};

/* A snake through two rows of three cells, kept column by column. */
#define CELL(walls) "{'walls':[" walls "]}"
#define BY_COLUMNS                                                                                 \
    "'grid':[[" CELL("0,0,1,1") "," CELL("1,0,1,0") "],[" CELL("1,0,1,0") "," CELL(                \
        "1,0,1,0") "],[" CELL("1,1,0,0") "," CELL("0,1,1,0") "]]"

static const example thin_walls[] = {
    {"paths", BY_COLUMNS, "'code':'invalid_request','pointer':'/sides'"},
    {"paths", BY_COLUMNS ",'sides':{'walls':'LDRU'}",
     "'entry':[0,0],'paths':[{'exit':[0,1],'steps':5}]"},
    {"paths", "'grid':[[10,9,6],[12,6,15]],'sides':{'walls':'URDL'}",
     "'entry':[0,0],'exit_rule':'doors','paths':[{'exit':[0,2],'steps':4}]"},
    {"paths", "'grid':['D3','d6'],'sides':{'walls':'URDL'},'entry':[0,0],'exits':[[1,0]]",
     "'paths':[{'steps':3}]"},
    {"flood", "'grid':[[4,12,8,0]],'sides':{'openings':'UDRL'},'entry':[0,0]", "'size':3"},
    {"regions", "'grid':[[4,12,8,0]],'sides':{'openings':'UDRL'}", "'count':2"},
    {"regions", "'grid':[[0,null,0]],'sides':{'walls':'UDRL'}", "'count':2"},
    {"distances", "'grid':[[0,1,4]],'sides':{'walls':'URDL'},'walls':[4],'entry':[0,0]",
     "'distances':[[0,1,null]]"},
    {"batch", "'grid':[[2,0]],'sides':{'walls':'URDL'},'queries':[{'op':'regions'}]",
     "'results':[{'count':2}]"},
};

static const example prices[] = {
    {"paths", "'grid':[[1,0,1]]," ACROSS "'costs':'values','open':[0,1]", "'paths':[{'cost':1}]"},
    {"paths", "'grid':[[1,0,1]]," ACROSS "'costs':'values','open':{'max':9}", "'paths':[]"},
    {"paths", "'grid':[[1,0,1]]," ACROSS "'costs':'values','walls':[9]", "'paths':[]"},
    {"paths", "'grid':['.=.']," ACROSS "'costs':{'=':0}", "'paths':[{'cost':1}]"},
    {"paths", "'grid':[[1,-3.4e38,1]]," ACROSS "'walls':[-3.4e38]", "'paths':[]"},
    {"distances", "'grid':['T.T.'],'walls':['T'],'exits':{'value':'T'}", "'distances':[[0,1,0,1]]"},
    {"paths", "'grid':['.T.T'],'entry':[0,0],'exits':{'value':'T'}",
     "'paths':[{'steps':1},{'steps':3}]"},
    {"paths", "'grid':['.>.'],'open':['.']," ACROSS "'one_way':{'>':'R'}", "'paths':[{'cost':2}]"},
    {"flood", COLOURS "'entry':[0,0],'tolerance':10", "'size':1"},
    {"flood", COLOURS "'entry':[0,0],'tolerance':11", "'size':2"},
    {"regions", COLOURS "'open':{'min':128}", "'regions':[{'size':2},{'value':'#00000000'}]"},
    {"regions", COLOURS "'values':['#FFFFFF',0]", "'regions':[{'first':[0,0]},{'first':[0,2]}]"},
    {"flood", "'grid':[[null,[0,0,0],[9,9,9]]],'entry':[0,1],'open':[0,9]", "'size':2"},
    {"distances", COLOURS "'entry':[0,0],'costs':{'#faf4fa':3}", "'distances':[[0,3,null,null]]"},
};

static const example boards[] = {
    {"paths", STAIRS "'entry':[0,0],'exits':[[0,4]],'format':'waypoints'",
     "'paths':[{'waypoints':[[0,0],[0,1],[0,3],[0,4]]}]"},
    {"paths", STAIRS "'entry':[0,4],'exits':[[0,1]]", "'paths':[{'cells':[[0,4],[0,3],[0,1]]}]"},
    {"distances", STAIRS "'exits':[[0,4]],'flow':true", "'flow':['R@.R*']"},
    {"batch",
     STAIRS "'queries':[{'op':'regions','open':['.']},{'op':'flood','entry':[0,0],'axes':'xy'},"
            "{'op':'flood','entry':[0,0],'links':[]},{'op':'distances','entry':[0,0]}]",
     "'results':[{'count':1},{'size':4},{'size':2},{'reached':4}]"},
    {"batch",
     "'grid':['.#.','###','.##'],'queries':["
     "{'op':'distances','entry':[0,0],'links':[{'from':[0,0],'to':[0,2]}]},"
     "{'op':'distances','entry':[0,0],'links':[{'from':[0,0],'to':[0,2]}],'axes':'xy'}]",
     "'results':[{'farthest':{'cell':[0,2]}},"
     "{'distances':[[0,null,null],[null,null,null],[1,null,null]]}]"},
    {"batch",
     "'grid':['..#..'],'wrap':'x','max_cost':1,'within':1,'blocked':[[0,1]],'walls':['.'],"
     "'queries':[{'op':'regions','values':['.']},{'op':'distances','entry':[0,0],'walls':['#']},"
     "{'op':'paths','entry':[0,0],'exits':[[0,3]],'walls':['#']}]",
     "'results':[{'regions':[{'size':3}]},{'reached':2},{'paths':[{'end':[0,4]}]}]"},
    {"paths", "'grid':['...#'],'entry':[0,0],'exits':[[0,1],[0,2],[0,3]],'max_cost':1",
     "'paths':[{'steps':1}],'unreachable':[{'reason':'too_far'},{'reason':'wall'}]"},
    {"paths", "'grid':['..#'],'entry':[0,0],'exits':[[0,2]],'within':1",
     "'paths':[{'exit':[0,2],'end':[0,1]}],'unreachable':[]"},
    {"flood",
     "'grid':['..','..'],'hex':'odd-r','neighbors':6,'entry':[0,1],'search':'bfs',"
     "'directions':'CZEQRL'",
     "'cells':[[0,1],[1,1],[1,0],[0,0]]"},
    {"flood", "'grid':['.#','#.'],'entry':[0,0],'neighbors':8", "'size':2"},
    {"flood", "'grid':['.#','#.'],'entry':[0,0],'neighbors':8,'corners':'cut'", "'size':1"},
    {"batch",
     "'grid':['.#','#.'],'neighbors':8,'corners':'avoid','queries':[{'op':'flood','entry':[0,0]}]",
     "'results':[{'size':2}]"},
};

static const example replies[] = {
    /* 0, 1 and NaN as little-endian floats; then 1, 0 and 2 as words. */
    {"distances", "'grid':['..#'],'entry':[0,0],'format':'packed'",
     "'distances':{'width':3,'height':1,'bits':32,'float':true,'data':'AAAAAAAAgD8AAMB/'}"},
    {"regions", "'grid':['.#.'],'open':['.'],'labels':'packed'",
     "'labels':{'width':3,'height':1,'bits':32,'data':'AQAAAAAAAAACAAAA'}"},
    {"grid", "'grid':[['b','a',null],['a','c',null]]",
     "'values':[{'value':'a','count':2},{'value':null,'count':2},{'value':'b'},{'value':'c'}],"
     "'grid':[['b','a',null],['a','c',null]]"},
    {"grid", "'file':'S.#\\n#.E','axes':'xy'",
     "'entry':[0,0],'exit_rule':'listed','exits':[[2,1]],'grid':['S.#','#.E']"},
    {"grid", "'grid':['#.###','#...#','#...#']", "'exit_rule':'doors','exits':[[2,2]]"},
    {"grid", "'file':'+-+-+\\n|S|  \\n+ +-+'", "'sides':{'walls':'URDL'},'grid':[[11,13]]"},
    {"grid", "'file':'0,1,0\\n0,0,0','form':'characters'",
     "'grid':[['0',',','1',',','0'],['0',',','0',',','0']]"},
    {"grid", "'grid':['x.~'],'walls':['x'],'format':'walls'", "'grid':{'bits':1,'data':'gA=='}"},
    {"grid", "'grid':['x.~'],'format':'walls'", "'code':'unknown_value'"},
    {"regions", "'grid':'1,1,1,\\n1,0,1,\\n1,1,1'", "'code':'unknown_value','pointer':'/grid'"},
    {"regions", "'grid':['10 1 0','0 0 0']", "'code':'unknown_value','pointer':'/grid'"},
    {"regions", "'grid':'iVBORw0KGgoAAAANSUhE\\nUgAA'", "'code':'unknown_value'"},
    {"regions", "'grid':['1,1,0','0,0']", "'code':'invalid_grid'"},
    {"grid", "'grid':['x.~'],'walls':7", "'pointer':'/walls'"},
    {"batch", "'grid':['.'],'queries':[{'op':'grid'},{'op':'regions','draw':'png'}]",
     "'results':[{'error':{'pointer':'/queries/0/op'}},{'error':{'pointer':'/queries/1/draw'}}]"},
};

static void check(const example *known) {
    for (int quickly = 0; quickly < 2; quickly++) {
        caller.try_quickly = quickly;
        expect(ask(known->route, "{%s}", known->fields), "{%s}", known->reply);
    }
}

START_TEST(marks_and_doors_are_found) {
    check(&marks_and_doors[_i]);
}
END_TEST

START_TEST(thin_walls_hold_on_every_route) {
    check(&thin_walls[_i]);
}
END_TEST

START_TEST(values_get_their_prices) {
    check(&prices[_i]);
}
END_TEST

START_TEST(board_fields_reach_each_route) {
    check(&boards[_i]);
}
END_TEST

START_TEST(replies_have_their_forms) {
    check(&replies[_i]);
}
END_TEST

START_TEST(a_cost_below_any_price_is_written_whole) {
    static const char *const costs[] = {"9.99999999999e-7", "1.5e-9", "1e-20"};
    char *sent = format_text("{\"grid\":[\".#.\"],\"entry\":[0,0],\"links\":[{\"from\":[0,0],"
                             "\"to\":[0,2],\"cost\":%s}]}",
                             costs[_i]);
    char *reply = client_post("distances", sent);
    REQUIRE(strstr(reply, phrase_of("[[0,null,%s]]", costs[_i]).text), "%s", reply);
    free(reply);
    free(sent);
}
END_TEST

/* Value n stands in n % 7 + 1 cells, so the commonest are spread through the table. */
START_TEST(the_commonest_values_are_listed) {
    draft text;
    FILE *out = draft_begin(&text);
    for (int number = 0; number < 3000; number++)
        for (int i = 0; i <= number % 7; i++)
            fprintf(out, "%s%d", number ? "," : "", number);
    char *cells = draft_end(&text);
    cJSON *reply = ask("grid", "{'grid':[[%s]],'format':'none'}", cells);
    ck_assert(!member(reply, "grid") && !member(reply, "entry"));
    int listed = 0;
    for (const cJSON *item = member(reply, "values")->child; item; item = item->next, listed++)
        REQUIRE(number_at(item, "value") == 6 + 7 * listed && number_at(item, "count") == 7,
                "%g is in place %d", number_at(item, "value"), listed);
    ck_assert_int_eq(listed, 256);
    cJSON_Delete(reply);
    free(cells);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("meanings");
    TCase *group = add_client_group(suite, "meanings");
    tcase_add_loop_test(group, marks_and_doors_are_found, 0, COUNT_OF(marks_and_doors));
    tcase_add_loop_test(group, thin_walls_hold_on_every_route, 0, COUNT_OF(thin_walls));
    tcase_add_loop_test(group, values_get_their_prices, 0, COUNT_OF(prices));
    tcase_add_loop_test(group, board_fields_reach_each_route, 0, COUNT_OF(boards));
    tcase_add_loop_test(group, replies_have_their_forms, 0, COUNT_OF(replies));
    tcase_add_loop_test(group, a_cost_below_any_price_is_written_whole, 0, 3);
    tcase_add_test(group, the_commonest_values_are_listed);
    return suite;
}

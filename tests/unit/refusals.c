/* Wrong requests: the code, the pointer and the words that help. */
#include "unit/client.h"

#include <locale.h>

typedef struct {
    const char *route, *fields, *code, *pointer, *words;
} refusal;

#define ROOM "'grid':[[0,0,0],[0,1,0]],"
#define WALK ROOM "'entry':[0,0],"
#define HEXES WALK "'hex':'odd-r',"
#define MASKS "'sides':{'walls':'URDL'}"
#define LINK(more) "'links':[{'from':[0,0],'to':[1,2]," more "}]"
#define BAD_GRID(grid, pointer, words)                                                             \
    { "regions", "'grid':" grid, "invalid_grid", "/grid" pointer, words }
#define BAD_LAYER(keys, pointer, words) BAD_GRID("{'width':2,'height':2," keys "}", pointer, words)
#define BAD_FIELD(route, fields, pointer, words)                                                   \
    { route, fields, "invalid_request", pointer, words }
/* No query of this batch takes the field. */
#define BAD_SHARED(field, pointer, words)                                                          \
    BAD_FIELD("batch", ROOM field ",'queries':[{'op':'regions'}]", pointer, words)

static const refusal refusals[] = {
    BAD_GRID("[[0,0],[0,0,0]]", "/1", "Row 1 has 3 cells but row 0 has 2"),
    BAD_GRID("['😀😀','..','.']", "/2", "Row 2 has 1 cell but"),
    BAD_GRID("'..\\n\\n..'", "", "Row 1 has 0 cells"),
    BAD_GRID("[[],[0]]", "/1", "row 0 has 0"),
    BAD_GRID("[]", "", "no cells"),
    BAD_GRID("[[]]", "", "no cells"),
    BAD_GRID("'\\n'", "", "no cells"),
    BAD_GRID("true", "", "array of rows"),
    BAD_GRID("[0,1]", "/0", "'width'"),
    BAD_GRID("[[0],'0']", "/1", "same form"),
    BAD_GRID("[[0,[1]]]", "/0/1", "one form"),
    BAD_GRID("[[0],[{}]]", "/1/0", "an object"),
    BAD_GRID("[[0,9007199254740993]]", "/0/1", "2^53"),
    BAD_GRID("[[-9007199254740993]]", "/0/0", "2^53"),
    BAD_GRID("[[1e999]]", "/0/0", "2^53"),
    BAD_GRID("{'width':1,'data':[0]}", "/height", "whole number"),
    BAD_GRID("{'width':0,'height':1,'data':[]}", "/width", "from 1"),
    BAD_GRID("{'width':1.5,'height':1,'data':[0]}", "/width", "whole number"),
    BAD_LAYER("'data':[0,0,0]", "/data", "has 4 cells, but 'data' holds 3"),
    BAD_LAYER("'data':[[0,0],[0,0]]", "/data/0", "one flat list"),
    BAD_LAYER("'data':7", "/data", "base64"),
    BAD_LAYER("'data':'AAAAAA=='", "/bits", "1, 8, 16 or 32"),
    BAD_LAYER("'data':'AAAAAA==','bits':12", "/bits", "1, 8, 16 or 32"),
    BAD_LAYER("'data':'AAAA','bits':8", "/data", "takes 4 bytes"),
    BAD_LAYER("'data':'AA==','bits':1", "/data", "each row starts on a new byte"),
    BAD_LAYER("'data':'AA*A','bits':8", "/data", "not base64"),
    BAD_LAYER("'data':'AAAA','encoding':'base64','compression':'lz4'", "/compression",
              "Use 'zlib', 'gzip' or"),
    BAD_LAYER("'data':'AAAA','encoding':'base64','compression':'zlib'", "/data", "decompressed"),
    BAD_LAYER("'data':[0,0,0,0],'bits':8", "/data", "Leave them out"),
    BAD_LAYER("'data':[0,0,0,0],'sined':true", "/sined", "'signed'"),
    BAD_LAYER("'type':'tilelayer','chunks':[]", "/chunks", "empty"),
    {"regions", "'grid':{'width':65536,'height':1,'data':[]}", "grid_too_large", "/grid", "65535"},

    BAD_FIELD("paths", "'entry':[0,0]", "/grid", "missing"),
    BAD_FIELD("paths", WALK "'grid_id':'a'", "/grid_id", "cannot stand with 'grid'"),
    BAD_FIELD("paths", "'grid_id':7", "/grid_id", "string"),
    {"paths", "'grid_id':'a','entry':[0,0]", "unknown_grid", "/grid_id", "'keep'"},
    BAD_FIELD("paths", WALK "'neighbours':8", "/neighbours", "'neighbors'"),
    BAD_FIELD("paths", WALK "'maxPaths':8", "/maxPaths", "'max_paths'"),
    BAD_FIELD("paths", WALK "'a/b~':8", "/a~1b~0", "no field"),
    BAD_FIELD("paths", WALK "'tolerance':8", "/tolerance", "does not take it"),
    BAD_FIELD("paths", WALK "'keep':'yes'", "/keep", "true or false"),
    BAD_FIELD("paths", WALK "'axes':'yx'", "/axes", "'xy'"),
    BAD_FIELD("paths", WALK "'time_limit_ms':0", "/time_limit_ms", "from 1"),

    BAD_FIELD("flood", ROOM "'trace':false", "/entry", "missing"),
    BAD_FIELD("paths", ROOM "'entry':[0]", "/entry", "[row, col]"),
    BAD_FIELD("paths", ROOM "'entry':[0,0,0]", "/entry", "[row, col]"),
    BAD_FIELD("paths", ROOM "'entry':[0.5,0],'axes':'xy'", "/entry", "[x, y]"),
    BAD_FIELD("paths", ROOM "'entry':{'row':0,'col':0}", "/entry", "'value'"),
    BAD_FIELD("paths", ROOM "'entry':{'value':0}", "/entry", "More than one"),
    BAD_FIELD("paths", ROOM "'entry':{'value':'S'}", "/entry", "No cell holds the value 'S'"),
    BAD_FIELD("paths", WALK "'exits':{'value':'E'}", "/exits", "No cell holds the value 'E'"),
    BAD_FIELD("paths", WALK "'exits':[0,1]", "/exits/0", "list of cells"),
    BAD_FIELD("paths", WALK "'exits':'edge'", "/exits", "'border'"),
    {"paths", ROOM "'entry':[2,0]", "out_of_bounds", "/entry", "'axes'"},
    {"paths", ROOM "'entry':[0,2],'axes':'xy'", "out_of_bounds", "/entry", "'axes'"},
    {"flood", ROOM "'entry':[-1,0]", "out_of_bounds", "/entry", "2 rows and 3 columns"},
    {"paths", WALK "'exits':[[0,1],[0,65536]]", "out_of_bounds", "/exits/1", "[0, 65536]"},
    {"paths", WALK "'blocked':[[4294967296,0]]", "out_of_bounds", "/blocked/0", "outside"},
    {"paths", ROOM "'entry':[1,1]", "entry_blocked", "/entry", "wall"},
    {"paths", WALK "'agent_size':2", "entry_blocked", "/entry", "agent_size"},
    {"paths", WALK "'agent_size':1e30", "entry_blocked", "/entry", "agent_size"},
    {"flood", "'grid':[[null]],'entry':[0,0]", "entry_blocked", "/entry", "hole"},
    {"flood", ROOM "'entry':[1,1],'open':[0]", "entry_blocked", "/entry", "wall"},

    {"paths", "'grid':['..','.x'],'entry':[0,0]", "unknown_value", "/grid", "'x', first at [1, 1]"},
    {"paths", "'grid':[[0,2]],'entry':[0,0],'axes':'xy'", "unknown_value", "/grid", "[1, 0]"},
    {"paths", "'grid':[[0,2,3]],'entry':[0,0],'costs':{'2':1}", "unknown_value", "/grid",
     "'walls'"},
    {"paths", "'grid':'0 1 0','entry':[0,0]", "unknown_value", "/grid", "spaces"},
    {"paths", "'grid':'1x','entry':[0,0],'costs':'values'", "unknown_value", "/grid", "'x'"},
    BAD_FIELD("paths", WALK "'open':[0],'walls':[1]", "/walls", "cannot stand with 'open'"),
    BAD_FIELD("paths", WALK "'open':0", "/open", "list of values"),
    BAD_FIELD("paths", WALK "'open':[9007199254740993]", "/open", "2^53"),
    BAD_FIELD("paths", WALK "'open':{'min':2,'max':1}", "/open", "above"),
    BAD_FIELD("paths", WALK "'walls':{'from':2}", "/walls", "range"),
    BAD_FIELD("paths", WALK "'walls':[1],'costs':{'1':2}", "/costs/1", "also in 'walls'"),
    BAD_FIELD("paths", WALK "'costs':{'~':-1}", "/costs/~0", "1e-6 to 1e9"),
    BAD_FIELD("paths", WALK "'costs':{'0':1.1e9}", "/costs/0", "1e-6 to 1e9"),
    BAD_FIELD("paths", WALK "'costs':{'0':'2'}", "/costs/0", "number"),
    BAD_FIELD("paths", WALK "'costs':[1]", "/costs", "'values'"),
    BAD_FIELD("paths", "'grid':[[1,1e-7]],'entry':[0,0],'costs':'values'", "/costs", "[0, 1]"),
    BAD_FIELD("paths", WALK "'neighbors':6", "/neighbors", "4 or 8"),
    BAD_FIELD("paths", WALK "'neighbors':'8'", "/neighbors", "without quotes"),
    BAD_FIELD("paths", WALK "'corners':'no'", "/corners", "'squeeze'"),
    BAD_FIELD("paths", WALK "'agent_size':0", "/agent_size", "from 1"),

    BAD_FIELD("paths", WALK "'search':'astar'", "/search", "'dfs_stack'"),
    BAD_FIELD("paths", WALK "'search':'bfs','directions':'UDLL'", "/directions", "once"),
    BAD_FIELD("paths", WALK "'search':'bfs','directions':'QEZC'", "/directions", "once"),
    BAD_FIELD("paths", WALK "'directions':'RLDU'", "/directions", "no effect"),
    BAD_FIELD("paths", WALK "'trace':true", "/trace", "'bfs'"),
    BAD_FIELD("paths", WALK "'search':'dfs','turn_cost':1", "/turn_cost", "no effect"),
    BAD_FIELD("paths", WALK "'turn_cost':-1", "/turn_cost", "from 0"),
    BAD_FIELD("paths", WALK "'max_paths':0", "/max_paths", "from 1"),
    BAD_FIELD("paths", WALK "'format':'runs'", "/format", "'waypoints'"),
    {"paths", WALK "'max_paths':10001", "too_many_paths", "/max_paths", "--max-paths"},
    BAD_FIELD("paths/all", WALK "'order':'shortest','max_steps':3", "/max_steps", "no effect"),
    BAD_FIELD("paths/all", WALK "'order':'shortest','directions':'RLDU'", "/directions",
              "no effect"),
    BAD_FIELD("flood", WALK "'trace':true", "/trace", "'bfs'"),
    BAD_FIELD("flood", WALK "'tolerance':1,'open':[0]", "/tolerance", "cannot stand"),
    BAD_FIELD("flood", "'grid':'x','entry':[0,0],'tolerance':1", "/tolerance", "number"),
    BAD_FIELD("regions", ROOM "'values':[0],'ignore':[1]", "/ignore", "cannot stand"),
    BAD_FIELD("regions", ROOM "'format':'mask'", "/format", "'runs'"),
    BAD_FIELD("regions", ROOM "'max_regions':-1", "/max_regions", "from 0"),
    BAD_FIELD("distances", ROOM "'format':'list'", "/entry", "'exits'"),
    BAD_FIELD("distances", WALK "'exits':'border'", "/exits", "cannot stand"),
    BAD_FIELD("distances", WALK "'flow':true", "/flow", "'exits'"),
    BAD_FIELD("distances", WALK "'max_cost':-1", "/max_cost", "from 0"),
    BAD_FIELD("batch", ROOM "'queries':{}", "/queries", "list"),
    BAD_FIELD("batch", WALK "'queries':[]", "/entry", "in each query"),
    BAD_FIELD("paths", WALK "'walls':[[1,1]]", "/walls", "'blocked'"),
    {"paths", "'grid':'[[0]]','entry':[0,0]", "unknown_value", "/grid", "JSON"},
    {"paths", "'grid':'0,1','entry':[0,0]", "unknown_value", "/grid", "CSV"},
    {"paths", "'grid':['..\\n'],'entry':[0,0]", "unknown_value", "/grid", "line end"},

    BAD_FIELD("paths", WALK "'enrty':[0,0]", "/enrty", "Did you mean 'entry'?"),
    BAD_FIELD("paths", WALK "'Goal':[0,0]", "/Goal", "Did you mean 'exits'?"),
    BAD_FIELD("paths", WALK "'heuristic':1", "/heuristic", "here. Leave it out"),
    BAD_FIELD("paths", WALK "'name':1", "/name", "here. Leave it out"),

    BAD_FIELD("paths", WALK "'file':'..'", "/grid", "cannot stand with 'file'"),
    BAD_FIELD("paths", WALK "'form':'table'", "/form", "'file'"),
    BAD_FIELD("paths", WALK "'layer':'Ground'", "/layer", "'file'"),
    BAD_FIELD("paths", "'file':'S.E','form':'csv'", "/form", "'table'"),
    BAD_FIELD("paths", "'file':'S..\\n..E','layer':'Ground'", "/layer", "Tiled"),
    BAD_FIELD("paths", WALK "'draw':'svg'", "/draw", "'png' or 'text'"),
    BAD_FIELD("paths", WALK "'draw':'png','keep':true", "/draw", "/v1/grid"),
    BAD_FIELD("batch", ROOM "'draw':'png','queries':[]", "/draw", "own route"),
    BAD_FIELD("regions", ROOM "'draw':'text','labels':'yes'", "/labels", "true or false"),
    BAD_SHARED("'one_way':['>']", "/one_way", "by value"),
    BAD_SHARED("'diagonal_cost':3", "/diagonal_cost", "from 1 to 2"),
    BAD_SHARED("'radius':'1'", "/radius", "without quotes"),
    BAD_SHARED("'keep_away':3", "/keep_away", "'distance'"),
    BAD_SHARED("'within':-1", "/within", "from 0"),
    BAD_SHARED("'max_cost':true", "/max_cost", "a number"),
    BAD_FIELD("regions", ROOM "'labels':'yes'", "/labels", "'packed'"),
    {"flood", "'grid':['S . #','. . #'],'entry':[0,0]", "unknown_value", "/grid", "'file'"},
    {"grid", "'grid':'0;1;0\\n0;0;0','walls':[1]", "unknown_value", "/grid", "a table"},
    {"paths", "'file':'#x#\\n#x#\\n#.#'", "unknown_value", "/file", "'x', first at [0, 1]"},

    BAD_FIELD("paths", "'grid':['###','#.#','###']", "/entry", "no door"),
    BAD_FIELD("paths", "'grid':['S.s']", "/entry", "[0, 0] and [0, 2]"),
    BAD_FIELD("paths", "'grid':['#.#','#.#','###']", "/exits", "The entry is [0, 1]"),
    {"paths", "'grid':['##'],'entry':[0,0],'exits':'doors'", "entry_blocked", "/entry", "wall"},
    BAD_FIELD("distances", "'grid':['###','#.#','###'],'exits':'doors'", "/exits", "has none"),

    BAD_FIELD("paths", WALK "'sides':'URDL'", "/sides", "{'walls': 'URDL'}"),
    BAD_FIELD("paths", WALK "'sides':{'walls':'URDD'}", "/sides", "letters"),
    BAD_FIELD("paths", WALK "'sides':{'walls':'URDL','openings':'URDL'}", "/sides", " or "),
    BAD_FIELD("paths", WALK "'sides':{'wall':'URDL'}", "/sides/wall", "'walls'"),
    BAD_FIELD("flood", "'file':'+-+-+\\n|   |\\n+-+-+','entry':[0,0]," MASKS, "/sides", "draws"),
    BAD_FIELD("regions", "'grid':[[{'top':false,'left':false,'right':false,'bottom':true}]]",
              "/sides", "'openings'"),
    {"regions", "'grid':[[3,16]]," MASKS, "invalid_grid", "/sides", "[0, 1] holds 16"},
    BAD_FIELD("paths", WALK MASKS ",'neighbors':8", "/neighbors", "thin walls"),
    BAD_FIELD("flood", WALK MASKS ",'neighbors':8", "/neighbors", "thin walls"),
    BAD_FIELD("paths", WALK MASKS ",'agent_size':2", "/agent_size", "thin walls"),
    BAD_FIELD("paths", WALK MASKS ",'radius':1", "/radius", "thin walls"),
    BAD_FIELD("paths", HEXES MASKS, "/hex", "thin walls"),
    BAD_FIELD("flood", WALK MASKS ",'tolerance':1", "/tolerance", "thin walls"),
    BAD_FIELD("regions", ROOM MASKS ",'min_line':2", "/min_line", "thin walls"),

    BAD_FIELD("paths", WALK "'hex':true", "/hex", "'even-q'"),
    BAD_FIELD("batch", ROOM "'hex':'odd','queries':[]", "/hex", "'odd-r'"),
    BAD_FIELD("paths", HEXES "'neighbors':8", "/neighbors", "'hex'"),
    BAD_FIELD("paths", HEXES "'corners':'cut'", "/corners", "'hex'"),
    BAD_FIELD("paths", HEXES "'agent_size':2", "/agent_size", "'hex'"),
    BAD_FIELD("paths", HEXES "'radius':1", "/radius", "'hex'"),
    BAD_FIELD("paths", HEXES "'keep_away':{'distance':2,'cost':1}", "/keep_away", "'hex'"),
    BAD_FIELD("paths", HEXES "'smooth':true", "/smooth", "'hex'"),
    BAD_FIELD("paths", HEXES "'diagonal_cost':1", "/diagonal_cost", "'hex'"),
    BAD_FIELD("paths", HEXES "'search':'bfs','directions':'UDLR'", "/directions", "'LRQEZC'"),
    BAD_FIELD("regions", ROOM "'hex':'odd-q','min_line':3", "/min_line", "'hex'"),

    BAD_FIELD("paths", WALK "'wrap':true", "/wrap", "'both'"),
    BAD_FIELD("flood", WALK "'wrap':'y'", "/wrap", "3 or more rows, and the grid has 2"),
    BAD_FIELD("paths", WALK "'wrap':'x','hex':'odd-q'", "/wrap", "even number of columns"),
    BAD_FIELD("paths", "'grid':['...','...','...'],'entry':[0,0],'wrap':'both'", "/exits",
              "no border"),

    BAD_FIELD("paths", WALK "'links':{}", "/links", "list"),
    BAD_FIELD("paths", WALK "'links':[[[0,0],[1,2]]]", "/links/0", "object"),
    BAD_FIELD("paths", WALK "'links':[{'from':[0,0]}]", "/links/0/to", "[row, col]"),
    BAD_FIELD("paths", WALK LINK("'cost':-1"), "/links/0/cost", "from 0"),
    BAD_FIELD("paths", WALK LINK("'cost':'1'"), "/links/0/cost", "without quotes"),
    BAD_FIELD("flood", WALK LINK("'both_ways':1"), "/links/0/both_ways", "true or false"),
    BAD_FIELD("paths", WALK LINK("'bothWays':false"), "/links/0/bothWays", "'both_ways'"),
    {"regions", ROOM "'links':[{'from':[2,0],'to':[0,0]}]", "out_of_bounds", "/links/0/from",
     "outside"},

    BAD_FIELD("paths", WALK "'one_way':['>']", "/one_way", "by value"),
    BAD_FIELD("paths", WALK "'one_way':{'>':'right'}", "/one_way/>", "'UDLR'"),
    BAD_FIELD("paths", WALK "'one_way':{'>':'Q'}", "/one_way/>", "'UDLR'"),
    BAD_FIELD("paths", HEXES "'one_way':{'v':'D'}", "/one_way/v", "'LRQEZC'"),
    BAD_FIELD("paths", WALK "'walls':[1],'one_way':{'1':'D'}", "/one_way/1", "also in 'walls'"),
    BAD_FIELD("flood", WALK "'one_way':{}", "/one_way", "does not take it"),
    BAD_FIELD("paths", WALK "'diagonal_cost':1.5", "/diagonal_cost", "'neighbors': 8"),
    BAD_FIELD("paths", WALK "'neighbors':8,'diagonal_cost':3", "/diagonal_cost", "from 1 to 2"),
    BAD_FIELD("paths", WALK "'radius':-1", "/radius", "from 0"),
    BAD_FIELD("paths", WALK "'radius':1,'agent_size':2", "/radius", "'agent_size'"),
    {"paths", WALK "'radius':1.5", "entry_blocked", "/entry", "lower 'radius'"},
    {"paths", WALK "'radius':1,'blocked':[[0,1]]", "entry_blocked", "/entry", "blocked cell"},
    BAD_FIELD("paths", WALK "'keep_away':2", "/keep_away", "'distance'"),
    BAD_FIELD("paths", WALK "'keep_away':{'distance':2}", "/keep_away", "'cost'"),
    BAD_FIELD("paths", WALK "'keep_away':{'speed':2}", "/keep_away/speed", "use 'distance' or"),
    BAD_FIELD("paths", WALK "'within':1", "/within", "'exits'"),
    BAD_FIELD("paths/all", WALK "'within':1", "/within", "does not take it"),
    BAD_FIELD("regions", ROOM "'open':[0],'values':[0]", "/values", "cannot stand"),

    BAD_FIELD("paths", WALK "'set':{}", "/set", "triples"),
    BAD_FIELD("paths", WALK "'set':[0,1,1]", "/set/0", "[row, col, value]"),
    BAD_FIELD("paths", WALK "'set':[[0,1,1],[0,1]],'axes':'xy'", "/set/1", "[x, y, value]"),
    BAD_FIELD("paths", WALK "'set':[[0,1,[1]]]", "/set/0", "triples"),
    BAD_FIELD("paths", WALK "'set':[[0,1,9007199254740993]]", "/set", "2^53"),
    BAD_FIELD("regions", "'grid':[[[0,0,0]]],'set':[[0,0,'red']]", "/set/0", "colours"),
    {"paths", WALK "'set':[[2,0,1]]", "out_of_bounds", "/set/0", "'axes'"},
};

START_TEST(a_wrong_request_is_explained) {
    const refusal *wrong = &refusals[_i];
    expect_problem(ask(wrong->route, "{%s}", wrong->fields), wrong->code, wrong->pointer,
                   wrong->words);
}
END_TEST

START_TEST(a_body_must_be_an_object) {
    static const char *const others[] = {"[[0]]", "7", "'grid'", "null"};
    expect_problem(ask("paths", "%s", others[_i]), "invalid_request", "", "object");
}
END_TEST

START_TEST(an_ignored_field_may_hold_its_default) {
    expect(ask("paths", "{" WALK "'directions':'UDLR','trace':false}"), "{'truncated':false}");
    expect(ask("paths", "{" WALK "'search':'bfs','turn_cost':0}"), "{'truncated':false}");
    expect(ask("flood", "{" WALK "'open':[0],'tolerance':0}"), "{'size':5}");
    expect(ask("distances", "{" WALK "'flow':false}"), "{'reached':5}");
}
END_TEST

/* Wherever a client's text is cut short, the problem must stay valid UTF-8. */
START_TEST(long_names_are_cut_between_characters) {
    ck_assert_ptr_nonnull(setlocale(LC_CTYPE, "C.UTF-8"));
    char *name = repeated(_i < 4 ? "😀" : "\\u0000", 200);
    char *sent = format_text("{\"%.*s%s\":1}", _i % 4, "abc", name);
    char *reply = client_post("paths", sent);
    ck_assert_msg(mbstowcs(NULL, reply, 0) != (size_t)-1, "%s", reply);
    expect(cJSON_Parse(reply), "{'code':'invalid_request'}");
    free(reply);
    free(sent);
    free(name);
}
END_TEST

START_TEST(links_are_bounded) {
    char *links = repeated("{'from':[0,0],'to':[1,2]},", MAZED_MAX_LINKS - 1 + _i);
    cJSON *reply = ask("flood", "{" WALK "'links':[%s{'from':[0,0],'to':[0,2]}]}", links);
    if (_i)
        expect_problem(reply, "invalid_request", "/links", "may have 10000");
    else
        expect(reply, "{'size':5}");
    free(links);
}
END_TEST

START_TEST(each_form_is_held_to_max_cells) {
    static const char *const grids[] = {"[[0,0,0],[0,0,0]]", "['...','...']", "'...\\n...'",
                                        "{'data':[0,0,0,0,0,0],'width':3,'height':2}",
                                        "{'data':'AAA=','bits':1,'width':3,'height':2}"};
    START_WITH(max_cells, 6);
    expect(ask("regions", "{'grid':%s}", grids[_i]), "{'count':1}");
    START_WITH(max_cells, 5);
    expect_problem(ask("regions", "{'grid':%s}", grids[_i]), "grid_too_large", "/grid",
                   "--max-cells");
}
END_TEST

START_TEST(a_side_has_65535_cells_at_most) {
    char *cells = repeated(_i ? ".\\n" : ".", MAZED_MAX_SIDE + 1);
    expect_problem(ask("regions", "{'grid':'%s'}", cells), "grid_too_large", "/grid",
                   _i ? "65535 rows" : "65535 columns");
    free(cells);
}
END_TEST

START_TEST(bodies_are_bounded) {
    char *cells = repeated("[0,0],", 350000);
    expect_problem(ask("paths", "{" WALK "'blocked':[%s[0,0]]}", cells), "body_too_large", "",
                   "2 MiB");
    char *brackets = repeated("[", 1000000);
    expect_problem(ask("paths", "{'open':%s", brackets), "body_too_large", "", "16 levels");
    START_WITH(max_body, 14);
    expect(ask("regions", "{'grid':[[0]]}"), "{'count':1}");
    expect_problem(ask("regions", "{'grid':[[0]]} "), "body_too_large", "", "--max-body");
    free(brackets);
    free(cells);
}
END_TEST

static char checkered(int row, int col) {
    return row % 2 && col % 2 ? '#' : '.';
}

/* A reply of exactly the limit is sent, whatever was estimated on the way. */
START_TEST(max_response_is_exact) {
    static const char *const questions[][2] = {
        {"paths", "'entry':[2,2]"},
        {"paths", "'entry':[2,2],'search':'dfs','trace':true,'format':'moves'"},
        {"flood", "'entry':[0,0]"},
        {"flood", "'entry':[0,0],'format':'mask'"},
        {"flood", "'entry':[0,0],'format':'runs','search':'bfs','trace':true"},
        {"regions", "'labels':true"},
        {"regions", "'format':'none'"},
        {"distances", "'entry':[0,0]"},
        {"distances", "'exits':'border','format':'list','flow':true"}};
    const char *route = questions[_i][0];
    char *grid = text_rows(9, 10, checkered);
    char *sent = requoted(phrase_of("%s}", questions[_i][1]).text);
    char *whole = format_text("{\"grid\":%s,%s", grid, sent);
    char *reply = client_post(route, whole);
    START_WITH(max_response, strlen(reply));
    expect(ask(route, "%s", whole), "%s", reply);
    START_WITH(max_response, strlen(reply) - 1);
    expect_problem(ask(route, "%s", whole), "response_too_large", "", "--max-response");
    free(reply);
    free(whole);
    free(sent);
    free(grid);
}
END_TEST

START_TEST(all_paths_keeps_what_fits) {
    char *grid = text_rows(9, 9, checkered);
    START_WITH(max_response, 5000);
    cJSON *reply = ask("paths/all", "{'grid':%s,'entry':[0,0],'exits':[[8,8]]}", grid);
    ck_assert_int_gt(cJSON_GetArraySize(member(reply, "paths")), 5);
    expect(reply, "{'truncated':true,'truncated_by':'max_response'}");
    START_WITH(max_paths, 3);
    expect(ask("paths/all", "{'grid':%s,'entry':[0,0],'exits':[[8,8]]}", grid),
           "{'paths':[{},{},{}],'truncated_by':'max_paths'}");
    free(grid);
}
END_TEST

/* A cancelled request is one whose time is up, without the wait. */
START_TEST(work_stops_when_time_is_up) {
    static const atomic_bool cancelled = true;
    static const char *const routes[] = {"paths", "flood", "distances"};
    char *grid = text_rows(1500, 1500, checkered);
    char *sent = format_text("{\"grid\":%s,\"entry\":[750,750]}", grid);
    request *asked = client_begin(routes[_i]);
    client_feed(asked, sent, strlen(sent));
    asked->cancelled = &cancelled;
    char *reply = client_finish(asked);
    expect_problem(cJSON_Parse(reply), "time_limit", "", "--time-limit-ms");
    free(reply);
    free(sent);
    free(grid);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("refusals");
    TCase *wrong = add_client_group(suite, "wrong");
    tcase_add_loop_test(wrong, a_wrong_request_is_explained, 0, COUNT_OF(refusals));
    tcase_add_loop_test(wrong, a_body_must_be_an_object, 0, 4);
    tcase_add_test(wrong, an_ignored_field_may_hold_its_default);
    tcase_add_loop_test(wrong, long_names_are_cut_between_characters, 0, 8);
    TCase *bounded = add_client_group(suite, "limits");
    tcase_add_loop_test(bounded, each_form_is_held_to_max_cells, 0, 5);
    tcase_add_loop_test(bounded, a_side_has_65535_cells_at_most, 0, 2);
    tcase_add_test(bounded, bodies_are_bounded);
    tcase_add_loop_test(bounded, links_are_bounded, 0, 2);
    tcase_add_loop_test(bounded, max_response_is_exact, 0, 9);
    tcase_add_test(bounded, all_paths_keeps_what_fits);
    tcase_add_loop_test(bounded, work_stops_when_time_is_up, 0, 3);
    return suite;
}

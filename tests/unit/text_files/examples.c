/* Files as people save them, each with its one right reading or the words of its refusal. */
#include "reading.h"

#define ABOVE " (text above the grid)"
#define BELOW " (text below the grid)"
#define AROUND " (text around the array)"
#define HEADER " (a header row)"
#define INDEX " (an index column)"

typedef struct {
    const char *file, *reading;
} example;

// clang-format off
static const example characters[] = {
    {"#.#\r#.#\r\r", "characters: #.#/#.#"},
    {"\xEF\xBB\xBF\n\n#.#  \r\n#.#\t\r\n\x1A", "characters: #.#/#.#"},
    {"####\n   #\n##\n####\n", "characters: ####/   #/##  /####"},
    {"\n   ## ##  \n   #   #\n   ## ##    \n  \n", "characters: ## ##/#   #/## ##"},
    {"\t#.#\n\t#.#\n", "characters: #.#/#.#"},
    {"     \nS # E\n     \n", "characters:      /S # E/     "},
    {"S  #\n\n#  E", "characters: S  #/    /#  E"},
    {"#####\n#   #\n### #\n\n#####", "characters: #####/#   #/### #/     /#####"},
    {"S   #\n  #  \n#   E", "characters: S   #/  #  /#   E"},
    {"# #\n# #\n# #", "characters: # #/# #/# #"},
    {"#######\n# # # #\n# # # #\n# # # #\n#######", "characters: #######/# # # #/# # # #/# # # #/#######"},
    {"XXX XXX\nX X   X\nXXXXX X", "characters: XXX XXX/X X   X/XXXXX X"},
    {"#.#\n\n#.#\n\n#.#\n", "characters: #.#/#.#/#.#"},
    {"██  ██\n██  ██", "characters: ██  ██/██  ██"},
    {"⬛️⬜️⬛\n⬛⬜⬛️", "characters: ⬛⬜⬛/⬛⬜⬛"},
    {"🧱  🧱\n🧱    \n🧱🧱🧱", "characters: 🧱 🧱/🧱  /🧱🧱🧱"},
    {"######\n##SS  \n####EE", "characters: ###/#S /##E"},
    {"#\u00A0##\n#  #", "characters: # ##/#  #"},
    {"Sabqponm\nabcryxxl\naccszExk", "characters: Sabqponm/abcryxxl/accszExk"},
    {"Sabqponm\naaaacccc\naaaacccc\naaccaacc", "characters: Sabqponm/aaaacccc/aaaacccc/aaccaacc"},
    {"#########\n#b.A.@.a#\n#.#####.#\n#cdef...#\n#########", "characters: #########/#b.A.@.a#/#.#####.#/#cdef...#/#########"},
    {"2199\n3987\n9856", "characters: 2199/3987/9856"},
    {"#.,,#\n#,..#\n#####", "characters: #.,,#/#,..#/#####"},
    {"+---+\n|S#.|\n|..E|\n+---+", "characters: +---+/|S#.|/|..E|/+---+"},
    {"S..E", "characters: S..E"},
    {"#.##\n#..#\n##.#\nSolution:\n(0,1) -> (1,1)", "characters: #.##/#..#/##.#" BELOW},
    {"#_#\n#_#\n#_#", "characters: #_#/#_#/#_#"},
    {"#-#\n---\n#-#", "characters: #-#/---/#-#"},
    {"999\nS.E\n111", "characters: 999/S.E/111"},
    {"abc.\n....\n....", "characters: abc./..../...."},
    {"[]  []\n[]  []", "characters: # #/# #"},
    {"1 11111\n1 1   1\n11111 1", "characters: 1 11111/1 1   1/11111 1"},
    {"   0123\n 0 #.##\n 1 #..#\n 2 ##.#", "characters: #.##/#..#/##.# (row and column numbers)"},
    {"3x4* o\n* **\n*  *\n** *", "characters: * **/*  */** *" ABOVE},
    {"Level 1\n#######\n#S...E#\n#######", "characters: #######/#S...E#/#######" ABOVE},
    {"My maze\n=======\n\n#.#\n#.#\n\nLegend: # is a wall\n", "characters: #.#/#.#" ABOVE BELOW},
    {"# by hand\n# 3x3\n#.#\n#.#\n#.#", "characters: #.#/#.#/#.#" ABOVE},
    {"迷路その一\n#.#\n#.#", "characters: #.#/#.#" ABOVE},
    {"3 4\n0 1\n#.##\n#..#\n##.#", "characters: #.##/#..#/##.#" ABOVE},
    {"3 4\n1011\n1001\n1101", "characters: 1011/1001/1101" ABOVE},
    {"4\n1011\n1001\n1101\n1101", "characters: 1011/1001/1101/1101" ABOVE},
    {"```\n#.##\n#..#\n```", "characters: #.##/#..#" ABOVE BELOW},
};

static const example tables[] = {
    {"0,1,0", "table: 010"},
    {"1 0 1 // top\n1 0 1\n# a comment\n1 0 1", "table: 101/101/101 (comments)"},
    {"S,#,E\n,,\n#,#,#", "table: S#E/   /###"},
    {"1,0,1;\n１,0,0;", "table: 101/100"},
    {"# a1,a2,a3\n1,0,1\n1,0,1", "table: 101/101" ABOVE},
    {"a1,a2,a3\n\n1,0,1\n1,0,1", "table: 101/101" HEADER},
    {"0, 1\r\r\n1, 0\r\r\n", "table: 01/10"},
    {"S . .\n# # #\nE . .", "table: S../###/E.."},
    {"S .\n. E", "table: S./.E"},
    {"# # # #\n#     #\n# #\n# # # #", "table: ####/#  #/##  /####"},
    {"1  1  1\n1     1\n1  1  1", "table: 111/1 1/111"},
    {" 7  7  7\n 2 12  2", "table: 7,7,7/2,12,2"},
    {"1\t\t1\n1\t\t\n1\n1\t1\t1", "table: 1 1/1  /1  /111"},
    {"sep=;\n1,5;2\n0;-0,25", "table: 1.5,2/0,-0.25"},
    {"\"1,5\",2\n0,\"0,25\"", "table: 1.5,2/0,0.25"},
    {"1,5 2,0\n0,5 1,0", "table: 1.5,2/0.5,1"},
    {"\"#\",\",\",\"\"\"\"\n\"#\",\"\",\"#\"", "table: #,\"/# #"},
    {"TRUE,false\nNA,0.000e+00\n+1,.5", "table: true,false/null,0/1,0.5"},
    {"1,0,1,\n1,0,0,\n1,1,1", "table: 101/100/111"},
    {"1,,1,\n1,,,\n1,1,1", "table: 1 1/1  /111"},
    {",,,,\n,1,0,1,\n,1,0,1,\n,,,,", "table: 101/101"},
    {"wall floor\nwall wall", "table: wall,floor/wall,wall"},
    {"deep water,sand\nsand,sand", "table: deep water,sand/sand,sand"},
    {"start,0,end\n1,0,1\n1,1,1", "table: start,0,end/1,0,1/1,1,1"},
    {"S,#,E\n.,.,.\n.,.,.", "table: S#E/.../..."},
    {"1,2,3\n4,5,6\n7,8,9", "table: 123/456/789"},
    {"1 2 3\n3 1 1\n2 2 1", "table: 123/311/221"},
    {"0,1,2,3,4\n1,2,3,4,5\n2,3,4,5,6", "table: 01234/12345/23456"},
    {"Level one;;\n;;\n1;0;1\n1;0;1\n;;\nBy me;;", "table: 101/101" ABOVE BELOW},
    {"# saved by savetxt\n1 0 1 1\n1 0 0 1", "table: 1011/1001" ABOVE},
    {"Maze number 1\n1 0 1\n1 0 1", "table: 101/101" ABOVE},
    {"2 3\n1 0 1\n1 0 1\n0 1", "table: 101/101 (numbers above the grid) (numbers below the grid)"},
    {"0,1,2\n1,0,1\n1,0,1", "table: 101/101" HEADER},
    {"A,B,C,D,E\n1,0,1,1,1\n1,0,0,0,1", "table: 10111/10001" HEADER},
    {"left,middle,right\n1,0,1\n1,0,1", "table: 101/101" HEADER},
    {",0,1\n0,1,0\n1,1,0", "table: 10/10" HEADER INDEX},
    {"y/x,1,2\n1,1,0\n2,1,0", "table: 10/10" HEADER INDEX},
    {"\"\",\"V1\",\"V2\"\n\"1\",1,0\n\"2\",1,0", "table: 10/10" HEADER INDEX},
    {"\"V1\" \"V2\"\n\"1\" 1 0\n\"2\" 1 0", "table: 10/10" HEADER INDEX},
    {"     [,1] [,2]\n[1,]    1    0\n[2,]    1    0", "table: 10/10" HEADER INDEX},
    {"   0  1  2\n0  1  0  1\n1  1  0  1", "table: 101/101" HEADER INDEX},
    {"0,1,1\n1,1,0\n2,0,0\n3,1,0\n4,1,1", "table: 11/10/00/10/11" INDEX},
    {"| A | B | C |\n|---|---|---|\n| 1 | 0 | 1 |\n| 1 | 0 | 1 |", "table: 101/101" HEADER},
    {"+---+---+\n| 1 | 0 |\n+---+---+\n| 1 | 0 |\n+---+---+", "table: 10/10"},
};

static const example arrays[] = {
    {"{{0b1001, 0x3}, {0b100, 0x6}}", "array: 93/46"},
    {"[[0,1],[0,0]]", "array: 01/00"},
    {"[[0,1]]", "array: 01"},
    {"[[0],[0],[1]]", "array: 0/0/1"},
    {"maze:\n  - [0, 1]\n  - [0, 0]", "array: 01/00" AROUND},
    {"[[0,1,],[0,0,],]", "array: 01/00"},
    {"[0, 1],\n[0, 0]", "array: 01/00"},
    {"{\"width\":2,\"height\":2,\"data\":[0,1,0,0]}", "array: 01/00"},
    {"{\"name\":\"one\",\"start\":[0,0],\"maze\":[[0,1],[0,0]]}", "array: 01/00" AROUND},
    {"[\"# #\", \"#\", \"###\"]", "array: # #/#  /###"},
    {"[[\"#\",\"\\u2588\"],[\"\\\\\",\"10\"]]", "array: #,█/\\,10"},
    {"[[1 0]\n [0 0]]", "array: 10/00"},
    {"array([[1., 0.],\n       [0., nan]], dtype=float32)", "array: 1,0/0,null" AROUND},
    {"[[ True False]\n [False False]]", "array: true,false/false,false"},
    {"[['#' ' ']\n ['#' '.']]", "array: # /#."},
    {"[[#, ., #], [#,  , #]]", "array: #.#/# #"},
    {"A = [1 0 1; 0 0 1];", "array: 101/001" AROUND},
    {"#include <x.h>\nint m[2][3] = { /* top */ {1, 0, 1}, // it's\n {0x1, 0u, 1.0f} };", "array: 101/101" AROUND},
    {"int m[] = {\n 1, 0, 1,\n 1, 0, 0\n};", "array: 101/100" AROUND},
    {"var m = new int[][] { new int[] {1, 0}, new[] {0, 0} };", "array: 10/00" AROUND},
    {"class A { int[][] d = {{0,1},{1,0},{0,-1},{-1,0},{1,1}};\n char[][] m = {{'#','.','#'},{'#','.','#'},{'#','.','#'}};\n"
     " void f(int a, int b) { g(m[a][b], \"so far\"); } }", "array: #.#/#.#/#.#" AROUND},
    {"m = ((W, _, W),  # top\n     (W, _, W))", "array: W_W/W_W" AROUND},
    {"m = [list('#.#'),\n     list('#.#')]", "array: #.#/#.#" AROUND},
    {"char[][] m = {\"#.#\".toCharArray(), \"#..\".toCharArray()};", "array: #.#/#.." AROUND},
    {"'#.#',\n'#..',", "array: #.#/#.."},
    {"String m = \"#.#\\n\" +\n  \"#..\\n\";", "array: #.#/#.." AROUND},
    {"m = \"\"\"#.#\n#..\"\"\"", "array: #.#/#.." AROUND},
    {"const m = `\n  #.#\n  #..\n`;", "array: #.#/#.." AROUND},
    {"\"1,0,1\"\n\"1,0,0\"", "array: 101/100"},
    {"[\"abcd\",\"bcda\"]", "array: abcd/bcda"},
    {"m = ['+-+-+', '|S E|', '+-+-+']", "posts: SE sides 7B" AROUND},
    {"const c = [[{top: true, right: false}, {top: true, right: True,},]];", "array: 13,7" AROUND},
};

static const example thin_walls[] = {
    {"+ +-+\n| | |\n+ + +\n|   |\n+-+-+", "posts:   /   sides CD/6A"},
    {"+-+-+\n\n+ +-+\n|   |\n+-+-+", "posts:   /   sides 13/6B"},
    {"+-+-+\n|   |\n+ +-+\n     \n+-+ +\n|   |\n+-+-+", "posts:   /  /   sides 5B/21/7A"},
    {"o---o---o\n| S | G |\no   o   o\n| o   12|\no---o---o", "posts: S,G/o,12 sides DD/6A"},
    {"+ - + - +\n|   |   |\n+   +   +\n|       |\n+ - + - +", "posts:   /   sides DD/6A"},
    {"+-----+--+\n|     |  |\n|  +--+  |\n|        |\n+--------+", "posts:    /    sides 5BD/63A"},
    {"+--+--+\n|  |  |\n|S |  |\n+  +  +\n|     |\n|    E|\n+--+--+", "posts: S / E sides DD/6A"},
    {".--.--.\n|  |  |\n:  :  :\n|     |\n'--'--'", "posts:   /   sides DD/6A"},
    {"-------\n|  |  |\n|  ---|\n|     |\n-------", "posts:   /   sides DF/6B"},
    {" ___ ___\n|   |   |\n|   |___|\n|       |\n|___ ___|", "posts:   /   sides DF/6B"},
    {"+--+--+\n|  |\n+  +  +\n      |\n+--+--+", "posts:   /   sides D5/2A"},
    {"+ S +---+\n| *   * |\n+---+ * +\n|    *E*|\n+---+---+", "posts: S*/ E sides 69/7A"},
    {"Maze\n    +--+--+\nS ->      |\n    +--+  +\n    |       <- way out\n    +--+--+", "posts: S /   sides 39/72" ABOVE " (text beside the maze)"},
    {"┌───┬───┐\n│ S │   │\n│   ╵   │\n│     E │\n└───────┘", "posts: S / E sides DD/6A"},
    {"┌─┬─┐\n│ ╵ │\n└───┘", "posts:   /   sides DD/6A"},
    {" ___\n|_  |\n|_|_|", "posts:   /   sides 79/FE"},
    {"._._.\n|_. |\n|_|_|", "posts:   /   sides 79/FE"},
    {"+--+\n|S |\n+--+", "posts: S sides F"},
    {"+-+-+\n|S|E|\n+-+-+", "posts: SE sides FF"},
    {"type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n@.G\r\nT.S\r\n", "movingai: @.G/T.S"},
};

static const example refusals[] = {
    {" \n\n", "empty"},
    {"Dear all,\n\nthe parcel is on its way.\nRegards", "writing, not a grid: line 1"},
    {"Anna\nBert\nCarl", "\"form\": \"characters\""},
    {"hello world", "not a grid"},
    {"// cells\nm = [[{top: true} {top: true}]]", "line 2, taken as JSON without blanks, is no grid. Broken JSON at byte 14"},
    {"1  1 1 1\n1    1\n1 1 1  1", "see line 1"},
    {"# # # #\n#  # #\n#   #\n# # # #", "line 2"},
    {"requests\npygame\npillow", "not a grid"},
    {"[{\"x\":0,\"y\":0},{\"x\":1,\"y\":0}]", "no array"},
    {"[{\"walls\":[true,false,true,false]},{\"walls\":[true,true,true,false]}]", "a flat list"},
    {"{\"width\":3,\"cells\":[1,0,1,1,0,1,1,0,1,1,0,1]}", "a flat list"},
    {"  cell  ,E,W,N,S\n\"(1, 1)\",1,0,0,0\n\"(1, 2)\",0,1,0,0", "line 2 on, each line is about one place"},
    {"mazes/one.txt", "-F file=@"},
    {"iVBORw0KGgoAAAANSUhEUgAAAAEAAAAB", "data:;base64,"},
    {"name,age\nfirst,31\nsecond,47", "a list"},
    {"id,name,age\n1,first,31\n2,second,31\n3,third,31", "a list"},
    {"#.#\n#.\n#.#", "Line 2 has 2 characters"},
    {"#..#\n #..#\n#..#", "Line 2 has 5 characters"},
    {"#  #\n#\t#\n####\n####", "Line 2 holds a tab"},
    {"###\n#.#\n###\n\n###\n#.#\n###", "Line 4 breaks the grid"},
    {"####\n#  #\n####\n\n####\n#  #\n####", "Line 4 breaks the grid"},
    {"Level one\n####\n#  #\n####\nLevel two\n####\n#  #\n####", "Line 5 breaks the grid"},
    {"0,1\n0,1,0\n0,0,0", "Line 1 has 2 values"},
    {"1,1,1,\n1,0,\n1,1,1", "Line 2 has 2 values"},
    {"1,1,1\n1,0,1\n1,1", "Line 3 has 2 values"},
    {"1,1,1\n1,0,1,1\n1,1,1", "line 2 has 4"},
    {"S . .\n# #\n. . E", "Line 2 has 2 values"},
    {"1,0\n1,0\n\n0,1\n0,1", "Line 3 breaks the grid"},
    {"1,2,3\n3,1,1\n2,2,1", "Line 1 counts up"},
    {"1\t1\n1,250\t1", "Line 2 holds \"1,250\""},
    {"[[1,0],\n [1]]", "Row 1, on line 2"},
    {"[[1,0],\n [1,0],\n [1,", "on line 3"},
    {"[[1,0],\n [1,0],\n", "cut short"},
    {"[[1 0 ... 0]\n [1 0 ... 0]]", "\"...\""},
    {"[[1 0]\n ...\n [1 0]]", "on line 2"},
    {"m = [TOP,\n [1,0,1],\n [1,0,1]]", "on line 1"},
    {"m = [[1,0,1],\n [1,0,1],\n BOTTOM]", "on line 3"},
    {"a = [[1,0],[0,0]]\nb = [[0,0],[0,1]]", "Lines 1 and 2"},
    {"[1,0,0,1]", "flat"},
    {"{\"name\":\"one\"}", "no array"},
    {"{\"width\":3,\"height\":2,\"data\":[0,1,\n0,0]}", "data"},
    {"+--+--+\n|   | |\n+--+--+", "line 2"},
    {"+--+--+\n|  |  |\n+-+---+\n|  |  |\n+--+--+", "line 3"},
    {"+--+--+\n|  #  |\n+--+--+", "line 2 has \"#\""},
    {"+---+---+\n|S E|   |\n+---+---+", "line 2 has a second mark"},
    {"+---+---+\n|       |\n+---+- -+", "line 3"},
    {"+-+-+\n| | |\n+ +-+\n|   |", "line 4"},
    {"+-+-+\n| | |\n+-+-+\n\n+-+-+\n| | |\n+-+-+", "Line 4 breaks the grid"},
    {"+ +-+\n|   |\n+-+ +\n\n+ +-+\n|   |\n+-+ +", "Line 4 breaks the grid"},
    {"# ###\n#   #\n### #\n\n# ###\n#   #\n### #", "Line 4 breaks the grid"},
    {"type octile\nheight 2\nwidth 2\nmap\n..", "height of 2"},
    {"type octile\nheight 2\nwidth 2\nmap\n..\n...", "Line 6"},
    {"type octile\nheight x\nwidth 2\nmap\n..", "Line 2"},
    {"type octile\nheight 60000\nwidth 60000\nmap\n..", "grid_too_large"},
    {"\xFF\xFE#", "UTF-16"},
    {"##\n#\xDB", "Line 2 is not UTF-8"},
    {"##\n\x1B[31m#", "escape codes"},
    {"##\x01", "binary"},
    {"PK\3\4", "CSV"},
    {"GIF89a", "GIF"},
};

static const struct {
    file_form form;
    example example;
} forced[] = {
    {FORM_CHARACTERS, {"0,1,0\n0,1,0", "characters: 0,1,0/0,1,0"}},
    {FORM_CHARACTERS, {"Anna\nBert", "characters: Anna/Bert"}},
    {FORM_TABLE, {"1,2,3\n3,1,1\n2,2,1", "table: 123/311/221"}},
    {FORM_POSTS, {"#.#\n#.#", "No walls between posts"}},
    {FORM_ARRAY, {"#.#\n#.#", "no array"}},
    {FORM_MOVINGAI, {"#.#\n#.#", "header"}},
};
// clang-format on

static void check(example given, file_form form, bool is_refused) {
    char *found = reading_of((byte_span){given.file, strlen(given.file)}, form);
    const bool was_refused = !strncmp(found, "invalid_grid", 12) || !strncmp(found, "grid_too", 8);
    REQUIRE(is_refused ? was_refused && strstr(found, given.reading)
                       : strcmp(found, given.reading) == 0,
            "\n%.400s\ngives %.400s\nnot   %.400s", given.file, found, given.reading);
    free(found);
}

START_TEST(characters_are_read) {
    check(characters[_i], FORM_NONE, false);
}

START_TEST(tables_are_read) {
    check(tables[_i], FORM_NONE, false);
}

START_TEST(arrays_are_read) {
    check(arrays[_i], FORM_NONE, false);
}

START_TEST(thin_walls_are_read) {
    check(thin_walls[_i], FORM_NONE, false);
}

START_TEST(what_is_unclear_is_refused) {
    check(refusals[_i], FORM_NONE, true);
}

START_TEST(a_form_that_is_named_is_kept_to) {
    check(forced[_i].example, forced[_i].form, !strchr(forced[_i].example.reading, ':'));
}

/* Long rows are checked in blocks, and a fault may lie anywhere in one. */
START_TEST(a_broken_character_is_found_wherever_it_lies) {
    static const char *const faults[] = {"\xE2\x96#", "\x88", "\xE2#", "\xC3#", "\x01"};
    for (int before = 0; before < 140; before++) {
        char *start = repeated(before % 2 ? "#" : "█", before);
        char *file = format_text("%s%s%s", start, faults[_i], "██████████████████████████████");
        check((example){file, "ine 1"}, FORM_NONE, true);
        free(file);
        free(start);
    }
}

START_TEST(a_grid_past_the_limit_is_refused_in_every_form) {
    enum { SIDE = 1100 };
    static const char *const parts[][3] = {
        {"", "#", "\n"}, {"0", ",1", "\n"}, {"[0", " 1", "]\n"}, {"+", "-+", "\n|\n"}};
    char *cells = repeated(parts[_i][1], SIDE);
    char *row = format_text("%s%s%s", parts[_i][0], cells, parts[_i][2]);
    char *file = repeated(row, SIDE);
    check((example){file, "grid_too_large"}, FORM_NONE, true);
    free(file);
    free(row);
    free(cells);
}

/* More than a byte can number, and more than are remembered by their spelling. */
START_TEST(a_table_may_hold_many_values) {
    draft file;
    draft wanted;
    fputs("table: ", draft_begin(&wanted));
    draft_begin(&file);
    for (int i = 0; i < 20000; i++) {
        const int cell = i % 3 ? 20000 - i : i % 7;
        fprintf(file.out, "%s%d", i % 100 ? "," : "\n", cell);
        fprintf(wanted.out, "%s%d", i % 100 ? "," : i ? "/" : "", cell);
    }
    char *texts[] = {draft_end(&file), draft_end(&wanted)};
    check((example){texts[0], texts[1]}, FORM_NONE, false);
    free(texts[0]);
    free(texts[1]);
}

void add_examples(Suite *suite) {
    TCase *group = add_group(suite, "examples");
    tcase_add_loop_test(group, characters_are_read, 0, COUNT_OF(characters));
    tcase_add_loop_test(group, tables_are_read, 0, COUNT_OF(tables));
    tcase_add_loop_test(group, arrays_are_read, 0, COUNT_OF(arrays));
    tcase_add_loop_test(group, thin_walls_are_read, 0, COUNT_OF(thin_walls));
    tcase_add_loop_test(group, what_is_unclear_is_refused, 0, COUNT_OF(refusals));
    tcase_add_loop_test(group, a_form_that_is_named_is_kept_to, 0, COUNT_OF(forced));
    tcase_add_loop_test(group, a_broken_character_is_found_wherever_it_lies, 0, 5);
    tcase_add_loop_test(group, a_grid_past_the_limit_is_refused_in_every_form, 0, 4);
    tcase_add_test(group, a_table_may_hold_many_values);
}

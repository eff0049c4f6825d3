/* `mazed solve`, with requests and with mazes as they were saved. */
#include "http/support/client.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define MAZE "#.##\n#...\n####\n"

static const char *solved(const char *words, const char *input) {
    const outcome result = run_program(TEXT("solve %s", words), input);
    REQUIRE(result.status == 0 && !*result.err, "%s: exit %d, %s%s", words, result.status,
            result.out, result.err);
    return result.out;
}

static void expect_complaint(const char *words, const char *input, int status,
                             const char *mention) {
    const outcome result = run_program(TEXT("solve %s", words), input);
    REQUIRE(result.status == status && strstr(result.err, mention) && !*result.out,
            "%s: exit %d, %s%s", words, result.status, result.out, result.err);
}

static const char *reply_to(const char *route, const char *body) {
    return TEXT("%s\n", post(route, body).body);
}

START_TEST(a_route_prints_what_the_server_replies) {
    static const char *const commands[] = {"paths", "paths -", "/v1/paths /dev/stdin",
                                           "paths -o -"};
    start_server("");
    for (size_t i = 0; i < MZ_COUNT(commands); i++)
        ck_assert_str_eq(solved(commands[i], SMALL_MAZE), reply_to("paths", SMALL_MAZE));
    const char *batch = open_square(400, "\"queries\": [{\"op\": \"regions\"}, {\"op\": \"x\"}]");
    ck_assert(!strcmp(solved("batch --workers 3", batch), reply_to("batch", batch)));
    ck_assert_str_eq(solved("flood entry=[0,1] format=runs", MAZE),
                     reply_to("flood", "{\"file\": \"#.##\\n#...\\n####\\n\", \"entry\": [0, 1], "
                                       "\"format\": \"runs\"}"));
    ck_assert_str_eq(solved("regions grid=[[1,2]]", MAZE),
                     reply_to("regions", "{\"grid\": [[1,2]]}"));
}

START_TEST(a_request_is_told_from_a_maze_by_its_own_keys) {
    EXPECT_TEXT(solved("regions", "\xEF\xBB\xBF {\"ignore\": [\"},\\\"\"], \"grid\": [[1]]}"),
                "\"rows\":1");
    EXPECT_TEXT(solved("regions", "{{0, 1, 0}, {1, 1, 0}}"), "\"form\":\"array\"");
    EXPECT_TEXT(solved("regions", "{\"width\": 2, \"height\": 1, \"data\": [0, 1]}"), "\"cols\":2");
    const char *late = TEXT("{\"ignore\": [%s], \"grid\": [[1]]}", repeated("2", ",", 200000));
    EXPECT_TEXT(solved("regions", late), "\"rows\":1");
}

START_TEST(fields_override_a_request) {
    static const char *const requests[] = {"{\"entry\": [1, 1], \"grid\": [[1, 0], [1, 0]]}",
                                           "{\"grid\": [[1, 0], [1, 0]]}\n",
                                           "{\"grid\": [[1, 0], [1, 0]], \"entry\": [1, 1]}"};
    for (size_t i = 0; i < MZ_COUNT(requests); i++)
        EXPECT_TEXT(solved("flood entry=[0,0]", requests[i]), "\"cells\":[[0,0],[1,0]]");
    expect_complaint("entry=[0,0]", "{\"entry\": [1, 1], \"grid\": [[0,]]}", 1, "byte 30");
    expect_complaint("entry=[0,0]", "{\"grid\": [[0]]} 1", 1, "byte 16");
    expect_complaint("entry=[0,0] entry=[0,1]", MAZE, 1, "twice");
}

START_TEST(without_a_route_the_way_is_drawn_and_summed_up) {
    const char *drawing = solved("paths draw=text", MAZE);
    EXPECT_TEXT(drawing, "*");
    const char *printed = solved("", MAZE);
    ck_assert_mem_eq(printed, drawing, strlen(drawing));
    EXPECT_TEXT(printed + strlen(drawing), "3 steps");
    EXPECT_TEXT(solved("-", SMALL_MAZE), "3 steps");
    EXPECT_TEXT(solved("", "{\"file\": \"#.##\\n#...\\n####\", \"draw\": \"png\"}"), "\x89PNG");
}

START_TEST(the_name_of_the_output_picks_what_is_written) {
    static const char *const kinds[][2] = {{"PNG", "\x89PNG"}, {"txt", "*"}, {"json", "\"paths\""}};
    char folder[] = P_tmpdir "/mazed-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(folder));
    for (size_t i = 0; i < MZ_COUNT(kinds); i++) {
        const char *path = TEXT("%s/solved.%s", folder, kinds[i][0]);
        expect_complaint(TEXT("paths entry=[9,9] -o %s", path), MAZE, 1, "outside");
        ck_assert_int_ne(access(path, F_OK), 0);
        ck_assert_str_eq(solved(TEXT("paths -o %s", path), MAZE), "");
        solved(TEXT("-o %s", path), MAZE);
        expect_complaint(TEXT("-o %s entry=[9,9]", path), MAZE, 1, "outside");
        EXPECT_TEXT((char *)owned(read_file(path, NULL)), kinds[i][1]);
        unlink(path);
    }
    expect_complaint(TEXT("-o %s/solved.jpg", folder), MAZE, 2, ".png");
    expect_complaint(TEXT("draw=text -o %s/solved.png", folder), MAZE, 2, "draw");
    expect_complaint(TEXT("-o %s/absent/solved.png", folder), MAZE, 2, "cannot write");
    ck_assert_int_eq(rmdir(folder), 0);
}

START_TEST(refusals_are_told_from_misuse) {
    const outcome refused = run_program("solve paths --max-cells 4", SMALL_MAZE);
    ck_assert_int_eq(refused.status, 1);
    ck_assert_str_eq(text_field(refused.out, "code"), "grid_too_large");
    expect_complaint("--max-cells 4", MAZE, 1, "--max-cells");
    expect_complaint("/dev/zero --max-body 1M", "", 1, "--max-body");
    expect_complaint("", "", 2, "paths/all");
    expect_complaint("maze", "", 2, "paths/all");
    expect_complaint("flod maze.txt", "", 2, "flod is no route");
    expect_complaint("flood - entry=[0, 1]", "", 2, "without spaces");
    expect_complaint("paths /no/such/file", "", 2, "/no/such/file");
    expect_complaint("/", "", 2, "cannot read");
}

Suite *test_suite(void) {
    return SERVER_SUITE("solve", a_route_prints_what_the_server_replies,
                        a_request_is_told_from_a_maze_by_its_own_keys, fields_override_a_request,
                        without_a_route_the_way_is_drawn_and_summed_up,
                        the_name_of_the_output_picks_what_is_written,
                        refusals_are_told_from_misuse);
}

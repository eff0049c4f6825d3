/* The files in tests/mazes, from their bytes to the reply. */
#include "unit/client.h"

#include "support/match.h"

#include <math.h>

enum { MAZE_COUNT = 23 };

static request *begin_with_file(const char *route, const char *name, const char *fields) {
    size_t length;
    char *path = format_text(SOURCE_DIR "/tests/mazes/%s", name);
    char *bytes = read_file(path, &length);
    char *sent = requoted(fields);
    request *asked = client_begin(route);
    request_feed_file(asked, (byte_span){bytes, length / 2});
    client_feed(asked, sent, strlen(sent));
    if (!request_is_over(asked))
        request_feed_file(asked, (byte_span){bytes + length / 2, length - length / 2});
    free(sent);
    free(bytes);
    free(path);
    return asked;
}

static cJSON *ask_file(const char *route, const char *name, const char *fields) {
    char *text = client_finish(begin_with_file(route, name, fields));
    cJSON *reply = cJSON_Parse(text);
    free(text);
    return reply;
}

static cJSON *read_expected(int which) {
    char *text = read_file(SOURCE_DIR "/tests/mazes/expected.json", NULL);
    cJSON *all = cJSON_Parse(text);
    ck_assert_int_eq(cJSON_GetArraySize(all), MAZE_COUNT);
    cJSON *maze = cJSON_DetachItemFromArray(all, which);
    cJSON_Delete(all);
    free(text);
    return maze;
}

static cJSON *ask_about(const char *route, const cJSON *maze) {
    char *fields = cJSON_PrintUnformatted(member(maze, "fields"));
    cJSON *reply = ask_file(route, text_at(maze, "file"), fields);
    free(fields);
    return reply;
}

static bool is_near(const cJSON *cell, const cJSON *other, double distance) {
    return cell &&
           hypot(cell->child->valuedouble - other->child->valuedouble,
                 cell->child->next->valuedouble - other->child->next->valuedouble) <= distance;
}

static void check_reply(const cJSON *maze, const cJSON *reply) {
    const cJSON *paths = member(reply, "paths");
    const double corridor = number_at(maze, "corridor");
    REQUIRE(
        member(maze, "expect")
            ? json_matches(member(maze, "expect"), reply)
            : cJSON_GetArraySize(paths) == 1 &&
                  is_near(member(reply, "entry"), member(maze, "one_path_from_near"), corridor) &&
                  is_near(member(paths->child, "exit"), member(maze, "to_near"), corridor),
        "%s: %.900s", text_at(maze, "file"), cJSON_PrintUnformatted(reply));
}

START_TEST(a_file_is_solved_as_it_stands) {
    cJSON *maze = read_expected(_i);
    cJSON *reply = ask_about("paths", maze);
    check_reply(maze, reply);
    cJSON_Delete(reply);
    cJSON_Delete(maze);
}
END_TEST

START_TEST(what_was_understood_can_be_posted_back) {
    static const char *const needed[] = {"grid", "sides", "hex", "walls"};
    cJSON *maze = read_expected(_i);
    cJSON *understood = ask_about("grid", maze);
    cJSON *again = cJSON_CreateObject();
    for (int i = 0; i < COUNT_OF(needed); i++)
        cJSON_AddItemToObject(again, needed[i],
                              cJSON_DetachItemFromObjectCaseSensitive(understood, needed[i]));
    char *sent = cJSON_PrintUnformatted(again);
    cJSON *reply = ask("paths", "%s", sent);
    check_reply(maze, member(understood, "code") ? understood : reply);
    if (!member(understood, "code")) {
        ck_assert(cJSON_Compare(member(reply, "entry"), member(understood, "entry"), true));
        ck_assert_int_eq(cJSON_GetArraySize(member(understood, "exits")), 1);
    }
    cJSON_Delete(reply);
    cJSON_Delete(again);
    cJSON_Delete(understood);
    cJSON_Delete(maze);
    free(sent);
}
END_TEST

START_TEST(the_reply_says_what_was_skipped) {
    cJSON *titled = ask_file("paths", "titled.csv", "{'keep':true}");
    cJSON *plain = ask_file("paths", "plain.csv", "{'keep':true}");
    ck_assert_int_gt(cJSON_GetArraySize(member(titled, "skipped")), 0);
    ck_assert_ptr_null(member(plain, "skipped"));
    expect(titled, "{'form':'table'}");
    expect(plain, "{'form':'table'}");
}
END_TEST

/* A way round the outside, or one between other ends, would be far shorter. */
START_TEST(a_picture_keeps_its_meaning_under_a_range) {
    static const char *const names[] = {"lines.png", "caption.png", "marks.png"};
    cJSON *usual = ask_file("paths", names[_i], "");
    cJSON *ranged = ask_file("paths", names[_i], "{'open':{'min':128}}");
    ck_assert_int_eq(cJSON_GetArraySize(member(ranged, "paths")), 1);
    const double cost = number_at(member(usual, "paths")->child, "cost");
    ck_assert_double_eq_tol(number_at(member(ranged, "paths")->child, "cost"), cost, cost / 20);
    cJSON_Delete(usual);
    cJSON_Delete(ranged);
}
END_TEST

START_TEST(the_paper_is_no_place_to_start) {
    expect_problem(ask_file("paths", "lines.png", "{'entry':[0,0]}"), "entry_blocked", "/entry",
                   "paper");
    expect(ask_file("flood", "lines.png", "{'entry':[0,0],'format':'none'}"), "{'form':'picture'}");
}
END_TEST

START_TEST(a_file_is_left_to_a_worker) {
    request *asked = begin_with_file("paths", "pixels.png", "");
    request_end_upload(asked);
    request_try_quickly(asked, &caller.pad);
    ck_assert(!request_is_over(asked) && asked->step == TO_DECODE);
    /* Trials that end at every stage, until one is long enough. */
    for (int64_t slice = 1; !request_is_over(asked); slice *= 2)
        request_try_for(asked, &caller.pad, slice);
    char *text = client_finish(asked);
    expect(cJSON_Parse(text), "{'entry':[0,1],'paths':[{'exit':[16,15]}]}");
    free(text);
}
END_TEST

START_TEST(a_file_is_held_to_the_limits) {
    START_WITH(max_body, 300);
    expect(ask_file("paths", "hashes.txt", "{}"), "{'code':'body_too_large'}");
    START_WITH(max_cells, 13 * 29 - 1);
    expect(ask_file("paths", "hashes.txt", "{}"), "{'code':'grid_too_large','pointer':'/file'}");
    START_WITH(max_response, 300);
    expect_problem(ask_file("paths", "hashes.txt", "{'draw':'text'}"), "response_too_large", "",
                   "'draw'");
    expect_problem(ask_file("paths", "hashes.txt", "{'file':'..'}"), "invalid_request", "/file",
                   "twice");
}
END_TEST

START_TEST(each_route_can_be_drawn) {
    static const char *const questions[][3] = {
        {"paths", "'format':'none'", "42 steps from [0, 1] to [12, 19]"},
        {"paths/all", "'axes':'xy'", "42 steps from [1, 0] to [19, 12]"},
        {"paths", "'blocked':[[1,1]]", "No path from [0, 1]"},
        {"flood", "'entry':[0,1]", "169 cells flooded from [0, 1]"},
        {"regions", "'walls':['#']", "1 region"},
        {"distances", "'entry':[0,1],'max_cost':1", "2 cells reached, the farthest [1, 1]"},
        {"grid", "'format':'none'", "13 rows and 29 columns"},
    };
    const char *const *question = questions[_i / 2];
    const bool as_png = _i % 2;
    request *asked =
        begin_with_file(question[0], "hashes.txt",
                        phrase_of("{%s,'draw':'%s'}", question[1], as_png ? "png" : "text").text);
    request_end_upload(asked);
    request_answer(asked, &caller.pad);
    REQUIRE(asked->answered, "%s", asked->problem.detail);
    ck_assert_str_eq(asked->content_type, as_png ? "image/png" : "text/plain; charset=utf-8");
    ck_assert_int_eq(memcmp(asked->reply.bytes, "\x89PNG", 4) == 0, as_png);
    REQUIRE(strstr(asked->summary.text, question[2]), "%s", asked->summary.text);
    request_free(asked);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("saved mazes");
    TCase *group = add_client_group(suite, "saved_mazes");
    tcase_add_loop_test(group, a_file_is_solved_as_it_stands, 0, MAZE_COUNT);
    tcase_add_loop_test(group, what_was_understood_can_be_posted_back, 0, MAZE_COUNT);
    tcase_add_test(group, the_reply_says_what_was_skipped);
    tcase_add_loop_test(group, a_picture_keeps_its_meaning_under_a_range, 0, 3);
    tcase_add_test(group, the_paper_is_no_place_to_start);
    tcase_add_test(group, a_file_is_left_to_a_worker);
    tcase_add_test(group, a_file_is_held_to_the_limits);
    tcase_add_loop_test(group, each_route_can_be_drawn, 0, 14);
    return suite;
}

/* What the queries of a batch share, and how they fail apart. */
#include "unit/client.h"

#define YARD "'grid':['S.~..','.#~#.','..~.E'],"

/* Shared fields, a query's route and own fields, and what a single request needs beside those. */
static const char *const equivalents[][4] = {
    {"'neighbors':8,'axes':'xy'", "flood", "'entry':[1,0]", "'neighbors':8,'axes':'xy'"},
    {"'neighbors':8,'axes':'xy'", "regions", "'neighbors':4", "'axes':'xy'"},
    {"'walls':['#'],'blocked':[[0,3]],'exits':[[0,0]]", "flood", "'entry':[0,4]",
     "'blocked':[[0,3]]"},
    {"'blocked':[[0,3],[1,4]],'corners':'avoid','neighbors':8", "regions", "'min_size':1",
     "'blocked':[[0,3],[1,4]],'neighbors':8"},
    {"'hex':'odd-r'", "regions", "'min_size':1", "'hex':'odd-r'"},
    {"'wrap':'x','diagonal_cost':1.5,'neighbors':8", "flood", "'entry':[1,0]",
     "'wrap':'x','neighbors':8"},
    {"'walls':['#'],'links':[{'from':[0,0],'to':[2,4]}]", "distances", "'entry':[0,0]",
     "'walls':['#'],'links':[{'from':[0,0],'to':[2,4]}]"},
    {"'walls':['#'],'set':[[0,1,'#']]", "distances", "'entry':[0,0]",
     "'walls':['#'],'set':[[0,1,'#']]"},
    {"'walls':['#'],'exits':[[2,4]]", "paths", "'entry':[0,0]", "'walls':['#'],'exits':[[2,4]]"},
    {"'walls':['#'],'exits':[[2,4]]", "paths/all", "'entry':[0,0]",
     "'walls':['#'],'exits':[[2,4]]"},
    {"'walls':['#'],'exits':[[2,4]]", "distances", "'flow':true", "'walls':['#'],'exits':[[2,4]]"},
    {"'walls':['#'],'exits':[[2,4]]", "distances", "'entry':[0,0]", "'walls':['#']"},
    {"'walls':['#'],'exits':[[2,4]]", "paths", "'entry':[0,0],'exits':'border'", "'walls':['#']"},
    {"'open':['.','~'],'exits':{'value':'E'}", "distances", "'flow':true",
     "'open':['.','~'],'exits':{'value':'E'}"},
    {"'walls':['#']", "distances", "'entry':[0,1],'open':['.']", "'keep':false"},
    {"'open':['.']", "distances", "'entry':[0,1],'walls':['#']", "'keep':false"},
    {"'walls':['#'],'costs':{'~':5}", "distances", "'entry':[0,0],'costs':{'.':2}",
     "'walls':['#']"},
    {"'walls':['#','~']", "distances", "'entry':[0,0],'costs':{'~':3}", "'walls':['#']"},
    {"'costs':{'~':3,'.':2}", "distances", "'entry':[0,0],'walls':['~']", "'costs':{'.':2}"},
    {"'walls':['#'],'neighbors':8,'corners':'cut','agent_size':2", "distances",
     "'entry':[0,0],'agent_size':1", "'walls':['#'],'neighbors':8,'corners':'cut'"},
    {"'walls':['#'],'exits':[[4,2]],'blocked':[[2,0]],'axes':'xy'", "paths",
     "'entry':[0,0],'axes':'rc'", "'walls':['#'],'exits':[[2,4]],'blocked':[[0,2]]"},
};

START_TEST(a_query_inherits_what_it_does_not_say) {
    const char *const *row = equivalents[_i];
    cJSON *alone = ask(row[1], "{" YARD "%s,%s}", row[2], row[3]);
    ck_assert_msg(member(alone, "rows"), "%s", text_at(alone, "detail"));
    cJSON_AddStringToObject(alone, "op", row[1]);
    char *result = cJSON_PrintUnformatted(alone);
    expect(ask("batch", "{" YARD "%s,'queries':[{'op':'%s',%s}]}", row[0], row[1], row[2]),
           "{'rows':3,'cols':5,'results':[%s]}", result);
    free(result);
    cJSON_Delete(alone);
}
END_TEST

START_TEST(blocked_cells_add_up_and_do_not_linger) {
    expect(ask("batch", "{'grid':'.......','blocked':[[0,1]],'queries':["
                        "{'op':'distances','entry':[0,3],'blocked':[[0,5],[0,1]]},"
                        "{'op':'distances','entry':[0,3]},{'op':'distances','entry':[0,1]}]}"),
           "{'results':[{'reached':3},{'reached':5},{'reached':7}]}");
}
END_TEST

START_TEST(a_query_changes_cells_for_itself_alone) {
    expect(ask("batch", "{'grid':'.......','walls':['#'],'set':[[0,0,'#']],'queries':["
                        "{'op':'distances','entry':[0,3]},"
                        "{'op':'distances','entry':[0,3],'set':[[0,5,'#']]},"
                        "{'op':'flood','entry':[0,3],'set':[[0,0,'.']]},"
                        "{'op':'flood','entry':[0,3],'set':[[9,9,'.']]},"
                        "{'op':'distances','entry':[0,3]}]}"),
           "{'results':[{'reached':6},{'reached':4},{'size':7},{'error':{'code':'out_of_bounds'}},{"
           "'reached':6}]}");
}
END_TEST

/* A marker opens its value for one query alone. */
START_TEST(markers_do_not_leak_between_queries) {
    expect(ask("batch", "{'grid':'.E.','open':['.'],'queries':["
                        "{'op':'paths','entry':[0,0],'exits':{'value':'E'}},"
                        "{'op':'paths','entry':[0,0],'exits':[[0,1]]}]}"),
           "{'results':[{'paths':[{'steps':1}]},{'unreachable':[{'reason':'wall'}]}]}");
}
END_TEST

/* A query, the `op` of its result, the code and the pointer. */
static const char *const bad_queries[][4] = {
    {"7", "null", "invalid_request", "/queries/1"},
    {"{}", "null", "invalid_request", "/queries/1/op"},
    {"{'op':'batch','queries':[]}", "null", "invalid_request", "/queries/1/op"},
    {"{'op':'flood'}", "'flood'", "invalid_request", "/queries/1/entry"},
    {"{'op':'regions','grid':[[0]]}", "'regions'", "invalid_request", "/queries/1/grid"},
    {"{'op':'regions','keep':true}", "'regions'", "invalid_request", "/queries/1/keep"},
    {"{'op':'flood','entry':[9,9]}", "'flood'", "out_of_bounds", "/queries/1/entry"},
    {"{'op':'paths','entry':[1,1]}", "'paths'", "entry_blocked", "/queries/1/entry"},
    {"{'op':'paths/all','entry':[0,0],'max_paths':1e6}", "'paths/all'", "too_many_paths",
     "/queries/1/max_paths"},
    {"{'op':'distances','entry':[0,0],'costs':{'~':-1}}", "'distances'", "invalid_request",
     "/queries/1/costs/~0"},
};

#define GOOD_QUERY "{'op':'paths','entry':[0,0],'exits':[[2,4]]}"
#define GOOD_RESULT "{'op':'paths','paths':[{'steps':6}]}"

START_TEST(a_bad_query_fails_alone) {
    const char *const *bad = bad_queries[_i];
    expect(ask("batch", "{" YARD "'walls':['#'],'queries':[" GOOD_QUERY ",%s," GOOD_QUERY "]}",
               bad[0]),
           "{'results':[" GOOD_RESULT
           ",{'op':%s,'error':{'status':422,'code':'%s','pointer':'%s'}}," GOOD_RESULT "]}",
           bad[1], bad[2], bad[3]);
}
END_TEST

START_TEST(a_bad_shared_field_is_pointed_at) {
    expect_problem(ask("batch", "{" YARD "'neighbors':5,'queries':[]}"), "invalid_request",
                   "/neighbors", "4 or 8");
    expect_problem(ask("batch", "{" YARD "'exits':[[9,9]],'queries':[]}"), "out_of_bounds",
                   "/exits/0", "outside");
    expect(ask("batch", "{" YARD "'open':7,'queries':[" GOOD_QUERY ",{'op':'regions'}]}"),
           "{'results':[{'error':{'pointer':'/open'}},{'truncated':false}]}");
}
END_TEST

START_TEST(queries_are_counted) {
    START_WITH(max_queries, 2);
    expect(ask("batch", "{" YARD "'queries':[]}"), "{'results':[]}");
    expect(ask("batch", "{" YARD "'queries':[{},{}]}"), "{'results':[{},{}]}");
    expect_problem(ask("batch", "{" YARD "'queries':[{},{},{}]}"), "too_many_queries", "/queries",
                   "--max-queries");
}
END_TEST

/* Returns how many results come before the first error, after which all must have this code. */
static int count_finished(cJSON *reply, int queries, const char *code) {
    ck_assert_int_eq(cJSON_GetArraySize(member(reply, "results")), queries);
    const cJSON *result = member(reply, "results")->child;
    int finished = 0;
    for (; result && member(result, "rows"); result = result->next)
        finished++;
    for (; result; result = result->next)
        REQUIRE(strcmp(text_at(member(result, "error"), "code"), code) == 0 &&
                    cJSON_IsString(member(result, "op")),
                "%.900s", cJSON_PrintUnformatted(result));
    cJSON_Delete(reply);
    return finished;
}

static char stripes(int row, int col) {
    return row % 2 && col % 7 ? '#' : '.';
}

#define MATRIX_QUERY "{'op':'distances','entry':[0,0]}"

START_TEST(results_within_max_response_stay) {
    char *grid = text_rows(20, 20, stripes);
    char *queries = repeated(MATRIX_QUERY ",", 9);
    int before = 0;
    for (size_t most = 4000; most < 20000; most += 500) {
        START_WITH(max_response, most);
        const int finished = count_finished(
            ask("batch", "{'grid':%s,'queries':[%s" MATRIX_QUERY "]}", grid, queries), 10,
            "response_too_large");
        ck_assert(finished >= MZ_MAX(before, 1) && (most > 10000 || finished < 10));
        before = finished;
    }
    ck_assert_int_eq(before, 10);
    free(queries);
    free(grid);
}
END_TEST

/* From a limit that not even the errors fit, to one that all results do. */
START_TEST(a_reply_never_passes_max_response) {
    char *grid = text_rows(12, 12, stripes);
    char *queries = repeated(
        ",{'op':'distances','entry':[0,0]},{},{'op':'paths/all','entry':[0,0],'max_paths':5}", 4);
    char *fields = format_text("{'grid':%s,'queries':[%s]}", grid, queries + 1);
    char *sent = requoted(fields);
    char *whole = client_post("batch", sent);
    int refusals = 0;
    for (size_t most = 100; most < strlen(whole) + 300; most += 7) {
        START_WITH(max_response, most);
        char *reply = client_post("batch", sent);
        const bool is_refused = !strstr(reply, "\"results\"");
        REQUIRE(is_refused ? most < 3500 && strstr(reply, "response_too_large")
                           : strlen(reply) <= most,
                "under %zu come %zu bytes: %.300s", most, strlen(reply), reply);
        REQUIRE(most <= strlen(whole) || strcmp(reply, whole) == 0, "%zu bytes are not used", most);
        refusals += is_refused;
        free(reply);
    }
    ck_assert_int_gt(refusals, 0);
    free(whole);
    free(sent);
    free(fields);
    free(queries);
    free(grid);
}
END_TEST

/* No machine measures ten thousand such grids within the limit. */
START_TEST(the_time_limit_holds_for_the_whole_batch) {
    char *grid = text_rows(1000, 1000, stripes);
    char *queries = repeated(",{'op':'distances','entry':[0,0],'format':'none'}", 10000);
    cJSON *reply =
        ask("batch", "{'grid':%s,'time_limit_ms':200,'queries':[%s]}", grid, queries + 1);
    if (member(reply, "code")) /* on a machine so busy that the time passed before any query */
        expect_problem(reply, "time_limit", "", "200 ms");
    else
        ck_assert_int_lt(count_finished(reply, 10000, "time_limit"), 10000);
    free(queries);
    free(grid);
}
END_TEST

START_TEST(all_paths_fill_the_room_that_is_left) {
    START_WITH(max_response, 20000);
    char *others = repeated("{'op':'paths','entry':[0,0],'exits':[[5,5]]},", 5);
    cJSON *reply = ask("batch",
                       "{'grid':['......','......','......','......','......','......'],'queries':["
                       "%s{'op':'paths/all','entry':[0,0],'exits':[[5,5]],'max_paths':10000}]}",
                       others);
    ck_assert_str_eq(cJSON_GetStringValue(
                         member(cJSON_GetArrayItem(member(reply, "results"), 5), "truncated_by")),
                     "max_response");
    cJSON_Delete(reply);
    free(others);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("batches");
    TCase *group = add_client_group(suite, "batches");
    tcase_add_loop_test(group, a_query_inherits_what_it_does_not_say, 0, COUNT_OF(equivalents));
    tcase_add_test(group, blocked_cells_add_up_and_do_not_linger);
    tcase_add_test(group, a_query_changes_cells_for_itself_alone);
    tcase_add_test(group, markers_do_not_leak_between_queries);
    tcase_add_loop_test(group, a_bad_query_fails_alone, 0, COUNT_OF(bad_queries));
    tcase_add_test(group, a_bad_shared_field_is_pointed_at);
    tcase_add_test(group, queries_are_counted);
    tcase_add_test(group, results_within_max_response_stay);
    tcase_add_test(group, a_reply_never_passes_max_response);
    tcase_add_test(group, the_time_limit_holds_for_the_whole_batch);
    tcase_add_test(group, all_paths_fill_the_room_that_is_left);
    return suite;
}

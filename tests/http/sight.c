/* What an operator sees: the log and the metrics. */
#include "http/support/client.h"

/* The line for a reply, or NULL. Every line must be JSON. */
static const char *log_line_of(reply answer) {
    const char *found = NULL;
    char *rest = owned(strdup(server_log()));
    for (const char *line; *(line = strsep(&rest, "\n"));) {
        ck_assert(*text_field(line, "time") && *text_field(line, "level"));
        if (strcmp(text_field(line, "request_id"), header_of(answer, "X-Request-Id")) == 0)
            found = line;
    }
    return found;
}

START_TEST(log_lines_have_the_request_id_and_no_grid) {
    start_server("--log-level info");
    const reply answered = post("regions", "{\"grid\": [[\"treasure\"]]}");
    const reply refused = post("paths", "{\"grid\": [[\"treasure\", 0]], \"entry\": [0, 1]}");
    EXPECT_TEXT(answered.body, "treasure");
    expect_problem(refused, 422, "unknown_value", "treasure");
    get("/treasure");
    ck_assert_str_eq(text_field(log_line_of(answered), "route"), "/v1/regions");
    ck_assert(number_field(log_line_of(answered), "bytes_out") == (double)strlen(answered.body));
    ck_assert_str_eq(text_field(log_line_of(refused), "code"), "unknown_value");
    ck_assert_ptr_null(strstr(server_log(), "treasure"));
}

static const char *logged_trace(const char *parent) {
    const reply answer = post_with("paths", TEXT("traceparent: %s\r\n", parent), plain("{}"));
    return text_field(log_line_of(answer), "trace_id");
}

START_TEST(a_well_formed_trace_id_is_logged) {
#define TRACE "00112233445566778899aabbccddeeff"
    start_server("");
    ck_assert_str_eq(logged_trace("00-" TRACE "-0123456789abcdef-01"), TRACE);
    ck_assert_str_eq(logged_trace("00-" TRACE "\"-0123456789abcdef-01"), "");
    ck_assert_str_eq(logged_trace("00-00000000000000000000000000000000-0123456789abcdef-01"), "");
    ck_assert_str_eq(logged_trace("00-0011"), "");
}

START_TEST(the_level_picks_the_lines) {
    start_server("");
    ck_assert_ptr_null(log_line_of(post("paths", SMALL_MAZE)));
    ck_assert_ptr_nonnull(log_line_of(post("paths", "{}")));
    start_server("--log-level error");
    ck_assert_ptr_null(log_line_of(post("paths", "{}")));
}

START_TEST(metrics_count_requests) {
    start_server("--workers 3");
    for (int i = 0; i < 3; i++)
        post("paths", SMALL_MAZE);
    post("paths", "{");
    get("/absent");
    ck_assert(metric("requests_total{route=\"/v1/paths\",code=\"200\"}") == 3);
    ck_assert(metric("requests_total{route=\"/v1/paths\",code=\"400\"}") == 1);
    ck_assert(metric("requests_total{route=\"/v1/flood\",code=\"200\"}") == 0);
    ck_assert(metric("requests_total{route=\"other\",code=\"404\"}") == 1);
    ck_assert(metric("request_duration_seconds_count{route=\"/v1/paths\"}") == 4);
    ck_assert(metric("request_duration_seconds_bucket{route=\"/v1/paths\",le=\"+Inf\"}") == 4);
    ck_assert(metric("request_duration_seconds_sum{route=\"/v1/paths\"}") > 0);
    ck_assert(metric("workers") == 3);
}

START_TEST(metrics_follow_the_cache) {
    start_server("");
    const char *id =
        text_field(post("regions", open_square(100, "\"keep\": true")).body, "grid_id");
    for (int i = 0; i < 2; i++)
        expect_answer(post("regions", TEXT("{\"grid_id\": \"%s\"}", id)), "{\"rows\": 100}");
    post("regions", "{\"grid_id\": \"0\"}");
    ck_assert(metric("kept_grids") == 1 && metric("kept_bytes") >= 100 * 100);
    ck_assert(metric("kept_hits_total") == 2 && metric("kept_misses_total") == 1);
    ck_assert(metric("memory_bytes") >= metric("kept_bytes"));
}

Suite *test_suite(void) {
    return SERVER_SUITE("sight", log_lines_have_the_request_id_and_no_grid,
                        a_well_formed_trace_id_is_logged, the_level_picks_the_lines,
                        metrics_count_requests, metrics_follow_the_cache);
}

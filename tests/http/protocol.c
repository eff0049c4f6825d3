/* The routes, and the ways in which HTTP can carry a request. */
#include "http/support/client.h"
#include "support/match.h"

#include <glob.h>
#include <regex.h>
#include <unistd.h>

static void check_case(int socket, const cJSON *item) {
    const cJSON *status = cJSON_GetObjectItem(item, "status");
    const cJSON *given = cJSON_GetObjectItem(item, "request");
    send_post(socket, cJSON_GetStringValue(cJSON_GetObjectItem(item, "op")), "",
              plain(cJSON_IsString(given) ? given->valuestring : owned(cJSON_Print(given))));
    const reply answer = read_reply(socket);
    REQUIRE(answer.status == (status ? status->valueint : 200) &&
                json_matches(cJSON_GetObjectItem(item, "expect"), parsed(answer.body)),
            "%s: got %d %.1000s", cJSON_GetStringValue(cJSON_GetObjectItem(item, "name")),
            answer.status, answer.body);
}

START_TEST(every_case_is_answered_on_one_connection) {
    start_server("");
    const int socket = connect_to_server();
    glob_t files;
    ck_assert_int_eq(glob(SOURCE_DIR "/tests/cases/*.json", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const cJSON *cases = parsed(owned(read_file(files.gl_pathv[i], NULL)));
        ck_assert_int_gt(cJSON_GetArraySize(cases), 0);
        for (const cJSON *item = cases->child; item; item = item->next)
            check_case(socket, item);
    }
    globfree(&files);
}

START_TEST(pages_are_served_with_their_types) {
    static const char *const pages[][2] = {
        {"/healthz", "application/json"},      {"/readyz?probe=1", "application/json"},
        {"/v1/limits", "application/json"},    {"/metrics", "text/plain"},
        {"/openapi.yaml", "application/yaml"}, {"/", "text/html"}};
    start_server("");
    for (size_t i = 0; i < MZ_COUNT(pages); i++) {
        const reply page = get(pages[i][0]);
        ck_assert_int_eq(page.status, 200);
        EXPECT_TEXT(header_of(page, "Content-Type"), pages[i][1]);
    }
    ck_assert(
        !strcmp(get("/openapi.yaml").body, owned(read_file(SOURCE_DIR "/openapi.yaml", NULL))));
    EXPECT_TEXT(header_of(get("/"), "Content-Security-Policy"), "default-src 'none'");
}

START_TEST(wrong_routes_and_methods_are_explained) {
    start_server("");
    expect_problem(post("path", SMALL_MAZE), 404, "not_found", "/v1/paths");
    expect_problem(get("/web/../openapi.yaml"), 404, "not_found", "no route");
    expect_problem(get("/\xff\""), 404, "not_found", "no route");
    ck_assert_ptr_null(strchr(get("/\xff").body, '\xff'));
    const reply fetched = get("/v1/paths");
    expect_problem(fetched, 405, "method_not_allowed", "POST");
    ck_assert_str_eq(header_of(fetched, "Allow"), "POST, OPTIONS");
    const reply posted = post("limits", "{}");
    expect_problem(posted, 405, "method_not_allowed", "GET");
    ck_assert_str_eq(header_of(posted, "Allow"), "GET, HEAD, OPTIONS");
    expect_problem(ask_raw(request_head("DELETE", "/v1/flood", "")), 405, "method_not_allowed", "");
}

START_TEST(the_target_may_be_a_whole_url) {
    start_server("MAZED_API_KEY=secret");
    expect_answer(get("http://mazed.test/healthz?a=/b"), "{\"status\": \"ok\"}");
    EXPECT_TEXT(header_of(get("HTTP://mazed.test:80"), "Content-Type"), "text/html");
    ck_assert_int_eq(get("https://mazed.test/v1/limits").status, 401);
}

START_TEST(broken_bodies_are_explained) {
    start_server("");
    expect_problem(ask_raw(request_head("POST", "/v1/paths", "")), 400, "invalid_json", "empty");
    expect_problem(post("paths", "{\"grid\": [[0,]]}"), 400, "invalid_json", "byte 13");
    expect_problem(post_with("paths", GZIP, plain(SMALL_MAZE)), 400, "invalid_encoding", "gzip");
    for (byte_span cut = gzipped(SMALL_MAZE); --cut.length > 0;)
        expect_problem(post_with("paths", GZIP, cut), 400, "invalid_encoding", "cut short");
    const reply unsupported = post_with("paths", "Content-Encoding: br\r\n", plain(SMALL_MAZE));
    expect_problem(unsupported, 415, "unsupported_encoding", "br");
    ck_assert_str_eq(header_of(unsupported, "Accept-Encoding"), "gzip");
}

START_TEST(any_content_type_is_json) {
    start_server("");
    expect_answer(post_with("paths", "Content-Type: application/x-www-form-urlencoded\r\n",
                            plain(SMALL_MAZE)),
                  SMALL_MAZE_SOLVED);
}

static const char *id_for(const char *given) {
    return header_of(ask_raw(request_head("GET", "/healthz", TEXT("X-Request-Id: %s\r\n", given))),
                     "X-Request-Id");
}

START_TEST(request_ids_are_unique_or_the_callers) {
    start_server("");
    const char *first = header_of(post("paths", SMALL_MAZE), "X-Request-Id");
    const char *second = header_of(get("/absent"), "X-Request-Id");
    ck_assert(*first && *second);
    ck_assert_str_ne(first, second);
    ck_assert_str_eq(id_for("order-17"), "order-17");
    ck_assert_uint_eq(strlen(id_for("a\"b")), strlen(first));
    ck_assert_uint_eq(strlen(id_for(repeated("a", "", 129))), strlen(first));
}

START_TEST(server_timing_has_four_phases) {
#define DURATION ";dur=[0-9]+\\.[0-9]{3}"
    regex_t form;
    regcomp(&form, "^decode" DURATION ", queue" DURATION ", solve" DURATION ", encode" DURATION "$",
            REG_EXTENDED);
    start_server("");
    const char *large = header_of(post("flood", flood_of(1000)), "Server-Timing");
    ck_assert_int_eq(regexec(&form, large, 0, NULL, 0), 0);
    ck_assert(!strstr(large, "decode;dur=0.000") && !strstr(large, "solve;dur=0.000"));
    ck_assert_int_eq(regexec(&form, header_of(get("/absent"), "Server-Timing"), 0, NULL, 0), 0);
    regfree(&form);
}

START_TEST(pipelined_requests_are_answered_in_order) {
    start_server("");
    const char *large = flood_of(300);
    const char *round = TEXT("%s%s%s%s%s", post_head("flood", "", strlen(large)), large,
                             post_head("paths", "", strlen(SMALL_MAZE)), SMALL_MAZE,
                             request_head("GET", "/absent", ""));
    const int socket = connect_to_server();
    send_text(socket, repeated(round, "", 3));
    for (int i = 0; i < 3; i++) {
        expect_answer(read_reply(socket), flooded(300));
        expect_answer(read_reply(socket), SMALL_MAZE_SOLVED);
        ck_assert_int_eq(read_reply(socket).status, 404);
    }
}

START_TEST(chunks_may_be_cut_anywhere) {
    start_server("");
    const int socket = connect_to_server();
    for (size_t piece = 1; piece <= strlen(SMALL_MAZE); piece++) {
        send_chunked(socket, "paths", "", plain(SMALL_MAZE), piece);
        expect_answer(read_reply(socket), SMALL_MAZE_SOLVED);
        send_chunked(socket, "paths", GZIP, gzipped(SMALL_MAZE), piece);
        expect_answer(read_reply(socket), SMALL_MAZE_SOLVED);
    }
}

/* A few hundred bytes of it inflate to more than a network thread takes on at once. */
START_TEST(dense_gzip_goes_to_the_pool_in_mid_upload) {
    static const size_t pieces[] = {100, 400, 500, 1000, 5000, 1 << 20};
    start_server("");
    const byte_span body = gzipped(flood_of(3000));
    const int socket = connect_to_server();
    send_post(socket, "flood", GZIP, body);
    expect_answer(read_reply(socket), flooded(3000));
    for (size_t i = 0; i < MZ_COUNT(pieces); i++) {
        send_chunked(socket, "flood", GZIP, body, pieces[i]);
        expect_answer(read_reply(socket), flooded(3000));
    }
}

START_TEST(expect_gets_the_go_ahead) {
    start_server("");
    const int socket = connect_to_server();
    send_text(socket, post_head("paths", "Expect: 100-continue\r\n", strlen(SMALL_MAZE)));
    ck_assert_int_eq(read_head(socket).status, 100);
    send_text(socket, SMALL_MAZE);
    expect_answer(read_reply(socket), SMALL_MAZE_SOLVED);
}

START_TEST(old_and_closing_clients_are_closed_after_the_reply) {
    const char *requests[] = {"GET /healthz HTTP/1.0\r\n\r\n",
                              request_head("GET", "/healthz", "Connection: close\r\n")};
    start_server("");
    for (size_t i = 0; i < MZ_COUNT(requests); i++) {
        const int socket = connect_to_server();
        send_text(socket, requests[i]);
        expect_answer(read_reply(socket), "{\"status\": \"ok\"}");
        ck_assert_uint_eq(read_to_end(socket), 0);
    }
}

Suite *test_suite(void) {
    return SERVER_SUITE("protocol", every_case_is_answered_on_one_connection,
                        pages_are_served_with_their_types, wrong_routes_and_methods_are_explained,
                        broken_bodies_are_explained, the_target_may_be_a_whole_url,
                        any_content_type_is_json, request_ids_are_unique_or_the_callers,
                        server_timing_has_four_phases, pipelined_requests_are_answered_in_order,
                        chunks_may_be_cut_anywhere, dense_gzip_goes_to_the_pool_in_mid_upload,
                        expect_gets_the_go_ahead,
                        old_and_closing_clients_are_closed_after_the_reply);
}

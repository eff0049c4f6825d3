/* The origin rule, CORS and the API key. */
#include "http/support/client.h"

#define KEY "correct-horse"

static reply post_from(const char *origin, const char *body) {
    return post_with("paths", TEXT("Origin: %s\r\n", origin), plain(body));
}

static void expect_served(const char *origin) {
    const reply answer = post_from(origin, SMALL_MAZE);
    expect_answer(answer, SMALL_MAZE_SOLVED);
    ck_assert_str_eq(header_of(answer, "Access-Control-Allow-Origin"), origin);
    ck_assert_str_eq(header_of(answer, "Vary"), "Origin");
    EXPECT_TEXT(header_of(answer, "Access-Control-Expose-Headers"), "Server-Timing");
}

/* The body is broken, so any decoding would show. */
static void expect_turned_away(const char *origin) {
    const reply answer = post_from(origin, "}");
    expect_problem(answer, 403, "origin_not_allowed", "--cors-origin");
    ck_assert_str_eq(header_of(answer, "Access-Control-Allow-Origin"), "");
}

START_TEST(only_local_pages_are_served_by_default) {
    static const char *const local[] = {"http://localhost", "https://localhost:5173",
                                        "http://127.0.0.1:3000", "http://[::1]:80",
                                        "http://game.localhost"};
    static const char *const foreign[] = {"https://game.test",     "http://localhost.game.test",
                                          "http://127.0.0.1.test", "http://localhost:80@game.test",
                                          "http://notlocalhost",   "null",
                                          "http://mazed.test"};
    start_server("");
    for (size_t i = 0; i < MZ_COUNT(local); i++)
        expect_served(local[i]);
    for (size_t i = 0; i < MZ_COUNT(foreign); i++)
        expect_turned_away(foreign[i]);
}

START_TEST(its_own_origin_is_served_beyond_loopback) {
    start_server("--host 0.0.0.0 --drain-ms 0");
    expect_served("https://mazed.test");
    expect_turned_away("https://mazed.test:81");
}

START_TEST(the_flag_adds_origins) {
    start_server("--cors-origin https://a.test,https://b.test/ --cors-origin https://c.test");
    expect_served("https://a.test");
    expect_served("https://b.test");
    expect_served("https://c.test");
    expect_turned_away("http://a.test");
    start_server("MAZED_CORS_ORIGIN=*");
    expect_served("https://any.test");
}

static reply preflight(const char *origin, const char *path) {
    return ask_raw(request_head(
        "OPTIONS", path, TEXT("Origin: %s\r\nAccess-Control-Request-Method: POST\r\n", origin)));
}

START_TEST(a_page_can_preflight_and_read_refusals_without_the_key) {
    start_server("MAZED_API_KEY=" KEY);
    const reply allowed = preflight("http://localhost:3000", "/v1/paths");
    ck_assert_int_eq(allowed.status, 204);
    ck_assert_str_eq(header_of(allowed, "Access-Control-Allow-Origin"), "http://localhost:3000");
    EXPECT_TEXT(header_of(allowed, "Access-Control-Allow-Methods"), "POST");
    EXPECT_TEXT(header_of(allowed, "Access-Control-Allow-Headers"), "Authorization");
    ck_assert_int_eq(preflight("https://game.test", "/v1/paths").status, 403);
    const reply refused = post_from("http://localhost", SMALL_MAZE);
    ck_assert_int_eq(refused.status, 401);
    ck_assert_str_eq(header_of(refused, "Access-Control-Allow-Origin"), "http://localhost");
}

START_TEST(a_page_can_read_that_it_mistyped_a_route) {
    start_server("");
    ck_assert_int_eq(preflight("http://localhost", "/v1/path").status, 204);
    const reply refused = post_with("path", "Origin: http://localhost\r\n", plain(SMALL_MAZE));
    expect_problem(refused, 404, "not_found", "/v1/paths");
    ck_assert_str_eq(header_of(refused, "Access-Control-Allow-Origin"), "http://localhost");
}

START_TEST(the_key_guards_the_api_and_is_never_shown) {
    static const char *const wrong[] = {"Bearer correct-hors", ("Bearer " KEY "s"), ("Basic " KEY),
                                        KEY, "Bearer"};
    start_server("MAZED_API_KEY=" KEY " --log-level info");
    for (size_t i = 0; i < MZ_COUNT(wrong); i++) {
        const reply answer =
            post_with("paths", TEXT("Authorization: %s\r\n", wrong[i]), plain("}"));
        expect_problem(answer, 401, "unauthorized", "Bearer");
        ck_assert_str_eq(header_of(answer, "WWW-Authenticate"), "Bearer");
        ck_assert_ptr_null(strstr(answer.body, "correct"));
    }
    expect_answer(post_with("paths", "authorization: bearer " KEY "\r\n", plain(SMALL_MAZE)),
                  SMALL_MAZE_SOLVED);
    ck_assert_int_eq(get("/v1/limits?key=" KEY).status, 401);
    ck_assert_int_eq(get("/%761/limits").status, 404);
    ck_assert(get("/healthz").status == 200 && get("/").status == 200);
    ck_assert_ptr_null(strstr(get("/metrics").body, "correct"));
    EXPECT_TEXT(server_log(), "unauthorized");
    ck_assert_ptr_null(strstr(server_log(), "correct"));
}

Suite *test_suite(void) {
    return SERVER_SUITE(
        "access", only_local_pages_are_served_by_default, its_own_origin_is_served_beyond_loopback,
        the_flag_adds_origins, a_page_can_preflight_and_read_refusals_without_the_key,
        a_page_can_read_that_it_mistyped_a_route, the_key_guards_the_api_and_is_never_shown);
}

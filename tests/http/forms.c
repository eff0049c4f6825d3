/* multipart/form-data, as libraries and people write it. */
#include "http/support/client.h"
#include "support/random.h"

#include <stdlib.h>
#include <unistd.h>

#define MAZE "#.##\r\n#...\r\n####\r\n"
#define MAZE_SOLVED "{\"form\": \"characters\", \"paths\": [{\"exit\": [1, 3], \"steps\": 3}]}"
#define MAZE_PART FORM_PART("file", MAZE)
#define MAZE_FORM FORM_PART("entry", "[0, 1]") MAZE_PART FORM_PART("format", "moves") FORM_END

static reply post_form(const char *route, const char *body) {
    return post_with(route, FORM, plain(body));
}

START_TEST(a_part_is_json_if_it_parses_and_else_a_string) {
    static const char *const values[][2] = {
        {"7", "7"},
        {"\"7\"", "\"7\""},
        {" true\r\n", "true"},
        {"07", "\"07\""},
        {"a \"b\" \\", "\"a \\\"b\\\" \\\\\""},
        {"[1", "\"[1\""},
        {"1],\"x\":[2", "\"1],\\\"x\\\":[2\""},
    };
    start_server("");
    for (size_t i = 0; i < MZ_COUNT(values); i++) {
        const reply expected = post("regions", TEXT("{\"grid\": %s}", values[i][1]));
        const reply answer =
            post_form("regions", TEXT(FORM_PART("grid", "%s") FORM_END, values[i][0]));
        ck_assert_str_eq(answer.body, expected.body);
    }
    expect_problem(post_form("paths", MAZE_PART FORM_PART("enty", "[0, 1]") FORM_END), 422,
                   "invalid_request", "enty");
}

START_TEST(a_form_may_be_cut_anywhere_and_compressed) {
    start_server("");
    const reply whole = post_form("paths", MAZE_FORM);
    expect_answer(whole, MAZE_SOLVED);
    const int socket = connect_to_server();
    for (size_t piece = 1; piece <= strlen(MAZE_FORM); piece++) {
        send_chunked(socket, "paths", FORM, plain(MAZE_FORM), piece);
        ck_assert_str_eq(read_reply(socket).body, whole.body);
        send_chunked(socket, "paths", FORM GZIP, gzipped(MAZE_FORM), piece);
        ck_assert_str_eq(read_reply(socket).body, whole.body);
    }
}

START_TEST(a_large_file_comes_plain_or_as_dense_gzip) {
    start_server("");
    const char *form = flood_form(2000);
    expect_answer(post_form("flood", form), flooded(2000));
    expect_answer(post_with("flood", FORM GZIP, gzipped(form)), flooded(2000));
}

START_TEST(the_ways_of_writing_a_form_are_alike) {
    static const char *const types[] = {"multipart/form-data; boundary=\"" BOUNDARY "\"",
                                        "multipart/form-data; boundary=" BOUNDARY "; charset=UTF-8",
                                        "multipart/form-data; charset=utf-8; boundary=\"" BOUNDARY
                                        "\"; a=b",
                                        ("Multipart/Form-Data;Boundary=" BOUNDARY)};
    static const char *const bodies[] = {
        "\r\n" MAZE_FORM, "A preamble - to be ignored.\r\n" MAZE_FORM, MAZE_FORM "\r\nAn epilogue.",
        MAZE_PART "--" BOUNDARY "--",
        "--" BOUNDARY "\r\ncontent-disposition: form-data; filename=\"a.png\"; name=\"file\"\r\n"
        "Content-Type: image/png\r\nContent-Transfer-Encoding: binary\r\n\r\n" MAZE
        "\r\n" FORM_END};
    start_server("");
    for (size_t i = 0; i < MZ_COUNT(types); i++)
        expect_answer(post_with("paths", TEXT("Content-Type: %s\r\n", types[i]), plain(MAZE_FORM)),
                      MAZE_SOLVED);
    for (size_t i = 0; i < MZ_COUNT(bodies); i++)
        expect_answer(post_form("paths", bodies[i]), MAZE_SOLVED);
}

START_TEST(a_name_may_stand_without_quotes) {
    static const char form[] =
        "--" BOUNDARY "\r\nContent-Type: text/plain; charset=utf-8\r\n"
        "Content-Disposition: form-data; name=form\r\n\r\ncharacters\r\n"
        "--" BOUNDARY "\r\nContent-Disposition: form-data; name=file; filename=\"my name=a.txt\"; "
        "filename*=utf-8''a.txt\r\n\r\n. name=.\r\n" FORM_END;
    start_server("");
    const int socket = connect_to_server();
    for (size_t piece = 1; piece <= strlen(form); piece++) {
        send_chunked(socket, "grid", FORM, plain(form), piece);
        expect_answer(read_reply(socket), "{\"grid\": [\". name=.\"]}");
    }
}

START_TEST(json_is_json_whatever_its_label) {
    start_server("");
    expect_answer(post_form("paths", SMALL_MAZE), SMALL_MAZE_SOLVED);
    expect_answer(post_form("paths", "\xEF\xBB\xBF" SMALL_MAZE), SMALL_MAZE_SOLVED);
    expect_answer(post_with("paths", FORM GZIP, gzipped(SMALL_MAZE)), SMALL_MAZE_SOLVED);
    const int socket = connect_to_server();
    send_chunked(socket, "paths", "Content-Type: multipart/form-data\r\n", plain(" \n" SMALL_MAZE),
                 1);
    expect_answer(read_reply(socket), SMALL_MAZE_SOLVED);
}

START_TEST(broken_forms_are_explained) {
    static const char *const boundaries[] = {"",
                                             "; boundary=",
                                             "; boundary=\"",
                                             "; boundary=\"\"",
                                             ("; boundary=\"" BOUNDARY),
                                             "; boundary=other"};
    static const char *const bodies[][2] = {
        {MAZE_PART, "cut short"},
        {"--" BOUNDARY "\r\n\r\n1\r\n" FORM_END, "name"},
        {"--" BOUNDARY "\r\nContent-Disposition: form-data; name=\"file\"\r\n" FORM_END,
         "blank line"},
        {MAZE_PART "--" BOUNDARY "x\r\n" FORM_END, "broken"},
        {"--" BOUNDARY "\r\nContent-Disposition: form-data; name=\"file\"\r\n"
         "Content-Transfer-Encoding: base64\r\n\r\nIy4j\r\n" FORM_END,
         "Content-Transfer-Encoding"}};
    start_server("");
    for (size_t i = 0; i < MZ_COUNT(boundaries); i++)
        expect_problem(post_with("paths",
                                 TEXT("Content-Type: multipart/form-data%s\r\n", boundaries[i]),
                                 plain(MAZE_FORM)),
                       400, "invalid_http", "boundary");
    for (size_t i = 0; i < MZ_COUNT(bodies); i++)
        expect_problem(post_form("paths", bodies[i][0]), 400, "invalid_http", bodies[i][1]);
    expect_problem(post_form("paths", repeated("-", "", MIB)), 400, "invalid_http", "boundary");
    expect_problem(post_form("paths", FORM_END), 422, "invalid_request", "grid");
    expect_problem(post_form("paths", FORM_PART("file", "") FORM_END), 422, "invalid_grid",
                   "empty");
}

START_TEST(a_truncated_form_is_never_solved_and_a_damaged_one_costs_nothing) {
    start_server("");
    const int socket = connect_to_server();
    for (size_t length = 0; length < strlen(MAZE_FORM) - strlen("\r\n"); length++) {
        send_post(socket, "paths", FORM, (byte_span){MAZE_FORM, length});
        REQUIRE(read_reply(socket).status == 400, "%zu bytes are not refused", length);
    }
    rng source = {1};
    for (int i = 0; i < 1000; i++) {
        char body[] = MAZE_FORM;
        for (int hits = 0; hits < 2; hits++)
            body[random_below(&source, sizeof body - 1)] =
                "\r\n-\"\xFF ;"[random_below(&source, 8)];
        send_post(socket, "paths", FORM, (byte_span){body, sizeof body - 1});
        const int status = read_reply(socket).status;
        REQUIRE(status == 200 || status == 400 || status == 422, "%d for %s", status, body);
    }
    AWAIT(metric("memory_bytes") < MIB);
}

START_TEST(a_file_sent_the_wrong_way_is_shown_the_right_one) {
    start_server("");
    expect_problem(post_form("paths", FORM_PART("image\"; filename=\"a.txt", MAZE) FORM_END), 422,
                   "invalid_request", "named \"file\"");
    expect_problem(post("paths", MAZE), 400, "invalid_json", "-F file=@");
    expect_problem(post("paths", "S..E"), 400, "invalid_json", "-F file=@");
    expect_problem(post("paths", "+--+"), 400, "invalid_json", "-F file=@");
}

START_TEST(repeated_parts_are_refused) {
    start_server("");
    expect_problem(post_form("paths", MAZE_PART MAZE_PART FORM_END), 422, "invalid_request",
                   "\"file\" is given twice");
    expect_problem(post_form("paths", FORM_PART("entry", "[0, 1]") MAZE_FORM), 422,
                   "invalid_request", "\"entry\" is given twice");
    expect_problem(post_form("paths", FORM_PART("grid", "[[0]]") MAZE_FORM), 422, "invalid_request",
                   "file");
}

START_TEST(the_limits_hold_for_forms) {
    start_server("--max-body 4MiB --max-cells 1000000");
    expect_answer(post_form("flood", flood_form(1000)), flooded(1000));
    expect_problem(post_form("flood", flood_form(1001)), 413, "grid_too_large", "--max-cells");
    expect_problem(post_with("flood", FORM GZIP, gzipped(flood_form(3000))), 413, "body_too_large",
                   "--max-body");
    expect_problem(
        post_form("flood", TEXT(FORM_PART("open", "%s") FORM_END, repeated("a", "", 3 * MIB))), 413,
        "body_too_large", "2 MiB");
    const char *many = FORM_END;
    for (int i = 0; i < 200; i++)
        many = TEXT(FORM_PART("f%d", "1") "%s", i, many);
    expect_problem(post_form("flood", many), 422, "invalid_request", "100 fields");
    start_server("--max-memory 2MiB");
    expect_problem(post_form("flood", flood_form(2000)), 413, "grid_too_large", "--max-memory");
}

START_TEST(drawings_have_their_types_and_errors_stay_json) {
    start_server("");
    const reply text = post_form("paths", MAZE_PART FORM_PART("draw", "text") FORM_END);
    EXPECT_TEXT(header_of(text, "Content-Type"), "text/plain");
    EXPECT_TEXT(text.body, "*");
    ck_assert_str_eq(header_of(text, "X-Content-Type-Options"), "nosniff");
    const reply picture = post_form("paths", MAZE_PART FORM_PART("draw", "png") FORM_END);
    ck_assert_str_eq(header_of(picture, "Content-Type"), "image/png");
    ck_assert_mem_eq(picture.body, "\x89PNG", 4);
    expect_problem(post_form("paths", FORM_PART("entry", "[9, 9]") FORM_PART("draw", "png")
                                          MAZE_PART FORM_END),
                   422, "out_of_bounds", "");
}

Suite *test_suite(void) {
    return SERVER_SUITE(
        "forms", a_part_is_json_if_it_parses_and_else_a_string,
        a_form_may_be_cut_anywhere_and_compressed, a_large_file_comes_plain_or_as_dense_gzip,
        the_ways_of_writing_a_form_are_alike, a_name_may_stand_without_quotes,
        json_is_json_whatever_its_label, broken_forms_are_explained,
        a_truncated_form_is_never_solved_and_a_damaged_one_costs_nothing,
        a_file_sent_the_wrong_way_is_shown_the_right_one, repeated_parts_are_refused,
        the_limits_hold_for_forms, drawings_have_their_types_and_errors_stay_json);
}

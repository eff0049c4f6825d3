/* SIGTERM: the drain, the grace, and the exit. */
#include "http/support/client.h"

#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

static bool is_listening(void) {
    const int socket = try_connecting(AF_INET);
    return socket >= 0 && close(socket) == 0;
}

/* Returns once the server has the headers. */
static int begin_upload(size_t length) {
    const int socket = connect_to_server();
    send_text(socket, post_head("flood", "Expect: 100-continue\r\n", length));
    ck_assert_int_eq(read_head(socket).status, 100);
    return socket;
}

START_TEST(it_serves_on_unready_until_a_second_signal) {
    start_server("--drain-ms 600000");
    ck_assert_int_eq(get("/readyz").status, 200);
    signal_server(SIGTERM);
    AWAIT(get("/readyz").status == 503);
    ck_assert_int_eq(get("/healthz").status, 200);
    const reply answer = post("flood", flood_of(500));
    expect_answer(answer, flooded(500));
    ck_assert_str_eq(header_of(answer, "Connection"), "close");
    stop_server();
}

START_TEST(it_drains_by_default_only_beyond_loopback) {
    start_server("--host 0.0.0.0");
    expect_answer(get("/v1/limits"), "{\"drain_ms\": 5000}");
    signal_server(SIGINT);
    await_exit();
}

START_TEST(after_the_drain_it_finishes_what_is_in_flight) {
    start_server("--drain-ms 300 --grace-ms 600000");
    const char *body = flood_of(500);
    const int idle = connect_to_server();
    const int socket = begin_upload(strlen(body));
    const double start = seconds_now();
    signal_server(SIGTERM);
    AWAIT(!is_listening());
    ck_assert(seconds_now() - start >= 0.3);
    send_text(socket, body);
    expect_answer(read_reply(socket), flooded(500));
    await_exit();
    ck_assert_uint_eq(read_to_end(idle), 0);
}

START_TEST(the_grace_ends_an_upload_that_does_not) {
    start_server("--grace-ms 300 --slow-ms 600000");
    const int socket = begin_upload(1000);
    const double start = seconds_now();
    stop_server();
    ck_assert(seconds_now() - start >= 0.3);
    ck_assert_uint_eq(read_to_end(socket), 0);
}

Suite *test_suite(void) {
    return SERVER_SUITE("stopping", it_serves_on_unready_until_a_second_signal,
                        it_drains_by_default_only_beyond_loopback,
                        after_the_drain_it_finishes_what_is_in_flight,
                        the_grace_ends_an_upload_that_does_not);
}

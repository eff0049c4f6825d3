/* Connections that hold the server's resources without making use of them. */
#include "http/support/client.h"

#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

/* So that only the deadline under test can close a connection within a test's patience. */
#define ONLY_SLOWNESS "--slow-ms 500 --idle-ms 600000"

static void drip_until_closed(int socket) {
    AWAIT(!try_sending(socket, plain(" ")) || !is_open(socket));
}

START_TEST(dripping_headers_are_closed) {
    start_server(ONLY_SLOWNESS);
    static const char *const starts[] = {"GET /health", "GET /healthz HTTP/1.1\r\nCookie: a"};
    for (size_t i = 0; i < MZ_COUNT(starts); i++) {
        const int socket = open_proven_connection();
        send_text(socket, starts[i]);
        drip_until_closed(socket);
        ck_assert_uint_eq(read_to_end(socket), 0);
    }
}

START_TEST(a_dripping_upload_is_closed_and_freed) {
    start_server(ONLY_SLOWNESS);
    const int socket = connect_to_server();
    const char *body = flood_of(2000);
    send_text(socket, post_head("flood", "", 2 * strlen(body)));
    send_text(socket, body);
    drip_until_closed(socket);
    AWAIT(metric("memory_bytes") < MIB);
    ck_assert(metric("slow_clients_total") == 1);
}

START_TEST(an_upload_that_keeps_the_rate_may_take_longer) {
    start_server("--slow-ms 1500 --min-rate 100");
    const int socket = connect_to_server();
    const char *blanks = repeated(" ", "", 1000);
    send_text(socket, post_head("paths", "", 40 * strlen(blanks) + strlen(SMALL_MAZE)));
    for (int i = 0; i < 40; i++, pause_ms(50))
        send_text(socket, blanks);
    send_text(socket, SMALL_MAZE);
    expect_answer(read_reply(socket), SMALL_MAZE_SOLVED);
}

START_TEST(a_stalled_reader_is_closed_and_freed) {
    start_server(ONLY_SLOWNESS " --min-rate 1M --time-limit-ms 600000");
    const int socket = begin_post("flood", open_square(1500, "\"entry\": [0, 0]"));
    const reply answer = read_head(socket);
    ck_assert_int_eq(answer.status, 200);
    AWAIT(metric("slow_clients_total") == 1);
    AWAIT(metric("memory_bytes") < MIB);
    ck_assert_uint_lt(read_to_end(socket), strtoul(header_of(answer, "Content-Length"), NULL, 10));
}

START_TEST(a_reader_that_keeps_the_rate_may_take_longer) {
    enum { PIECE = 100 << 10, PIECES = 40 };
    start_server("--slow-ms 1000 --min-rate 400K --time-limit-ms 600000");
    const int socket = begin_post("flood", open_square(1500, "\"entry\": [0, 0]"));
    const size_t length = strtoul(header_of(read_head(socket), "Content-Length"), NULL, 10);
    shutdown(socket, SHUT_WR);
    char *piece = owned(malloc(PIECE));
    for (int i = 0; i < PIECES; i++, pause_ms(60))
        ck_assert_int_eq(recv(socket, piece, PIECE, MSG_WAITALL), PIECE);
    ck_assert_uint_eq(PIECES * PIECE + read_to_end(socket), length);
}

START_TEST(idle_connections_are_closed) {
    start_server("--idle-ms 1000 --slow-ms 600000");
    const double start = seconds_now();
    const int silent = connect_to_server();
    const int used = begin_post("paths", SMALL_MAZE);
    expect_answer(read_reply(used), SMALL_MAZE_SOLVED);
    ck_assert_uint_eq(read_to_end(silent) + read_to_end(used), 0);
    ck_assert(seconds_now() - start >= 1);
}

START_TEST(resting_and_waiting_are_not_slowness) {
    start_server(ONLY_SLOWNESS " --workers 1 --time-limit-ms 600000");
    const int resting = begin_post("paths", SMALL_MAZE);
    read_reply(resting);
    const int running = occupy_worker();
    const int waiting = begin_post("batch", long_batch());
    pause_ms(1000);
    ck_assert(is_open(resting) && is_open(running));
    close(running);
    expect_answer(read_reply(waiting), LONG_BATCH_DONE);
}

START_TEST(connections_past_the_limit_are_closed) {
    int sockets[5];
    start_server("--max-connections 5 --workers 3");
    for (size_t i = 0; i < MZ_COUNT(sockets); i++) {
        sockets[i] = begin_post("paths", SMALL_MAZE);
        expect_answer(read_reply(sockets[i]), SMALL_MAZE_SOLVED);
    }
    ck_assert_int_eq(get("/healthz").status, 0);
    close(sockets[0]);
    AWAIT(get("/healthz").status == 200);
}

START_TEST(connections_are_limited_to_the_files_that_may_be_open) {
    limit_server_files(256);
    start_server("--workers 2");
    const int first = open_proven_connection();
    for (int i = 0; i < 300; i++)
        connect_to_server();
    ck_assert_int_eq(get("/healthz").status, 0);
    send_text(first, request_head("GET", "/v1/limits", ""));
    const double most = number_field(read_reply(first).body, "max_connections");
    ck_assert(most > 200 && most < 256);
    EXPECT_TEXT(server_log(), TEXT("--max-connections is lowered to %g", most));
    EXPECT_TEXT(server_log(), "256 files");
}

Suite *test_suite(void) {
    return SERVER_SUITE(
        "slow clients", dripping_headers_are_closed, a_dripping_upload_is_closed_and_freed,
        an_upload_that_keeps_the_rate_may_take_longer, a_stalled_reader_is_closed_and_freed,
        idle_connections_are_closed, resting_and_waiting_are_not_slowness,
        connections_past_the_limit_are_closed, a_reader_that_keeps_the_rate_may_take_longer,
        connections_are_limited_to_the_files_that_may_be_open);
}

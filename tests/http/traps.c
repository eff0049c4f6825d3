/* Where libmicrohttpd, used in the plain way, stalls, aborts or lets something through. */
#include "http/support/client.h"

#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

START_TEST(exactly_128_ready_connections_are_served) {
    int sockets[128];
    start_server("--workers 1");
    for (size_t i = 0; i < MZ_COUNT(sockets); i++)
        sockets[i] = open_proven_connection();
    freeze_server();
    for (size_t i = 0; i < MZ_COUNT(sockets); i++)
        send_post(sockets[i], "paths", "", plain(SMALL_MAZE));
    signal_server(SIGCONT);
    for (size_t i = 0; i < MZ_COUNT(sockets); i++)
        expect_answer(read_reply(sockets[i]), SMALL_MAZE_SOLVED);
}

START_TEST(a_close_that_comes_with_partial_data_is_seen) {
    start_server("--slow-ms 600000");
    const int socket = open_proven_connection();
    freeze_server();
    send_text(socket, TEXT("%s{\"grid\": [[0,", post_head("paths", "", 1000)));
    close(socket);
    signal_server(SIGCONT);
    AWAIT(metric("connections") == 1);
    AWAIT(metric("requests_in_flight") == 1);
}

/* Somewhere on the way the connection's pool has room for the request but not for the reply. */
START_TEST(long_headers_never_abort_the_server) {
    start_server("");
    for (size_t length = 16 << 10; length < 66 << 10; length += length < 62 << 10 ? 2048 : 16) {
        const char *padding = TEXT("Cookie: %s\r\n", repeated("a", "", length));
        const int status =
            ask_raw(TEXT("%s" SMALL_MAZE, post_head("paths", padding, strlen(SMALL_MAZE)))).status;
        REQUIRE(status == 200 || length > 30 << 10, "%d for a header of %zu", status, length);
        REQUIRE(status != 200 || length < 64 << 10, "a header of %zu was taken", length);
        release_owned();
    }
    expect_answer(post("paths", SMALL_MAZE), SMALL_MAZE_SOLVED);
}

static void post_brief_jobs(int number) {
    const int socket = connect_to_server();
    const byte_span packed = gzipped(flood_of(700));
    const byte_span unpacked = plain(flood_of(200));
    for (size_t i = 0; i < 25; i++) {
        send_post(socket, "flood", "", unpacked);
        expect_answer(read_reply(socket), flooded(200));
        send_chunked(socket, "flood", GZIP, packed, 400 + 10 * i + (size_t)number);
        expect_answer(read_reply(socket), flooded(700));
    }
}

START_TEST(a_worker_may_finish_before_the_handler_returns) {
    start_server("--workers 4");
    run_clients(4, post_brief_jobs);
}

START_TEST(a_client_that_leaves_while_suspended_frees_its_work) {
    start_server("--workers 1 --time-limit-ms 600000");
    const int running = occupy_worker();
    const int waiting = begin_post("batch", endless_batch());
    AWAIT(metric("queue_length") == 1);
    ck_assert(metric("memory_bytes") > 4 * MIB);
    close(waiting);
    AWAIT(metric("queue_length") == 0);
    close(running);
    AWAIT(metric("workers_busy") == 0);
    AWAIT(metric("memory_bytes") < MIB);
}

START_TEST(a_client_that_half_closes_gets_its_reply) {
    start_server("--workers 1 --time-limit-ms 600000");
    const int running = occupy_worker();
    const int sockets[] = {begin_post("paths", SMALL_MAZE), begin_post("batch", long_batch()),
                           connect_to_server(), connect_to_server()};
    /* Such a client would see even urgent data. */
    setsockopt(sockets[1], SOL_SOCKET, SO_OOBINLINE, &(int){1}, sizeof(int));
    send_post(sockets[2], "flood", GZIP, gzipped(flood_of(1000)));
    send_chunked(sockets[3], "flood", GZIP, gzipped(flood_of(900)), 500);
    for (size_t i = 0; i < MZ_COUNT(sockets); i++)
        shutdown(sockets[i], SHUT_WR);
    ck_assert_int_eq(recv(sockets[1], &(char){0}, 1, MSG_PEEK), 1);
    close(running);
    expect_answer(read_reply(sockets[0]), SMALL_MAZE_SOLVED);
    expect_answer(read_reply(sockets[1]), LONG_BATCH_DONE);
    expect_answer(read_reply(sockets[2]), flooded(1000));
    expect_answer(read_reply(sockets[3]), flooded(900));
    AWAIT(metric("connections") == 1);
}

/* Somewhere on the way the upload pauses for the pool with its end already in the buffer. */
START_TEST(a_half_close_after_a_paused_upload_loses_no_reply) {
    start_server("");
    const byte_span dense = gzipped(flood_of(700));
    const byte_span blank = gzipped(" ");
    for (size_t length = 250000; length < 330000; length += 8000) {
        char *body = owned(malloc(length + blank.length));
        char *end = mempcpy(body, dense.bytes, dense.length);
        while (end < body + length)
            end = mempcpy(end, blank.bytes, blank.length);
        const int socket = connect_to_server();
        send_chunked(socket, "flood", GZIP, (byte_span){body, (size_t)(end - body)}, 4096);
        shutdown(socket, SHUT_WR);
        expect_answer(read_and_close(socket), flooded(700));
    }
}

START_TEST(stopping_with_suspended_connections_does_not_abort) {
    start_server("--workers 1 --time-limit-ms 600000 --grace-ms 100");
    const int running = occupy_worker();
    const int waiting = begin_post("batch", endless_batch());
    AWAIT(metric("queue_length") == 1);
    stop_server();
    expect_busy(read_reply(running), "stopping");
    expect_busy(read_reply(waiting), "stopping");
}

START_TEST(pages_and_refusals_keep_the_connection) {
    start_server("");
    const int socket = open_proven_connection();
    send_post(socket, "absent", "", plain(flood_of(500)));
    ck_assert_int_eq(read_reply(socket).status, 404);
    send_post(socket, "flood", "", plain(TEXT("]%s", flood_of(500))));
    ck_assert_int_eq(read_reply(socket).status, 400);
    send_post(socket, "paths", "", plain(SMALL_MAZE));
    expect_answer(read_reply(socket), SMALL_MAZE_SOLVED);
}

START_TEST(with_expect_a_refusal_comes_before_the_body) {
    start_server("");
    expect_problem(ask_raw(post_head("paths", "Expect: 100-continue\r\n", 600 * MIB)), 413,
                   "body_too_large", "--max-body");
}

/* Like most libraries, this client sends all of its body before it reads. */
START_TEST(without_expect_a_refusal_is_no_reset) {
    const byte_span body = plain(flood_of(3000));
    start_server("--max-body 1MiB");
    const reply early = post_with("flood", "", body);
    expect_problem(early, 413, "body_too_large", "--max-body");
    EXPECT_TEXT(header_of(early, "Date"), " GMT");
    const int socket = connect_to_server();
    send_chunked(socket, "flood", "", body, 50000);
    expect_problem(read_and_close(socket), 413, "body_too_large", "--max-body");
    start_server("--max-cells 100");
    expect_problem(post_with("flood", "", body), 413, "grid_too_large", "--max-cells");
    expect_problem(post_with("flood", "Origin: null\r\n", body), 403, "origin_not_allowed", "");
}

START_TEST(more_than_1020_connections_are_served) {
    raise_file_limit();
    start_server("--workers 1 --max-memory 1G");
    for (int i = 0; i < 1100; i++)
        open_proven_connection();
    ck_assert(metric("connections") == 1101);
}

START_TEST(doubtful_framing_is_refused_and_closed) {
    static const char *const framings[] = {"Transfer-Encoding: chunked\r\nContent-Length: 5\r\n",
                                           "Content-Length: 5\r\nContent-Length: 6\r\n",
                                           "Transfer-Encoding: gzip\r\n",
                                           "Transfer-Encoding: gzip, chunked\r\n"};
    start_server("");
    for (size_t i = 0; i < MZ_COUNT(framings); i++) {
        const int socket = connect_to_server();
        send_text(socket, request_head("POST", "/v1/paths", framings[i]));
        const int status = read_reply(socket).status;
        /* Newer versions of the library refuse an unknown coding themselves. */
        REQUIRE(status == 400 || status == 501, "%d for %s", status, framings[i]);
        ck_assert_uint_eq(read_to_end(socket), 0);
    }
}

START_TEST(an_escaped_zero_does_not_cut_the_path) {
    start_server("");
    expect_problem(get("/healthz%00.png"), 404, "not_found", "%00");
}

START_TEST(head_is_get_without_the_body) {
    start_server("");
    const int socket = connect_to_server();
    send_text(socket, request_head("HEAD", "/", ""));
    const reply head = read_head(socket);
    send_text(socket, request_head("GET", "/", ""));
    ck_assert_int_eq(head.status, 200);
    ck_assert_str_eq(header_of(head, "Content-Length"),
                     TEXT("%zu", strlen(read_reply(socket).body)));
}

START_TEST(an_ipv6_listener_serves_both_families) {
    static const int families[] = {AF_INET, AF_INET6};
    start_server("--host :: --drain-ms 0");
    EXPECT_TEXT(server_log(), "http://[::]:");
    for (size_t i = 0; i < MZ_COUNT(families); i++) {
        const int socket = try_connecting(families[i]);
        send_post(socket, "paths", "", plain(SMALL_MAZE));
        expect_answer(read_and_close(socket), SMALL_MAZE_SOLVED);
    }
}

static bool has_ipv6_loopback(void) {
    const struct sockaddr_in6 address = {.sin6_family = AF_INET6, .sin6_addr = in6addr_loopback};
    const int probe = socket(AF_INET6, SOCK_STREAM, 0);
    const bool bound = bind(probe, (const struct sockaddr *)&address, sizeof address) == 0;
    close(probe);
    if (!bound)
        puts("Skipped the test of IPv6, which this machine lacks.");
    return bound;
}

Suite *test_suite(void) {
    return SERVER_SUITE(
        "traps", exactly_128_ready_connections_are_served,
        a_close_that_comes_with_partial_data_is_seen, long_headers_never_abort_the_server,
        a_worker_may_finish_before_the_handler_returns,
        a_client_that_leaves_while_suspended_frees_its_work,
        a_client_that_half_closes_gets_its_reply, a_half_close_after_a_paused_upload_loses_no_reply,
        stopping_with_suspended_connections_does_not_abort, pages_and_refusals_keep_the_connection,
        with_expect_a_refusal_comes_before_the_body, without_expect_a_refusal_is_no_reset,
        more_than_1020_connections_are_served, doubtful_framing_is_refused_and_closed,
        an_escaped_zero_does_not_cut_the_path, head_is_get_without_the_body,
        has_ipv6_loopback() ? an_ipv6_listener_serves_both_families : NULL);
}

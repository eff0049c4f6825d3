#include "http/support/client.h"

#include "support/match.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MAX_HEAD = 4096 };

int try_connecting(int family) {
    const in_port_t port = htons((uint16_t)server_port());
    const struct sockaddr_in four = {
        .sin_family = AF_INET, .sin_port = port, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const struct sockaddr_in6 six = {
        .sin6_family = AF_INET6, .sin6_port = port, .sin6_addr = in6addr_loopback};
    const struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    const int fd = socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if ((family == AF_INET ? connect(fd, (const struct sockaddr *)&four, sizeof four)
                           : connect(fd, (const struct sockaddr *)&six, sizeof six)) == 0)
        return fd;
    close(fd);
    return -1;
}

int connect_to_server(void) {
    const int socket = try_connecting(AF_INET);
    REQUIRE(socket >= 0, "cannot connect; the log begins: %.3000s", server_log());
    return socket;
}

bool try_sending(int socket, byte_span bytes) {
    for (size_t done = 0; done < bytes.length;) {
        const ssize_t sent = send(socket, bytes.bytes + done, bytes.length - done, MSG_NOSIGNAL);
        if (sent < 0)
            return false;
        done += (size_t)sent;
    }
    return true;
}

bool is_open(int socket) {
    return poll(&(struct pollfd){.fd = socket, .events = POLLRDHUP}, 1, 0) == 0;
}

void send_bytes(int socket, byte_span bytes) {
    REQUIRE(try_sending(socket, bytes), "cannot send: %s", strerror(errno));
}

void send_text(int socket, const char *text) {
    send_bytes(socket, plain(text));
}

const char *request_head(const char *method, const char *path, const char *headers) {
    return TEXT("%s %s HTTP/1.1\r\nHost: mazed.test\r\n%s\r\n", method, path, headers);
}

const char *post_head(const char *route, const char *headers, size_t length) {
    return request_head("POST", TEXT("/v1/%s", route),
                        TEXT("Content-Length: %zu\r\n%s", length, headers));
}

void send_post(int socket, const char *route, const char *headers, byte_span body) {
    send_text(socket, post_head(route, headers, body.length));
    send_bytes(socket, body);
}

/* In one write, so that the server finds many chunks in its buffer at once. */
void send_chunked(int socket, const char *route, const char *headers, byte_span body,
                  size_t piece) {
    send_text(socket, request_head("POST", TEXT("/v1/%s", route),
                                   TEXT("Transfer-Encoding: chunked\r\n%s", headers)));
    char *framed = owned(malloc(body.length + (body.length / piece + 2) * 24));
    char *at = framed;
    for (size_t done = 0; done < body.length; done += piece) {
        const size_t length = MZ_MIN(piece, body.length - done);
        at += sprintf(at, "%zx\r\n", length);
        at = stpcpy(mempcpy(at, body.bytes + done, length), "\r\n");
    }
    send_bytes(socket, (byte_span){framed, (size_t)(stpcpy(at, "0\r\n\r\n") - framed)});
}

int begin_post(const char *route, const char *body) {
    const int socket = connect_to_server();
    send_post(socket, route, "", plain(body));
    return socket;
}

/* Returns 0 at the end of the connection. */
static size_t receive(int socket, char *into, size_t most) {
    const ssize_t length = recv(socket, into, most, 0);
    REQUIRE(length >= 0 || errno == ECONNRESET, "cannot receive: %s", strerror(errno));
    return (size_t)MZ_MAX(length, 0);
}

reply read_head(int socket) {
    char *head = owned(calloc(MAX_HEAD + 1, 1));
    for (size_t length = 0; length < 4 || strcmp(head + length - 4, "\r\n\r\n") != 0; length++)
        if (length == MAX_HEAD || receive(socket, head + length, 1) == 0)
            return (reply){0, head, ""};
    REQUIRE(strncmp(head, "HTTP/1.", strlen("HTTP/1.")) == 0, "not a reply: %.300s", head);
    return (reply){(int)strtol(head + strlen("HTTP/1.1"), NULL, 10), head, ""};
}

reply read_reply(int socket) {
    reply answer = read_head(socket);
    const size_t length = strtoul(header_of(answer, "Content-Length"), NULL, 10);
    char *body = owned(calloc(length + 1, 1));
    for (size_t done = 0, got = 0; done < length; done += got) {
        got = receive(socket, body + done, length - done);
        REQUIRE(got > 0, "the reply ends after %zu of %zu bytes", done, length);
    }
    answer.body = body;
    return answer;
}

reply read_and_close(int socket) {
    const reply answer = read_reply(socket);
    close(socket);
    return answer;
}

size_t read_to_end(int socket) {
    char piece[1 << 16];
    size_t total = 0;
    for (size_t got; (got = receive(socket, piece, sizeof piece));)
        total += got;
    return total;
}

reply ask_raw(const char *request) {
    const int socket = connect_to_server();
    try_sending(socket, plain(request));
    return read_and_close(socket);
}

reply get(const char *path) {
    return ask_raw(request_head("GET", path, ""));
}

reply post(const char *route, const char *body) {
    return read_and_close(begin_post(route, body));
}

reply post_with(const char *route, const char *headers, byte_span body) {
    const int socket = connect_to_server();
    send_post(socket, route, headers, body);
    return read_and_close(socket);
}

const char *header_of(reply answer, const char *name) {
    const char *label = TEXT("\r\n%s: ", name);
    const char *found = strcasestr(answer.head, label);
    const char *text = found ? found + strlen(label) : "";
    return TEXT("%.*s", (int)strcspn(text, "\r"), text);
}

const char *text_field(const char *json, const char *name) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(parsed(json), name));
    return text ? text : "";
}

double number_field(const char *json, const char *name) {
    return cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(parsed(json), name));
}

double metric(const char *series) {
    const char *label = TEXT("\nmazed_%s ", series);
    const char *found = strstr(get("/metrics").body, label);
    REQUIRE(found, "no metric %s", series);
    return found ? strtod(found + strlen(label), NULL) : 0;
}

void expect_answer(reply answer, const char *expected) {
    REQUIRE(answer.status == 200 && json_matches(parsed(expected), parsed(answer.body)),
            "expected 200 %.500s, got %d %.500s", expected, answer.status, answer.body);
}

void expect_problem(reply answer, int status, const char *code, const char *mention) {
    REQUIRE(answer.status == status && number_field(answer.body, "status") == status &&
                strcmp(text_field(answer.body, "code"), code) == 0 &&
                *text_field(answer.body, "title") &&
                strstr(text_field(answer.body, "detail"), mention),
            "expected %d %s about \"%s\", got %d %.800s", status, code, mention, answer.status,
            answer.body);
    EXPECT_TEXT(header_of(answer, "Content-Type"), "application/problem+json");
}

void expect_busy(reply answer, const char *mention) {
    expect_problem(answer, 503, "busy", mention);
    REQUIRE(strtol(header_of(answer, "Retry-After"), NULL, 10) > 0, "no Retry-After");
}

int open_proven_connection(void) {
    const int socket = connect_to_server();
    send_text(socket, request_head("GET", "/healthz", ""));
    REQUIRE(read_reply(socket).status == 200, "a new connection is not served");
    return socket;
}

int occupy_worker(void) {
    const double busy = metric("workers_busy");
    const int socket = begin_post("batch", endless_batch());
    AWAIT(metric("workers_busy") > busy);
    return socket;
}

/* A blocking HTTP client for the test's own server. Extra `headers` each end with CRLF. */
#ifndef TESTS_HTTP_CLIENT_H
#define TESTS_HTTP_CLIENT_H

#include "http/support/bodies.h"
#include "http/support/owned.h"
#include "http/support/program.h"

typedef struct {
    int status; /* 0 when the connection ended instead */
    const char *head, *body;
} reply;

/* From AF_INET's or AF_INET6's loopback; -1 when it is refused. */
int try_connecting(int family);
int connect_to_server(void);

/* Both return false when the server has closed the connection. */
bool try_sending(int socket, byte_span bytes);
bool is_open(int socket);

void send_bytes(int socket, byte_span bytes);
void send_text(int socket, const char *text);

const char *request_head(const char *method, const char *path, const char *headers);
const char *post_head(const char *route, const char *headers, size_t length);
void send_post(int socket, const char *route, const char *headers, byte_span body);
void send_chunked(int socket, const char *route, const char *headers, byte_span body, size_t piece);

/* Posts on a new connection, whose reply is still to be read. */
int begin_post(const char *route, const char *body);

reply read_head(int socket);
reply read_reply(int socket);
reply read_and_close(int socket);

/* Reads until the server ends the connection, and returns how many bytes came. */
size_t read_to_end(int socket);

/* Each of these takes a connection of its own. */
reply ask_raw(const char *request);
reply get(const char *path);
reply post(const char *route, const char *body);
reply post_with(const char *route, const char *headers, byte_span body);

/* "" when it is absent. */
const char *header_of(reply answer, const char *name);
const char *text_field(const char *json, const char *name);
double number_field(const char *json, const char *name);

/* A series of /metrics, named without "mazed_". */
double metric(const char *series);

#define EXPECT_TEXT(text, part)                                                                    \
    REQUIRE(strstr(text, part), "no \"%s\" in: %.1000s", part, (const char *)(text))

/* Status 200, and a body that has the expected JSON in it. */
void expect_answer(reply answer, const char *expected);

/* A whole problem reply, whose detail has `mention` in it. */
void expect_problem(reply answer, int status, const char *code, const char *mention);

/* 503, with the time to wait. */
void expect_busy(reply answer, const char *mention);

/* A connection that has been served once. */
int open_proven_connection(void);

/* Sends a request that keeps a worker busy until its connection is closed or its time is up. */
int occupy_worker(void);

#endif

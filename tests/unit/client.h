/* Sends requests to a service in this process, the way the server does. */
#ifndef TESTS_UNIT_CLIENT_H
#define TESTS_UNIT_CLIENT_H

#include "api/request.h"
#include "support/files.h"
#include "support/random.h"
#include "support/suite.h"

#include <stdio.h>
#include <stdlib.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof(array)[0]))
#define PICK(source, array) ((array)[random_below(source, COUNT_OF(array))])

typedef struct {
    service service;
    scratchpad pad;
    bool try_quickly;      /* a network thread has a go first */
    size_t held_by_others; /* of the budget, by requests that a test pretends */
} client;

/* The server's defaults, but with time enough for any machine. */
limits roomy_limits(void);

/* The client that the functions below use. */
extern client caller;

/* Gives it a new service, after `client_stop` for any earlier one. */
void client_start(limits bounds);

/* The same, with one limit that is not roomy. */
#define START_WITH(name, amount)                                                                   \
    do {                                                                                           \
        limits bounds = roomy_limits();                                                            \
        bounds.name = amount;                                                                      \
        client_start(bounds);                                                                      \
    } while (0)

/* Fails the test unless every byte of the budget has come back. */
void client_stop(void);

/* A group whose tests each start with a roomy service and end with `client_stop`. */
TCase *add_client_group(Suite *suite, const char *name);

request *client_begin(const char *route);
void client_feed(request *asked, const char *bytes, size_t length);

/* Ends and frees the request, whose memory must all come back. Returns the reply or the problem, to
 * be freed. */
char *client_finish(request *asked);

char *client_post(const char *route, const char *sent);

/* Posts a formatted body in which ' stands for ", and parses the reply or the problem. */
__attribute__((format(printf, 2, 3))) cJSON *ask(const char *route, const char *format, ...);

/* A copy with " for each ', to be freed. */
char *requoted(const char *text);

/* Fails the test unless `json_matches` holds; ' stands for ". Frees the reply. */
__attribute__((format(printf, 2, 3))) void expect(cJSON *reply, const char *format, ...);

/* Fails the test unless the reply is this problem and its detail has the words. Frees it. */
void expect_problem(cJSON *reply, const char *code, const char *pointer, const char *words);

/* The `grid_id` that a reply must have. Frees it. */
phrase id_in(cJSON *reply);

static inline const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

/* NAN when there is no such number. */
static inline double number_at(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(member(object, key));
}

/* Empty when there is no such string. */
static inline const char *text_at(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(member(object, key));
    return text ? text : "";
}

/* What a reply of regions as runs says that each cell holds, NULL for a hole. To be freed. */
const cJSON **values_by_cell(const cJSON *reply);

/* Text built by printing to `out`. It must not move until `draft_end` gives it up. */
typedef struct {
    FILE *out;
    char *bytes;
    size_t length;
} draft;

FILE *draft_begin(draft *text);
char *draft_end(draft *text);

/* Base64 of some bytes, to be freed. */
char *base64_of(const void *bytes, size_t length);

/* A grid as a JSON list of text rows, to be freed. */
char *text_rows(int rows, int cols, char (*cell_at)(int row, int col));

/* `piece` over and over, to be freed. */
char *repeated(const char *piece, int times);

/* Runs `work` to its end on a thread with this much stack. Returns false if it cannot start. */
bool run_with_stack(void *(*work)(void *), void *context, size_t bytes);

/* `usual` times the environment's MAZED_ROUNDS, which may be a fraction. */
int scaled_rounds(int usual);

#endif

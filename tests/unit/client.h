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
    solver engine;
    bool gzip;        /* bodies are declared as compressed */
    bool try_quickly; /* a network thread has a go first */
} client;

/* The server's defaults, but with time enough for any machine. */
limits roomy_limits(void);

client *client_new(limits bounds);

/* Fails the test unless every byte of the budget has come back. */
void client_free(client *self);

request *client_begin(client *self, const char *route);
void client_feed(request *asked, const char *bytes, size_t length);

/* Ends and frees the request. Returns the reply or the problem, to be freed. */
char *client_finish(client *self, request *asked);

char *client_post(client *self, const char *route, const char *sent);

/* Posts a formatted body in which ' stands for ", and parses the reply or the problem. */
__attribute__((format(printf, 3, 4))) cJSON *ask(client *self, const char *route,
                                                 const char *format, ...);

/* A copy with " for each ', to be freed. */
char *requoted(const char *text);

/* Fails the test unless `json_matches` holds; ' stands for ". Frees the reply. */
__attribute__((format(printf, 2, 3))) void expect(cJSON *reply, const char *format, ...);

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

/* Text built by printing to `out`. It must not move until `draft_end` gives it up. */
typedef struct {
    FILE *out;
    char *bytes;
    size_t length;
} draft;

FILE *draft_begin(draft *text);
char *draft_end(draft *text);

/* `usual` times the environment's MAZED_ROUNDS, which may be a fraction. */
int scaled_rounds(int usual);

#endif

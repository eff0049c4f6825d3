/* One request from its first byte to its reply. The server, the CLI and tests all enter here. */
#ifndef MAZED_API_REQUEST_H
#define MAZED_API_REQUEST_H

#include "api/call.h"
#include "api/store/kept_grids.h"
#include "formats/json/body.h"

/* What all requests share. It must not move once started. */
typedef struct {
    limits limits;
    account budget;
    store kept;
    bool keeps_grids; /* otherwise `keep` only yields the id */
} service;

void service_start(service *shared, const limits *bounds, bool keeps_grids);
void service_stop(service *shared);

/* What is to be done next. A step that is cut short is begun again. */
typedef enum { TO_READ_FIELDS, TO_DECODE, TO_RESTORE, TO_EDIT, TO_KEEP, TO_ANSWER } request_step;

typedef struct {
    account memory;
    service *service;
    const operation *op;
    body body;
    buffer file; /* sent apart from the JSON */
    bool has_file;
    grid_version *version;
    query fields;
    request_step step;
    const char *skipped[MAX_SKIPPED]; /* of its own file; a kept twin may be of another */

    stopwatch watch;
    int64_t uploaded_at, deadline;
    size_t time_limit_ms;
    const atomic_bool *cancelled; /* optional */

    /* The outcome: a problem, or else a reply once `answered`. */
    problem problem;
    buffer reply;
    const char *content_type; /* of the reply; static */
    phrase summary;           /* of a drawn reply: one line for a person, else empty */
    bool answered;
} request;

/* Returns NULL, with the problem to report, when memory is short. */
request *request_new(service *shared, const operation *op, problem *failure);
void request_free(request *asked);

static inline bool request_is_over(const request *asked) {
    return asked->answered || asked->problem.code != NO_PROBLEM;
}

/* Ends a request with a problem, and frees what it has decoded. */
void request_refuse(request *asked, const problem *cause);

/* Runs a step of reading the input, as decoding time. If it throws, the request is refused. */
void request_guard(request *asked, void (*step)(void *context), void *context);

/* Decodes a piece of the body. */
void request_feed(request *asked, byte_span input);

/*
 * Appends to a file that comes apart from the JSON, before it or after; an empty piece still says
 * that there is one. The JSON may then be left out.
 */
void request_feed_file(request *asked, byte_span piece);

/* Starts the time limit. */
void request_end_upload(request *asked);

/* Spends about a millisecond at most; the request may not be over afterwards. */
void request_try_quickly(request *asked, scratchpad *pad);

/* The same off the network threads, where only the clock ends it, whatever the sizes. */
void request_try_for(request *asked, scratchpad *pad, int64_t nanoseconds);

void request_answer(request *asked, scratchpad *pad);

problem waited_too_long(const request *asked);

#endif

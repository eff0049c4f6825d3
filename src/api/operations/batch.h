/* POST /v1/batch, in three steps: plan, run, assemble. */
#ifndef MAZED_API_OPERATIONS_BATCH_H
#define MAZED_API_OPERATIONS_BATCH_H

#include "api/call.h"

/* What one thread has written. */
typedef struct batch_part {
    buffer text;
    struct batch_part *next;
} batch_part;

typedef struct {
    const cJSON *source;
    const operation *op; /* NULL when it names none */
    uint32_t number;
    uint64_t terrain; /* its hash, or 0 for none */
    double routes;    /* what it is worth to an index */

    const batch_part *part; /* NULL while it has no result */
    size_t start, length;
    size_t error_length; /* of what it gets in place of one */
} batch_item;

typedef struct {
    shared_work work;
    call *whole;
    batch_item *items;  /* as asked */
    batch_item **order; /* as run: those with one terrain together */
    size_t count;
    int64_t started, deadline;
    _Atomic(batch_part *) parts;

    /* The group that is being run. */
    atomic_size_t next;
    size_t end;
    terrain_lease lease;
    bool is_shared;
    atomic_bool is_crowded; /* the threads ran short of memory together, so one does the rest */

    atomic_size_t written;
    _Atomic mazed_status stopped_by; /* a limit of the whole request */
    problem unanswered;              /* what the queries that it left are told */
} batch;

/* Reads the shared fields and orders the queries. */
void batch_plan(batch *job);

/* A call for one query on the given scratchpad, to be opened by `batch_open_query` under mz_try. */
call batch_call(const batch *job, scratchpad *pad, stopwatch *watch);
void batch_open_query(call *single, const batch *job, batch_item *item);

void batch_run(batch *job);

/* Replaces a result by one of at most `room` bytes. */
void batch_run_again(batch *job, batch_item *item, size_t room);

/* The problem of a batch that a limit of the whole request has ended. */
problem batch_problem(const batch *job, mazed_status cause);

/* `{"op": …, "error": …},` */
void write_batch_error(buffer *out, const operation *op, const problem *cause);

#endif

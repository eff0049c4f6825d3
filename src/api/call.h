/* One query being answered, and the table of operations that can be. */
#ifndef MAZED_API_CALL_H
#define MAZED_API_CALL_H

#include "api/fields/query.h"
#include "api/problem_reply.h"
#include "api/request_limits.h"
#include "api/scratchpad.h"
#include "api/stopwatch.h"
#include "api/store/map.h"
#include "formats/json/writer.h"

/* A terrain for the length of a call: from one of the map's slots, or the call's own. */
typedef struct {
    mazed_terrain *terrain;
    terrain_slot *slot;
} terrain_lease;

typedef struct {
    const limits *limits;
    account *memory; /* the request's */
    map *map;
    const mazed_grid *grid;
    scratchpad *pad;
    crew *crew; /* may be NULL */
    stopwatch *watch;
    size_t time_limit_ms;
    bool hurried; /* on a network thread */

    query query;
    writer json;
    terrain_lease lease;
    const char *smaller; /* how to ask for a smaller reply */
} call;

typedef struct {
    const char *name; /* the route, after /v1/ */
    field_set fields;
    /* Writes the reply's fields, each with a comma after it. */
    void (*answer)(call *asked);
    /* Optional: roughly how many routes across the whole grid the query is worth to an index. */
    double (*expected_routes)(call *asked);
    bool uses_terrain;
    bool entry_or_exits; /* it takes one of them, so a query's entry sets shared exits aside */
    bool stands_alone;   /* it cannot be a query of a batch */
    bool cuts_short;     /* at the reply limit it sends what it has */
} operation;

enum { OPERATION_COUNT = 6 };

extern const operation paths_operation, all_paths_operation, flood_operation, regions_operation,
    distances_operation, batch_operation;
extern const operation *const operations[OPERATION_COUNT];

/* Returns NULL for an unknown name. */
const operation *operation_named(const char *name);

phrase operation_names(bool with_batch);

/* Reads an object's keys into the call's query, which is zero but for `shared` and `number`. */
void call_collect(call *asked, const operation *op, const cJSON *object);

/* Checks the fields that a batch shares, and reads its lists once for all queries. */
void call_read_shared(call *whole);

/* Writes `rows`, `cols` and the operation's fields. */
void call_answer(call *asked, const operation *op);

/* Gives back what answering took, whether or not it succeeded. */
void call_end(call *asked);

/* Throws MZ_DEFERRED if this is a network thread and the work ahead is long. */
static inline void call_defer_if(const call *asked, bool is_long) {
    mz_require(!(asked->hurried && is_long), MZ_DEFERRED);
}

/* Whether a failure only means that a worker, with its time and memory, must do the call. */
static inline bool call_is_deferred(const call *asked, mazed_status status) {
    return status == MZ_DEFERRED ||
           (asked->hurried && (status == MAZED_TIME_LIMIT || status == MAZED_NO_MEMORY));
}

/* What to tell the client of a failure on this thread. */
problem call_problem(const call *asked, mazed_status status);

#endif

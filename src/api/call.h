/* One query being answered, and the table of operations that can be. */
#ifndef MAZED_API_CALL_H
#define MAZED_API_CALL_H

#include "api/fields/query.h"
#include "api/problem_reply.h"
#include "api/request_limits.h"
#include "api/scratchpad.h"
#include "api/stopwatch.h"
#include "api/store/grid_version.h"
#include "formats/drawing/drawing.h"
#include "formats/json/writer.h"

/* A terrain for the length of a call: from the grid's cache, or the call's own. */
typedef struct {
    mazed_terrain *terrain;
    terrain_slot *slot;
    uint64_t asked; /* the hash of its fields */
} terrain_lease;

typedef struct operation operation;

typedef struct {
    const operation *op;
    const limits *limits;
    account *memory; /* the request's */
    grid_version *version;
    const mazed_grid *grid; /* the version's */
    grid_version *unedited; /* while `version` is the call's own, made for its `set` */
    scratchpad *pad;
    const atomic_bool *cancelled; /* the request's; may be NULL */
    stopwatch *watch;
    size_t time_limit_ms;
    bool hurried;  /* it has a slice of time, after which a worker begins it again */
    bool on_trial; /* hurried, but not on a network thread: only the clock ends it */

    query query;
    writer json;
    terrain_lease lease;
    const char *smaller; /* how to ask for a smaller reply */

    /* With `draw`: the operation fills these in place of writing JSON. */
    scene *scene;
    phrase *summary;
} call;

struct operation {
    const char *name; /* the route, after /v1/ */
    field_set fields;
    /* Writes the reply's fields, each with a comma after it. */
    void (*answer)(call *asked);
    /* Optional: roughly how many routes across the whole grid the query is worth to an index. */
    double (*expected_routes)(call *asked);
    bool uses_terrain;
    bool finds_entry;    /* `entry` may be left out */
    bool entry_or_exits; /* it takes one of them, so a query's entry sets shared exits aside */
    bool keeps_hex;      /* its `hex` describes the grid, and is kept with it */
    bool stands_alone;   /* it cannot be a query of a batch */
    bool cuts_short;     /* at the reply limit it sends what it has */
};

enum { OPERATION_COUNT = 7 };

extern const operation paths_operation, all_paths_operation, flood_operation, regions_operation,
    distances_operation, grid_operation, batch_operation;
extern const operation *const operations[OPERATION_COUNT];

/* Returns NULL for an unknown name. */
const operation *operation_named(const char *name);

phrase operation_names(bool with_batch);

/* Reads a query of a batch into the call's, which is zero but for `shared` and `number`. */
void call_collect(call *asked, const operation *op, const cJSON *object);

/* Checks the fields that a batch shares, and reads its lists once for all queries. */
void call_read_shared(call *whole);

/* Writes `rows`, `cols` and the operation's fields. */
void call_answer(call *asked, const operation *op);

/* Moves the call to a version of its own, with the changes in `set`, until it ends. */
void call_edit_grid(call *asked);

/* Gives back what answering took, whether or not it succeeded. */
void call_end(call *asked);

static inline void call_use_version(call *asked, grid_version *version) {
    asked->version = version;
    asked->grid = &version->decoded.grid;
}

static inline const decoded_grid *call_source(const call *asked) {
    return &asked->version->decoded;
}

/* Before a pass over this many cells or values: throws MZ_DEFERRED if a worker should make it. */
void call_defer_pass_over(const call *asked, size_t items);

/* Whether a failure only means that a worker, with its time and memory, must do the call. */
static inline bool call_is_deferred(const call *asked, mazed_status status) {
    return status == MZ_DEFERRED ||
           (asked->hurried && (status == MAZED_TIME_LIMIT || status == MAZED_NO_MEMORY));
}

/* What to tell the client of a failure on this thread. */
problem call_problem(const call *asked, mazed_status status);

#endif

/* The fields of one query, read with messages that name the cause. Every reader may refuse. */
#ifndef MAZED_API_FIELDS_QUERY_H
#define MAZED_API_FIELDS_QUERY_H

#include "base/text/names.h"
#include "mazed/board.h"

#include <cjson/cJSON.h>

typedef enum {
    /* These come first, as a terrain is known by their hashes: what values mean, */
    FIELD_OPEN,
    FIELD_WALLS,
    FIELD_COSTS,
    /* and how cells are joined. */
    FIELD_SIDES,
    FIELD_HEX,
    FIELD_WRAP,
    FIELD_LINKS,
    FIELD_ONE_WAY,
    FIELD_DIAGONAL_COST,
    FIELD_RADIUS,
    FIELD_KEEP_AWAY,

    FIELD_OP,
    FIELD_ENTRY,
    FIELD_EXITS,
    FIELD_GRID,
    FIELD_GRID_ID,
    FIELD_FILE,
    FIELD_FORM,
    FIELD_LAYER,
    FIELD_KEEP,
    FIELD_SET,
    FIELD_AXES,
    FIELD_TIME_LIMIT_MS,
    FIELD_QUERIES,
    FIELD_BLOCKED,
    FIELD_NEIGHBORS,
    FIELD_CORNERS,
    FIELD_AGENT_SIZE,
    FIELD_SEARCH,
    FIELD_DIRECTIONS,
    FIELD_TRACE,
    FIELD_MAX_PATHS,
    FIELD_FORMAT,
    FIELD_DRAW,
    FIELD_CLOSEST,
    FIELD_WITHIN,
    FIELD_TURN_COST,
    FIELD_SMOOTH,
    FIELD_ORDER,
    FIELD_MAX_STEPS,
    FIELD_TOLERANCE,
    FIELD_VALUES,
    FIELD_IGNORE,
    FIELD_MIN_SIZE,
    FIELD_MIN_LINE,
    FIELD_MAX_REGIONS,
    FIELD_LABELS,
    FIELD_MAX_COST,
    FIELD_FLOW,
    FIELD_COUNT,
} field;

enum { HASHED_FIELDS = FIELD_KEEP_AWAY + 1 };

typedef uint64_t field_set;

#define WITH(name) (UINT64_C(1) << FIELD_##name)
#define SOURCE_FIELDS                                                                              \
    (WITH(GRID) | WITH(GRID_ID) | WITH(FILE) | WITH(FORM) | WITH(LAYER) | WITH(KEEP))
#define BOARD_FIELDS (WITH(NEIGHBORS) | WITH(SIDES) | WITH(HEX) | WITH(WRAP) | WITH(LINKS))
#define COMMON_FIELDS                                                                              \
    (BOARD_FIELDS | WITH(SET) | WITH(AXES) | WITH(TIME_LIMIT_MS) | WITH(OPEN) | WITH(WALLS) |      \
     WITH(BLOCKED) | WITH(CORNERS))
#define TERRAIN_FIELDS                                                                             \
    (WITH(COSTS) | WITH(AGENT_SIZE) | WITH(ONE_WAY) | WITH(DIAGONAL_COST) | WITH(RADIUS) |         \
     WITH(KEEP_AWAY) | WITH(EXITS))

/* What a batch takes beside `queries`. */
#define SHARED_FIELDS (COMMON_FIELDS | TERRAIN_FIELDS | WITH(WITHIN) | WITH(MAX_COST))

typedef struct query {
    const cJSON *fields[FIELD_COUNT]; /* NULL when absent or null */
    field_set given;
    uint64_t hashes[HASHED_FIELDS];
    bool xy;

    /* In a batch. */
    const struct query *shared;
    field_set inherited;
    size_t number;
    mazed_cells exits, blocked; /* of the shared query, read once for all */
    mazed_links links;
} query;

/*
 * Reads an object's keys into a query that is zero but for `shared` and `number`. Where it has none
 * of its own, it takes those of the shared fields that are `inheritable`.
 */
void query_collect(query *asked, const cJSON *object, field_set allowed, field_set inheritable);

const char *field_name(field which);
phrase query_pointer(const query *asked, field which);

/* Says: "name" `complaint`. */
_Noreturn void refuse_field(const query *asked, field which, const char *complaint);
void refuse_together(const query *asked, field one, field other);

bool read_flag(const query *asked, field which);
double read_number(const query *asked, field which, double least, double most, double fallback);

/* A whole number from `least`; one past `cap` counts as `cap`. */
size_t read_count(const query *asked, field which, size_t least, size_t cap, size_t fallback);

/* The index of the name given; 0 when absent. */
int read_choice(const query *asked, field which, name_list choices);

/* Refuses an object, found at `pointer`, that has other keys than these. */
void check_keys(const cJSON *object, const char *pointer, name_list keys);

/* NULL when absent or null. */
const cJSON *member_of(const cJSON *object, const char *key);

/* For a message about a number that was sent as a string. */
const char *quotes_hint(const cJSON *item);

#endif

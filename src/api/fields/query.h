/* The fields of one query, read with messages that name the cause. Every reader may refuse. */
#ifndef MAZED_API_FIELDS_QUERY_H
#define MAZED_API_FIELDS_QUERY_H

#include "base/text/names.h"
#include "formats/values.h"
#include "mazed/grid.h"

#include <cjson/cJSON.h>

typedef enum {
    FIELD_OPEN, /* the first three say what values mean */
    FIELD_WALLS,
    FIELD_COSTS,
    FIELD_OP,
    FIELD_ENTRY,
    FIELD_EXITS,
    FIELD_GRID,
    FIELD_GRID_ID,
    FIELD_KEEP,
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
    FIELD_CLOSEST,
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

enum { MEANING_FIELDS = FIELD_COSTS + 1 };

typedef uint64_t field_set;

#define WITH(name) (UINT64_C(1) << FIELD_##name)
#define GRID_FIELDS (WITH(GRID) | WITH(GRID_ID) | WITH(KEEP))
#define COMMON_FIELDS (WITH(AXES) | WITH(NEIGHBORS) | WITH(TIME_LIMIT_MS))
#define TERRAIN_FIELDS                                                                             \
    (WITH(OPEN) | WITH(WALLS) | WITH(COSTS) | WITH(BLOCKED) | WITH(CORNERS) | WITH(AGENT_SIZE) |   \
     WITH(EXITS))

#define SHARED_FIELDS (COMMON_FIELDS | TERRAIN_FIELDS) /* of a batch */

typedef struct query {
    const cJSON *fields[FIELD_COUNT]; /* NULL when absent or null */
    uint64_t meaning_hashes[MEANING_FIELDS];
    bool xy;

    /* In a batch. */
    const struct query *shared;
    field_set inherited;
    size_t number;
    mazed_cells exits, blocked; /* of the shared query, read once for all */
} query;

/* Reads an object's keys into a query that is zero but for `shared` and `number`. */
void query_collect(query *asked, const cJSON *object, field_set allowed);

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

int read_neighbors(const query *asked);
mazed_directions read_directions(const query *asked);

/* Refuses `directions` other than the default, which have no effect `when`. */
void forbid_directions(const query *asked, const char *when);

/* One value, such as a cell may hold; false when the item is a list or an object. */
bool read_value(const query *asked, field which, const cJSON *item, value *out);

#endif

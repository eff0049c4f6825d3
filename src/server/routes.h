#ifndef MAZED_SERVER_ROUTES_H
#define MAZED_SERVER_ROUTES_H

#include "api/call.h"

/* The operations come first, in their own order. */
typedef enum {
    ROUTE_LIMITS = OPERATION_COUNT,
    ROUTE_HEALTH,
    ROUTE_READY,
    ROUTE_METRICS,
    ROUTE_FILE,
    ROUTE_UNKNOWN,
    ROUTE_COUNT,
} route;

/* A file that is compiled into the program. */
typedef struct {
    const char *path, *type;
    const char *start, *end;
} embedded_file;

/* Ends with one whose path is NULL. */
extern const embedded_file embedded_files[];

route route_of(const char *path, const embedded_file **file);

/* Such as: paths, flood or batch, each after the prefix. */
phrase operation_routes(const char *prefix);

/* For metrics and logs. */
phrase route_label(route which);

static inline bool route_is_operation(route which) {
    return (int)which < OPERATION_COUNT;
}

#endif

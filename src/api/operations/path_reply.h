/* What paths and paths/all share: their common fields, and the writing of paths. */
#ifndef MAZED_API_OPERATIONS_PATH_REPLY_H
#define MAZED_API_OPERATIONS_PATH_REPLY_H

#include "api/call.h"
#include "mazed/paths.h"

#define JOURNEY_FIELDS                                                                             \
    (COMMON_FIELDS | TERRAIN_FIELDS | WITH(ENTRY) | WITH(DIRECTIONS) | WITH(MAX_PATHS) |           \
     WITH(FORMAT))

typedef enum { PATH_CELLS, PATH_MOVES, PATH_WAYPOINTS, PATH_NONE } path_format;

typedef struct {
    call *asked;
    path_format format;
    size_t whole_length; /* of the reply, up to its last whole path */
} path_list;

mazed_journey read_journey(call *asked, path_list *list);

/* Opens `paths`, and returns the sink that fills it. */
mazed_path_sink begin_paths(path_list *list, const mazed_journey *journey);

/* Closes it after the last whole path. `truncated_by` is NULL when the list is complete. */
void end_paths(path_list *list, const char *truncated_by);

void write_unreachable(writer *json, const mazed_paths_result *result);

#endif

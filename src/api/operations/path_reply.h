/* What paths and paths/all share: their common fields, and the writing of paths. */
#ifndef MAZED_API_OPERATIONS_PATH_REPLY_H
#define MAZED_API_OPERATIONS_PATH_REPLY_H

#include "api/fields/path_ends.h"

#define PATH_FIELDS                                                                                \
    (COMMON_FIELDS | TERRAIN_FIELDS | WITH(ENTRY) | WITH(DIRECTIONS) | WITH(MAX_PATHS) |           \
     WITH(MAX_COST) | WITH(FORMAT) | WITH(DRAW))

typedef enum { PATH_CELLS, PATH_MOVES, PATH_WAYPOINTS, PATH_NONE } path_format;

typedef struct {
    call *asked;
    path_format format;
    path_ends ends;
    size_t whole_length; /* of the reply, up to its last whole path */
} path_list;

/* The entry is not known yet unless `list->ends` has it. */
mazed_journey read_path_fields(call *asked, path_list *list);

/* Settles the entry, opens `paths`, and returns the sink that fills it. */
mazed_path_sink begin_paths(path_list *list, const mazed_terrain *terrain, mazed_journey *journey);

/* Closes it after the last whole path. `truncated_by` is NULL when the list is complete. */
void end_paths(path_list *list, const char *truncated_by);

/* If the exits were listed and the list is complete. */
void write_unreachable(const path_list *list, const mazed_paths_result *result);

#endif

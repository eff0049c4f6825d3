#ifndef MAZED_API_REQUEST_LIMITS_H
#define MAZED_API_REQUEST_LIMITS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t max_cells, max_body, max_paths, max_queries, max_response;
    size_t time_limit_ms;
    size_t max_memory, max_kept;
    bool memory_bounds_reply; /* `max_response` has been lowered to a share of `max_memory` */
} limits;

#endif

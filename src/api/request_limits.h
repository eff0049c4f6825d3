#ifndef MAZED_API_REQUEST_LIMITS_H
#define MAZED_API_REQUEST_LIMITS_H

#include <stddef.h>

typedef struct {
    size_t max_cells, max_body, max_paths, max_queries, max_response;
    size_t time_limit_ms;
    size_t max_memory, max_kept;
} limits;

#endif

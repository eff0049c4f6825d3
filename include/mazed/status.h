#ifndef MAZED_STATUS_H
#define MAZED_STATUS_H

#include "mazed/version.h"

/* What every fallible call returns. After a failure the workspace is ready for the next call. */
typedef enum {
    MAZED_OK,
    MAZED_INVALID,       /* an argument breaks a rule stated in its header */
    MAZED_OUT_OF_BOUNDS, /* a cell lies outside the grid */
    MAZED_ENTRY_BLOCKED, /* the entry is on a wall */
    MAZED_TOO_LARGE,     /* the result would pass a limit set in the query */
    MAZED_NO_MEMORY,     /* the allocator refused */
    MAZED_TIME_LIMIT,    /* the deadline passed, or the call was cancelled */
} mazed_status;

/* A short English phrase, in static storage. */
MAZED_API const char *mazed_status_text(mazed_status status);

#endif

#ifndef MAZED_WORKSPACE_H
#define MAZED_WORKSPACE_H

#include "mazed/version.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#include <atomic>
typedef std::atomic<bool> mazed_flag;
#else
#include <stdatomic.h>
typedef atomic_bool mazed_flag;
#endif

/* `resize` works as realloc does, and frees when `size` is 0. It may return NULL at any time. */
typedef struct {
    void *(*resize)(void *context, void *block, size_t old_size, size_t size);
    void *context;
} mazed_allocator;

/* The C library's heap, with huge pages for large blocks. */
MAZED_API mazed_allocator mazed_system_allocator(void);

/*
 * Reusable memory for one thread's searches. A result lives in it until its next search. A search
 * started on it from within a path callback is refused as MAZED_INVALID.
 */
typedef struct mazed_workspace mazed_workspace;

/* Returns NULL when the allocator refuses. */
MAZED_API mazed_workspace *mazed_workspace_create(mazed_allocator allocator);
MAZED_API void mazed_workspace_destroy(mazed_workspace *workspace);

/* Ends the last result's life and gives memory back until at most `keep` bytes are held. */
MAZED_API void mazed_workspace_trim(mazed_workspace *workspace, size_t keep);

/* Nanoseconds on the monotonic clock that deadlines use. */
MAZED_API int64_t mazed_now(void);

/* Searches end with MAZED_TIME_LIMIT once `deadline` passes or `*cancelled` (optional) is set. */
MAZED_API void mazed_workspace_set_deadline(mazed_workspace *workspace, int64_t deadline,
                                            const mazed_flag *cancelled);

#endif

#ifndef MAZED_WORKSPACE_H
#define MAZED_WORKSPACE_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

/* `resize` works as realloc does, and frees when `size` is 0. It may return NULL at any time. */
typedef struct {
    void *(*resize)(void *context, void *block, size_t old_size, size_t size);
    void *context;
} mazed_allocator;

/* The C library's heap, with huge pages for large blocks. */
mazed_allocator mazed_system_allocator(void);

/* Reusable memory for one thread's searches. A result lives in it until its next search. */
typedef struct mazed_workspace mazed_workspace;

/* Returns NULL when the allocator refuses. */
mazed_workspace *mazed_workspace_create(mazed_allocator allocator);
void mazed_workspace_destroy(mazed_workspace *workspace);

/* Ends the last result's life and gives memory back until at most `keep` bytes are held. */
void mazed_workspace_trim(mazed_workspace *workspace, size_t keep);

/* Nanoseconds on the monotonic clock that deadlines use. */
int64_t mazed_now(void);

/* Searches end with MAZED_TIME_LIMIT once `deadline` passes or `*cancelled` (optional) is set. */
void mazed_workspace_set_deadline(mazed_workspace *workspace, int64_t deadline,
                                  const atomic_bool *cancelled);

#endif

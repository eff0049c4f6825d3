#include "base/workspace.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

enum {
    WORK_PER_CLOCK_READ = 1 << 13,
    PAGE = 4096,
    HUGE_PAGES_FROM = MZ_HUGE_PAGE - PAGE,
};

int mz_threshold_shift;

static void *system_resize(void *context, void *block, size_t old_size, size_t size) {
    (void)context, (void)old_size;
    if (size == 0) {
        free(block);
        return NULL;
    }
    char *resized = realloc(block, size);
    if (resized && size >= HUGE_PAGES_FROM) {
        /* The advice covers the whole mapping: one that is split cannot be grown in place. */
        const size_t lead = (uintptr_t)resized % PAGE;
        madvise(resized - lead, lead + size + sizeof(size_t), MADV_HUGEPAGE);
    }
    return resized;
}

mazed_allocator mazed_system_allocator(void) {
    return (mazed_allocator){.resize = system_resize};
}

mazed_workspace *mazed_workspace_create(mazed_allocator allocator) {
    mazed_workspace *workspace = allocator.resize(allocator.context, NULL, 0, sizeof *workspace);
    if (workspace)
        *workspace = mz_empty_workspace(allocator);
    return workspace;
}

static void free_zeros(mazed_workspace *workspace) {
    const mazed_allocator allocator = workspace->arena.allocator;
    if (workspace->zeros)
        allocator.resize(allocator.context, workspace->zeros, workspace->zeros_size, 0);
    workspace->zeros = NULL;
    workspace->zeros_size = 0;
}

void mazed_workspace_trim(mazed_workspace *workspace, size_t keep) {
    if (workspace->searching)
        return;
    if (workspace->zeros_size > keep)
        free_zeros(workspace);
    mz_arena_clear(&workspace->arena, keep - workspace->zeros_size);
}

void mazed_workspace_destroy(mazed_workspace *workspace) {
    if (!workspace)
        return;
    const mazed_allocator allocator = workspace->arena.allocator;
    mazed_workspace_trim(workspace, 0);
    allocator.resize(allocator.context, workspace, sizeof *workspace, 0);
}

void *mz_borrow_zeros(mazed_workspace *workspace, size_t size) {
    if (!workspace->zeros || size > workspace->zeros_size) {
        const mazed_allocator allocator = workspace->arena.allocator;
        free_zeros(workspace);
        size = MZ_MAX(size, 1);
        workspace->zeros = allocator.resize(allocator.context, NULL, 0, size);
        mz_require(workspace->zeros, MAZED_NO_MEMORY);
        workspace->zeros_size = size;
        workspace->zeros_lent = true;
    }
    if (workspace->zeros_lent)
        memset(workspace->zeros, 0, workspace->zeros_size);
    workspace->zeros_lent = true;
    return workspace->zeros;
}

int64_t mazed_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

void mazed_workspace_set_deadline(mazed_workspace *workspace, int64_t deadline,
                                  const atomic_bool *cancelled) {
    workspace->deadline = deadline;
    workspace->cancelled = cancelled;
    workspace->credit = WORK_PER_CLOCK_READ;
}

int64_t mz_move_deadline(mazed_workspace *workspace, int64_t deadline) {
    const int64_t before = workspace->deadline;
    mazed_workspace_set_deadline(workspace, deadline, workspace->cancelled);
    return before;
}

void mz_check_deadline(mazed_workspace *workspace) {
    mz_require(!mz_is_cancelled(workspace) && mazed_now() < workspace->deadline, MAZED_TIME_LIMIT);
    workspace->credit = WORK_PER_CLOCK_READ;
}

mazed_status mz_run(mazed_workspace *workspace, void (*work)(void *context), void *context) {
    if (workspace->searching)
        return MAZED_INVALID;
    mz_arena_release(&workspace->arena, (mz_mark){0});
    workspace->searching = true;
    const mazed_status status = mz_try(work, context);
    workspace->searching = false;
    return status;
}

mazed_status mz_run_aside(mazed_workspace *workspace, void (*work)(void *context), void *context) {
    const mz_mark mark = mz_arena_mark(&workspace->arena);
    const mazed_status status = mz_try(work, context);
    mz_arena_release(&workspace->arena, mark);
    return status;
}

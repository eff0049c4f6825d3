#include "grid/workspace.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

enum {
    WORK_PER_CLOCK_READ = 1 << 13,
    PAGE = 4096,
    HUGE_PAGES_FROM = 4 << 20,
};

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
        *workspace = (mazed_workspace){.arena.allocator = allocator, .deadline = INT64_MAX};
    return workspace;
}

static void free_stamped(mazed_workspace *workspace) {
    const mazed_allocator allocator = workspace->arena.allocator;
    if (workspace->stamped)
        allocator.resize(allocator.context, workspace->stamped, workspace->stamped_size, 0);
    workspace->stamped = NULL;
    workspace->stamped_size = 0;
}

void mazed_workspace_trim(mazed_workspace *workspace, size_t keep) {
    if (workspace->stamped_size > keep)
        free_stamped(workspace);
    mz_arena_clear(&workspace->arena, keep - workspace->stamped_size);
}

void mazed_workspace_destroy(mazed_workspace *workspace) {
    if (!workspace)
        return;
    const mazed_allocator allocator = workspace->arena.allocator;
    mazed_workspace_trim(workspace, 0);
    allocator.resize(allocator.context, workspace, sizeof *workspace, 0);
}

void *mz_stamped(mazed_workspace *workspace, size_t size) {
    if (size > workspace->stamped_size || workspace->stamp == UINT32_MAX) {
        const mazed_allocator allocator = workspace->arena.allocator;
        free_stamped(workspace);
        workspace->stamped = allocator.resize(allocator.context, NULL, 0, size);
        mz_require(workspace->stamped, MAZED_NO_MEMORY);
        memset(workspace->stamped, 0, size);
        workspace->stamped_size = size;
        workspace->stamp = 0;
    }
    workspace->stamp++;
    return workspace->stamped;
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

void mz_check_deadline(mazed_workspace *workspace) {
    const bool cancelled = workspace->cancelled && atomic_load(workspace->cancelled);
    mz_require(!cancelled && mazed_now() < workspace->deadline, MAZED_TIME_LIMIT);
    workspace->credit = WORK_PER_CLOCK_READ;
}

mazed_status mz_run(mazed_workspace *workspace, void (*work)(void *context), void *context) {
    mz_arena_release(&workspace->arena, (mz_mark){0});
    return mz_try(work, context);
}

#include "grid/workspace.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

enum {
    WORK_PER_CLOCK_READ = 1 << 13,
    PAGE = 4096,
    HUGE_PAGES_FROM = MZ_HUGE_PAGE - PAGE,
};

/* Of a path over every cell of the largest grid. */
#define MOST_TICKS (UINT64_C(1) << 57)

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

static void free_scores(mazed_workspace *workspace) {
    const mazed_allocator allocator = workspace->arena.allocator;
    if (workspace->scores)
        allocator.resize(allocator.context, workspace->scores, workspace->scores_size, 0);
    workspace->scores = NULL;
    workspace->scores_size = 0;
}

void mazed_workspace_trim(mazed_workspace *workspace, size_t keep) {
    if (workspace->scores_size > keep)
        free_scores(workspace);
    mz_arena_clear(&workspace->arena, keep - workspace->scores_size);
}

void mazed_workspace_destroy(mazed_workspace *workspace) {
    if (!workspace)
        return;
    const mazed_allocator allocator = workspace->arena.allocator;
    mazed_workspace_trim(workspace, 0);
    allocator.resize(allocator.context, workspace, sizeof *workspace, 0);
}

uint64_t *mz_fresh_scores(mazed_workspace *workspace, size_t count, uint64_t *stamp) {
    const size_t size = MZ_MAX(count, 1) * sizeof *workspace->scores;
    if (size > workspace->scores_size || workspace->stamp > UINT64_MAX - MOST_TICKS) {
        const mazed_allocator allocator = workspace->arena.allocator;
        free_scores(workspace);
        workspace->scores = allocator.resize(allocator.context, NULL, 0, size);
        mz_require(workspace->scores, MAZED_NO_MEMORY);
        memset(workspace->scores, 0, size);
        workspace->scores_size = size;
        workspace->stamp = 0;
    }
    *stamp = workspace->stamp += MOST_TICKS;
    return workspace->scores;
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

#include "search/view.h"

typedef struct {
    mz_task *task;
    mz_view_search search;
    mz_verdict verdict;
} viewing;

static bool attempt(const mz_window *window, void *context) {
    viewing *job = context;
    mz_task *task = job->task;
    mz_query *query = task->query;
    mz_task_restart(task);
    mz_rule_out_boxed_goals(task, mz_area(window->rect));
    if (mz_task_is_done(task)) {
        job->verdict = MZ_ANSWERED;
        return true;
    }
    const mz_view view = {*window, mz_standing_room(query->arena, &query->obstacles, window->rect)};
    mz_spend(query->workspace, mz_area(window->rect) / 16);
    job->verdict = job->search(task, &view);
    return job->verdict != MZ_NEEDS_MORE;
}

bool mz_search_views_around(mz_task *task, mazed_rect core, mz_view_search search) {
    mz_query *query = task->query;
    assert(task->traits & MZ_LOCAL);
    const mz_mark mark = mz_arena_mark(query->arena);
    viewing job = {task, search, MZ_DECLINED};
    mz_search_outward(query->arena, &query->terrain->grid, core, attempt, &job);
    if (job.verdict == MZ_DECLINED)
        mz_arena_release(query->arena, mark);
    return job.verdict == MZ_ANSWERED;
}

bool mz_search_views(mz_task *task, mz_view_search search) {
    const mazed_cell entry = task->query->journey.entry;
    const mazed_cell ends[2] = {entry,
                                task->traits & MZ_ONE_END ? task->goals.cells.items[0] : entry};
    return mz_search_views_around(task, mz_bounds_of((mazed_cells){ends, 2}), search);
}

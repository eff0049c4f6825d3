/* What an engine that works on bit planes sees: a window, with the query's obstacles set on it. */
#ifndef MAZED_SEARCH_VIEW_H
#define MAZED_SEARCH_VIEW_H

#include "grid/window.h"
#include "search/task.h"

typedef struct {
    mz_window window;
    mz_plane open; /* counted from the window's corner */
} mz_view;

typedef enum { MZ_ANSWERED, MZ_NEEDS_MORE, MZ_DECLINED } mz_verdict;

/* Searches ever larger views around the entry, and a lone end. Returns false if it declines. */
bool mz_search_views(mz_task *task, mz_verdict (*search)(mz_task *task, const mz_view *view));

#endif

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

typedef mz_verdict (*mz_view_search)(mz_task *task, const mz_view *view);

/* Searches ever larger views around a rectangle. Returns false if it declines. */
bool mz_search_views_around(mz_task *task, mazed_rect core, mz_view_search search);

/* The same around the entry, and a lone end. */
bool mz_search_views(mz_task *task, mz_view_search search);

#endif

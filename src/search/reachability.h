#ifndef MAZED_SEARCH_REACHABILITY_H
#define MAZED_SEARCH_REACHABILITY_H

#include "search/task.h"

typedef enum { MZ_REACHABLE, MZ_UNREACHABLE, MZ_UNDECIDED } mz_reach;

/*
 * Whether any goal that a task has not found can be reached at all. Any way will do for that, and
 * heading straight for the goal finds one long before the cheapest is known. It gives up in a maze.
 */
mz_reach mz_reach_another_goal(mz_task *task);

#endif

/* What an engine is asked, and where it notes the goals' cells that it arrives at. */
#ifndef MAZED_SEARCH_TASK_H
#define MAZED_SEARCH_TASK_H

#include "search/goals.h"
#include "search/tree.h"

/* What an engine may count on of a task, beside the traits of its terrain. */
enum {
    MZ_CHEAPEST = MZ_FIRST_QUERY_TRAIT << 0, /* the cheapest paths are wanted */
    MZ_IN_ORDER = MZ_FIRST_QUERY_TRAIT << 1, /* or those of a textbook search */
    MZ_FREE_TURNS = MZ_FIRST_QUERY_TRAIT << 2,
    MZ_ONE_END = MZ_FIRST_QUERY_TRAIT << 3,  /* the goals have one cell in all */
    MZ_FEW_ENDS = MZ_FIRST_QUERY_TRAIT << 4, /* or up to MZ_FEW */
    MZ_COSTLY_TURNS = MZ_FIRST_QUERY_TRAIT << 5,
};

/* So many separate routes still cost less than one search that spreads to them all. */
enum { MZ_FEW = 16 };

typedef struct {
    mazed_cell end;
    mazed_cell exit; /* set when arrivals are matched with goals */
    uint32_t state;  /* in the task's tree, if it has one */
    uint32_t steps;  /* 0 when only the route tells */
    uint32_t visits; /* of an ordered search, this one included */
    double cost;     /* as written; negative when only the route tells */
    mz_route route;  /* when the task has no `retrace` */
} mz_arrival;

typedef MZ_LIST(mz_arrival) mz_arrivals;

typedef struct {
    mz_query *query;
    const mazed_paths_query *options; /* but for their journey, which the query has */
    mz_goals goals;
    unsigned traits;
    size_t wanted; /* an engine may stop after this many goals, and any that tie with the last */

    uint8_t *standings; /* by goal */
    size_t found, ruled_out;
    size_t next_probe; /* the effort at which goals are next looked at from their side */

    mz_arrivals arrivals;
    /* Adds the legs of an arrival to an empty route, last leg first. */
    void (*retrace)(const void *context, const mz_arrival *arrival, mz_arena *arena,
                    mz_route *route);
    const void *context;
    const mz_tree *tree; /* may be NULL */
    mazed_trace trace;   /* its count may be past what was recorded */
} mz_task;

mz_task mz_task_of(mz_query *query, const mazed_paths_query *options, mz_goals goals,
                   size_t wanted);

/* Forgets all arrivals, whose memory may have been released. */
void mz_task_restart(mz_task *task);

/* Each cell is noted once. */
void mz_arrive(mz_task *task, mz_arrival arrival);

/* Makes routes come from a tree. */
void mz_task_use_tree(mz_task *task, const mz_tree *tree);

/* An arrival's route, which may have to be traced into `room`. */
const mz_route *mz_route_of(const mz_task *task, const mz_arrival *arrival, mz_route *room);

bool mz_is_pending(const mz_task *task, uint32_t goal);
bool mz_is_ruled_out(const mz_task *task, uint32_t goal);

static inline bool mz_task_is_done(const mz_task *task) {
    return task->found >= MZ_MIN(task->wanted, task->goals.count - task->ruled_out);
}

/*
 * A goal that is boxed in shows it at once from its own side, where the entry's would be searched
 * in full. So as an engine's effort grows, in cells of a bit plane, a small share of it goes to
 * that.
 */
void mz_rule_out_boxed_goals(mz_task *task, size_t effort);

/* Leaves the first arrival at each goal, with its `exit` set, in the order of the reply. */
void mz_match_arrivals(mz_task *task);

/* By cost, then by exit. */
int mz_compare_arrivals(const void *a, const void *b);

#endif

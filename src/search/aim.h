/*
 * What makes Dijkstra's search A*: a goal to head for, and an estimate of the way there. With
 * landmarks it heads for each goal in turn, and keeps what it has settled on the way to the others.
 */
#ifndef MAZED_SEARCH_AIM_H
#define MAZED_SEARCH_AIM_H

#include "search/heap.h"
#include "search/index/landmarks.h"
#include "search/task.h"

typedef struct {
    mz_task *task;
    mz_heap waiting;     /* goals, by the least that each can cost */
    mz_heap settled;     /* the negated costs of the cheapest goals done, as many as are wanted */
    size_t futile_after; /* states taken; an estimate that guides worse is dropped */
    double bucket_width;

    uint32_t goal;
    mz_cell_list cells;
    double surcharge; /* ticks that every way in pays, and that the estimate leaves out */

    const mz_landmarks *landmarks; /* the estimate is theirs, or else the unhindered way's */
    mz_bearing bearing;
    mazed_rect rect;
    double greed;    /* the price at which that way is counted */
    double shortcut; /* no estimate is above this, which is the least that a way by link costs */
} mz_aim;

/* Aims at the first goal. Returns false if plain waves will serve the task better. */
MZ_DECLARE_KERNEL(bool, mz_take_aim, mz_aim *aim, mz_task *task);

/* Notes what the goal costs (INFINITY if it is not reached), and aims at the next that matters. */
MZ_DECLARE_KERNEL(bool, mz_aim_further, mz_aim *aim, double ticks);

#endif

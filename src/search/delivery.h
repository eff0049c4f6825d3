/* Turns arrivals into the paths that the caller asked for, and hands them over. */
#ifndef MAZED_SEARCH_DELIVERY_H
#define MAZED_SEARCH_DELIVERY_H

#include "search/smooth.h"
#include "search/straighten.h"
#include "search/task.h"

/* For the arrivals of one task; all but that starts as zeros. */
typedef struct {
    mz_task *task;
    bool partial;
    mz_route traced;
    mz_straightening straightening;
    mz_smoothing smoothing;
    mz_milestones milestones;
} mz_delivery;

/* Drops the arrivals that cost more than `max_cost`. */
void mz_drop_dear_arrivals(mz_delivery *delivery);

/* Moves the paths that will be delivered to the middle of their corridors, and orders them anew. */
void mz_centre_arrivals(mz_delivery *delivery);

/* As many as the query still takes. */
void mz_deliver_arrivals(mz_delivery *delivery);

#endif

/* Part of the pool: what is done when the budget has no room for an allocation. */
#ifndef MAZED_SERVER_SHORTAGE_H
#define MAZED_SERVER_SHORTAGE_H

#include "server/pool.h"

/* Takes over the budget's `reclaim`, and gives it back. */
void shortage_start(pool *workers);
void shortage_stop(pool *workers);

/* Names the job for which this thread may wait for memory, or NULL. Returns the one before. */
job *shortage_act_for(job *task);

/* Whether a job is waiting for memory, so that no other work should begin. */
bool shortage_is_acute(const pool *workers);

/* After each piece of an upload: refuses the request if a larger one needs its memory. */
void shortage_watch_upload(pool *workers, request *asked);

/* With the lock held, when any job has run. */
void shortage_end_claim(pool *workers, const job *task);

#endif

/* Part of the pool: cheap jobs do not wait behind dear ones. */
#ifndef MAZED_SERVER_TRIALS_H
#define MAZED_SERVER_TRIALS_H

#include "server/pool.h"

/* With the lock held: whether some job has no worker coming for it. */
bool trials_are_due(const pool *workers);

/* The thread that runs the short trials. */
void *trials_work(void *context);

/* The crew's `give_way`. */
void trials_give_way(crew *self, int64_t most);

#endif

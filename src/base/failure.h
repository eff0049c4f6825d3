/*
 * Any loop may run out of time and any allocation may be refused. Neither is passed up by hand:
 * the failure jumps to the nearest mz_try. That is safe because memory belongs to arenas and
 * buffers whose owners outlive the jump, and because no lock is held across a call that throws.
 */
#ifndef MAZED_BASE_FAILURE_H
#define MAZED_BASE_FAILURE_H

#include "mazed/status.h"

#include <stdbool.h>

/* Outcomes of the layers above the library, which passes them through and never throws them. */
#define MZ_REFUSED ((mazed_status)(MAZED_TIME_LIMIT + 1))  /* `last_refusal` says why */
#define MZ_DEFERRED ((mazed_status)(MAZED_TIME_LIMIT + 2)) /* too much for a network thread */

mazed_status mz_try(void (*work)(void *context), void *context);
_Noreturn void mz_throw(mazed_status status);

static inline void mz_require(bool condition, mazed_status otherwise) {
    if (!condition)
        mz_throw(otherwise);
}

static inline void mz_check(mazed_status status) {
    mz_require(status == MAZED_OK, status);
}

#endif

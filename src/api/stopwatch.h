/* Splits a request's time into the phases of Server-Timing. */
#ifndef MAZED_API_STOPWATCH_H
#define MAZED_API_STOPWATCH_H

#include "mazed/workspace.h"

#define MILLISECOND INT64_C(1000000)
#define SECOND INT64_C(1000000000)

typedef enum {
    PHASE_IDLE,
    PHASE_DECODE,
    PHASE_QUEUE,
    PHASE_SOLVE,
    PHASE_ENCODE,
    PHASE_COUNT
} phase;

typedef struct {
    int64_t spent[PHASE_COUNT];
    int64_t since;
    phase current;
} stopwatch;

/* Returns the time now. */
static inline int64_t stopwatch_switch(stopwatch *watch, phase next) {
    const int64_t now = mazed_now();
    watch->spent[watch->current] += now - watch->since;
    watch->since = now;
    watch->current = next;
    return now;
}

#endif

/* JSON lines on standard error. A line that would block is dropped and counted. */
#ifndef MAZED_SERVER_LOG_H
#define MAZED_SERVER_LOG_H

#include "api/stopwatch.h"
#include "base/text/problem.h"
#include "server/settings.h"

/* Starts, stops and failures are written at every level. */
__attribute__((format(printf, 2, 3))) void log_event(log_level level, const char *format, ...);

enum { TRACE_ID_LENGTH = 32 };

/* Nothing here is a client's free text. */
typedef struct {
    const char *id, *route;
    unsigned status;
    problem_code code;
    size_t bytes_in, bytes_out;
    int64_t duration;
    const stopwatch *watch;
    const char *trace_id; /* optional; no zero ends it */
} request_record;

static inline log_level log_level_of(unsigned status) {
    return status >= 400 ? LOG_WARN : LOG_INFO;
}

void log_request(const request_record *record);

size_t log_dropped_lines(void);

#endif

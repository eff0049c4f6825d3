#include "server/log.h"

#include "api/problem_reply.h"
#include "base/text/utf8.h"

#include <limits.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { MESSAGE_SIZE = 512 };

static atomic_size_t dropped_lines;

static void write_line(log_level level, const char *fields) {
    static const char *const levels[] = {"error", "warn", "info"};
    struct timespec now;
    struct tm utc;
    char date[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(date, sizeof date, "%FT%T", gmtime_r(&now.tv_sec, &utc));

    char line[PIPE_BUF]; /* so that lines from several threads never mix */
    const int length = snprintf(line, sizeof line, "{\"time\":\"%s.%03ldZ\",\"level\":\"%s\",%s}\n",
                                date, now.tv_nsec / 1000000, levels[level], fields);
    struct pollfd out = {.fd = STDERR_FILENO, .events = POLLOUT};
    if (poll(&out, 1, 0) != 1 || write(STDERR_FILENO, line, (size_t)length) != length)
        dropped_lines++;
}

void log_event(log_level level, const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    char fields[TEXT_ESCAPED_SIZE(MESSAGE_SIZE) + 16];
    *text_escape(stpcpy(fields, "\"message\":"), message, strlen(message)) = '\0';
    write_line(level, fields);
}

static double in_ms(int64_t nanoseconds) {
    return (double)nanoseconds / MILLISECOND;
}

void log_request(const request_record *record) {
    const int64_t *spent = record->watch->spent;
    const phrase trace =
        record->trace_id ? phrase_of("\"trace_id\":\"%.*s\",", TRACE_ID_LENGTH, record->trace_id)
                         : (phrase){""};
    char fields[2 * MESSAGE_SIZE];
    snprintf(fields, sizeof fields,
             "\"message\":\"request\",\"request_id\":\"%s\",%s\"route\":\"%s\",\"status\":%u,"
             "\"code\":\"%s\",\"bytes_in\":%zu,\"bytes_out\":%zu,\"ms\":%.3f,\"decode_ms\":%.3f,"
             "\"queue_ms\":%.3f,\"solve_ms\":%.3f,\"encode_ms\":%.3f",
             record->id, trace.text, record->route, record->status, problem_name(record->code),
             record->bytes_in, record->bytes_out, in_ms(record->duration),
             in_ms(spent[PHASE_DECODE]), in_ms(spent[PHASE_QUEUE]), in_ms(spent[PHASE_SOLVE]),
             in_ms(spent[PHASE_ENCODE]));
    write_line(log_level_of(record->status), fields);
}

size_t log_dropped_lines(void) {
    return dropped_lines;
}

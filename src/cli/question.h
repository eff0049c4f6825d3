/* What the words after `mazed solve` ask for. */
#ifndef MAZED_CLI_QUESTION_H
#define MAZED_CLI_QUESTION_H

#include "api/request.h"
#include "cli/flags.h"

typedef struct {
    const operation *op;
    bool has_route;
    const char *path;   /* "-" for standard input; NULL when a field is the grid */
    char **fields;      /* each name=value, up to a NULL */
    const char *output; /* NULL for standard output */

    const char *draw;  /* the value for that field, or NULL */
    bool draw_is_weak; /* it gives way to a request's own */
} question;

/* Returns false after naming what is wrong on standard error. */
bool read_question(question *wanted, const command_line *line);

/* The value that the command line gives a field, or NULL. */
const char *question_field(const question *wanted, byte_span name);

/* Whether a key is one that brings the grid. */
bool names_a_source(byte_span key);

static inline byte_span span_of(const char *text) {
    return (byte_span){text, strlen(text)};
}

/* Says what is wrong on standard error, and returns false. */
__attribute__((format(printf, 1, 2))) bool complain(const char *format, ...);

#endif

/* Why a request is refused. */
#ifndef MAZED_BASE_TEXT_PROBLEM_H
#define MAZED_BASE_TEXT_PROBLEM_H

#include <stddef.h>

typedef enum {
    NO_PROBLEM,
    INVALID_JSON,
    INVALID_ENCODING,
    INVALID_HTTP,
    UNAUTHORIZED,
    ORIGIN_NOT_ALLOWED,
    NOT_FOUND,
    UNKNOWN_GRID,
    METHOD_NOT_ALLOWED,
    GRID_TOO_LARGE,
    BODY_TOO_LARGE,
    UNSUPPORTED_ENCODING,
    INVALID_REQUEST,
    INVALID_GRID,
    UNKNOWN_VALUE,
    OUT_OF_BOUNDS,
    ENTRY_BLOCKED,
    TOO_MANY_PATHS,
    TOO_MANY_QUERIES,
    RESPONSE_TOO_LARGE,
    TIME_LIMIT,
    BUSY,
    PROBLEM_CODE_COUNT,
} problem_code;

typedef struct {
    problem_code code;
    char pointer[192]; /* empty when no field is at fault */
    char detail[448];
} problem;

__attribute__((format(printf, 3, 4))) problem problem_of(problem_code code, const char *pointer,
                                                         const char *format, ...);

/* Throws MZ_REFUSED, leaving the problem for `last_refusal` on this thread. */
__attribute__((format(printf, 3, 4))) _Noreturn void refuse(problem_code code, const char *pointer,
                                                            const char *format, ...);
const problem *last_refusal(void);

/* Short text by value, for use as an argument. */
typedef struct {
    char text[sizeof((problem *)0)->pointer];
} phrase;

__attribute__((format(printf, 1, 2))) phrase phrase_of(const char *format, ...);

/* A client's text, shortened, as a JSON string. */
phrase quoted(const char *text, size_t length);

/* A JSON Pointer one key deeper. */
phrase pointer_to(const char *parent, const char *key);

#endif

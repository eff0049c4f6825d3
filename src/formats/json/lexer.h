/*
 * Strict JSON, a token at a time, from input that comes in pieces. A string arrives as a start,
 * any number of stretches of decoded text, and an end, so none has to be held whole.
 */
#ifndef MAZED_FORMATS_JSON_LEXER_H
#define MAZED_FORMATS_JSON_LEXER_H

#include "base/text/number.h"

#include <stdint.h>

/* A request needs few levels. A Tiled map takes two more for each group within a group. */
enum { MAX_DEPTH = 16, MAX_MAP_DEPTH = 63 };

typedef enum {
    TOKEN_NONE, /* the input ends here, or in the middle of the token at `at` */
    TOKEN_OBJECT,
    TOKEN_ARRAY,
    TOKEN_CLOSE,
    TOKEN_SEPARATOR,
    TOKEN_STRING,
    TOKEN_TEXT,
    TOKEN_STRING_END,
    TOKEN_NUMBER,
    TOKEN_NULL,
    TOKEN_FALSE,
    TOKEN_TRUE,
} token_kind;

typedef struct {
    token_kind kind;
    const char *raw;  /* it ends at the lexer's `at` */
    const char *text; /* of a number too */
    size_t length;    /* of the text, which is whole characters */
    double number;
    char unescaped[4];
} token;

typedef enum {
    EXPECT_BODY,
    EXPECT_VALUE,
    EXPECT_VALUE_OR_CLOSE,
    EXPECT_KEY,
    EXPECT_KEY_OR_CLOSE,
    EXPECT_COLON,
    EXPECT_COMMA_OR_CLOSE,
    EXPECT_END,
    IN_KEY,
    IN_STRING,
} expectation;

typedef struct {
    const char *at, *end;
    uint64_t end_offset; /* in the whole input */
    expectation expects;
    int depth;
    uint64_t objects;  /* bit d: the container at depth d is an object */
    bool nests_deeply; /* to MAX_MAP_DEPTH */
    bool among_cells;  /* NaN, Infinity and -Infinity, as Python writes them, are read as null */
} lexer;

/* Refuses broken input. */
void lexer_next(lexer *input, token *next);

uint64_t lexer_offset(const lexer *input, const char *at);

static inline const char *skip_space(const char *at, const char *end) {
    while (at < end && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t'))
        at++;
    return at;
}

/*
 * Reads a cell that is a number, a word, or a string without escapes (as one TOKEN_TEXT) that lies
 * whole in the input. Returns its end, or NULL for anything else.
 */
const char *read_plain_scalar(const char *at, const char *end, token *scalar);

#endif

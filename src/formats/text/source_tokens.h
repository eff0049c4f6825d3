/* Source code, cut up just enough to find an array in it, whatever the language. */
#ifndef MAZED_FORMATS_TEXT_SOURCE_TOKENS_H
#define MAZED_FORMATS_TEXT_SOURCE_TOKENS_H

#include "formats/text/lines.h"

typedef enum {
    SOURCE_END,
    SOURCE_OPEN, /* any bracket */
    SOURCE_CLOSE,
    SOURCE_COMMA,
    SOURCE_SEMICOLON,
    SOURCE_BINDING, /* "=" or ":" */
    SOURCE_WORD,    /* a name, a number or an operator */
    SOURCE_STRING,  /* with its quotes */
    SOURCE_BLOCK,   /* what a string of several lines holds */
} source_kind;

typedef struct {
    source_kind kind;
    byte_span text;
    size_t line;
} source_token;

typedef struct {
    mazed_workspace *workspace;
    const char *at, *end;
    size_t line;
    source_kind last;
} source_reader;

static inline source_reader source_of(byte_span text, mazed_workspace *workspace) {
    return (source_reader){workspace, text.bytes, span_end(text), 1, SOURCE_END};
}

/* Skips blanks and comments. */
source_token source_next(source_reader *reader);

/* What a SOURCE_STRING holds, with its escapes undone. */
byte_span source_string(byte_span quoted_text, mz_arena *arena);

#endif

/* Finding the grid among all the brackets of a program. */
#ifndef MAZED_FORMATS_TEXT_ARRAY_SEARCH_H
#define MAZED_FORMATS_TEXT_ARRAY_SEARCH_H

#include "formats/text/source_tokens.h"

typedef enum {
    ARRAY_NONE,
    ARRAY_OF_LISTS,   /* each row in brackets */
    ARRAY_FLAT,       /* one list, whose lines or semicolons end the rows */
    ARRAY_OF_STRINGS, /* rows of characters */
    ARRAY_OF_OBJECTS, /* or of colours: only JSON's reader knows those */
} array_kind;

typedef struct {
    array_kind kind;
    source_reader start; /* before its first row */
    const char *end;     /* past its last */
    size_t rows, cols;   /* roughly: the longest row counts */
    size_t line;         /* of its first row */
    size_t depth;        /* of the brackets round its rows */
    size_t broken_line;  /* of something among its rows that is no row; else 0 */
} found_array;

typedef struct {
    found_array best;
    size_t rival_line; /* of another that could as well be the grid; else 0 */
} array_search;

array_search search_arrays(source_reader reader);

#endif

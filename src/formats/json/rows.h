/* The quick way through arrays of cells, and through text. */
#ifndef MAZED_FORMATS_JSON_ROWS_H
#define MAZED_FORMATS_JSON_ROWS_H

#include "formats/cells.h"
#include "formats/json/lexer.h"

/* The value of a number, a word, or a TOKEN_TEXT that is a whole string. */
value value_of_token(const token *scalar);

/*
 * With the lexer before a value in an array of cells, takes as many cells (and, unless the grid is
 * flat, row breaks) as are plain, and leaves the lexer ready to go on. `memo` is filled as needed.
 */
void rows_skim(cell_sink *cells, lexer *input, buffer *memo);

/* One cell for each character. */
void rows_add_text(cell_sink *cells, const char *text, size_t length);

#endif

/* Cells as [r, g, b] or [r, g, b, a]. */
#ifndef MAZED_FORMATS_JSON_COLOUR_CELLS_H
#define MAZED_FORMATS_JSON_COLOUR_CELLS_H

#include "formats/cells.h"
#include "formats/json/lexer.h"

typedef struct {
    uint8_t rgba[4];
    size_t channels;
} colour_cell;

/* Takes the tokens after the opening bracket; returns true once it has added the cell. */
bool colour_cell_take(colour_cell *colour, cell_sink *cells, const token *next);

/* With the lexer before a value in an array of cells, takes plain colours, each with its comma. */
void colour_cells_skim(cell_sink *cells, lexer *input);

void colour_cells_finish(const cell_sink *cells);

#endif

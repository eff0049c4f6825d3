/* Cells as objects that say which of their sides are walls. Each becomes a mask. */
#ifndef MAZED_FORMATS_JSON_OBJECT_CELLS_H
#define MAZED_FORMATS_JSON_OBJECT_CELLS_H

#include "formats/cells.h"
#include "formats/json/lexer.h"

/* Each is a set of sides, with 1, 2, 4 and 8 for top, right, bottom and left. */
typedef struct {
    uint8_t shut, open;
    uint8_t unclear; /* named, but with some other kind of value */
} side_report;

enum { LONGEST_SIDE_KEY = 8 };

typedef struct {
    int depth; /* of containers within the cell */
    char key[LONGEST_SIDE_KEY];
    size_t key_length;
    token_kind walls; /* what opened "walls", while it is open */
    int listed;       /* the items of "walls" so far */
    side_report direct, under_walls;
} object_cell;

/*
 * Takes the tokens after the opening brace; returns true once it has added the cell, and to `named`
 * the sides that it names.
 */
bool object_cell_take(object_cell *object, cell_sink *cells, const lexer *input, const token *next,
                      uint8_t *named);

/* Shuts the border on the sides that no cell has named. The grid's size must be set. */
void object_cells_finish(cell_sink *cells, uint8_t named, mazed_workspace *workspace,
                         mz_arena *arena);

#endif

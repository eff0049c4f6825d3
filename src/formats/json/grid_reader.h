/* Turns the tokens of a grid's cells, in any of their forms, into codes. */
#ifndef MAZED_FORMATS_JSON_GRID_READER_H
#define MAZED_FORMATS_JSON_GRID_READER_H

#include "base/bytes/base64.h"
#include "formats/json/lexer.h"
#include "formats/json/packed_grid.h"

typedef enum {
    READ_NOTHING, /* not begun, or finished */
    READ_BETWEEN_ROWS,
    READ_CELLS,
    READ_STRING_CELL,
    READ_TEXT_ROW,
    READ_WHOLE_TEXT,
    READ_BASE64,
} reading;

typedef struct {
    cell_sink cells;
    reading state;
    layer_data data; /* of a grid that is an object */
    bool is_text;
    bool held_return;   /* a CR that a LF may follow */
    size_t blank_lines; /* since the last row */
    mz_arena arena;
    buffer memo;
    buffer bytes; /* the string cell so far, or the packed data */
    base64_reader base64;
} grid_reader;

void grid_reader_start(grid_reader *reader, decoded_grid *out, size_t max_cells,
                       mazed_allocator allocator);
void grid_reader_free(grid_reader *reader);

/* Begins with the first token of `grid` or, if `flat`, of its `data`. */
void grid_reader_begin(grid_reader *reader, const token *first, bool flat);

/* Reads on until the input or the cells end; the state tells which. */
void grid_reader_read(grid_reader *reader, lexer *input);

/* Adds what cells are still due and sets the size. `keys` is what cJSON read of the grid. */
void grid_reader_complete(grid_reader *reader, const cJSON *keys, mazed_workspace *workspace);

/* Completes and seals the grid, and frees the reader. */
void grid_reader_finish(grid_reader *reader, const cJSON *keys, mazed_workspace *workspace);

#endif

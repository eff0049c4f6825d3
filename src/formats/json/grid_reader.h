/* Turns the tokens of a grid's cells, in any of their forms, into codes. */
#ifndef MAZED_FORMATS_JSON_GRID_READER_H
#define MAZED_FORMATS_JSON_GRID_READER_H

#include "base/bytes/base64.h"
#include "formats/json/colour_cells.h"
#include "formats/json/object_cells.h"
#include "formats/json/packed_grid.h"

typedef enum {
    READ_NOTHING, /* not begun, or finished */
    READ_BETWEEN_ROWS,
    READ_CELLS,
    READ_STRING_CELL,
    READ_COLOUR_CELL,
    READ_OBJECT_CELL,
    READ_TEXT_ROW,
    READ_WHOLE_TEXT,
    READ_BASE64,
} reading;

/* The cells of one grid are all of one kind, holes aside. */
typedef enum { SCALAR_CELLS, COLOUR_CELLS, OBJECT_CELLS } cell_kind;

typedef struct {
    cell_sink cells;
    reading state;
    const lexer *input; /* while it reads */
    streamed_data data; /* of a grid that is an object */
    cell_kind kind;
    union { /* the cell being read */
        colour_cell colour;
        object_cell object;
    };
    uint8_t named_sides;
    bool is_text;
    bool held_return;   /* a CR that a LF may follow */
    size_t blank_lines; /* since the last row */
    mz_arena arena;
    buffer memo;
    buffer string; /* the cell so far */
    base64_reader base64;
} grid_reader;

void grid_reader_start(grid_reader *reader, decoded_grid *out, size_t max_cells,
                       mazed_allocator allocator);
void grid_reader_free(grid_reader *reader);

/* These take the first token, an array or a string, of `grid` or of some `data` within it. */
void grid_reader_begin(grid_reader *reader, const token *first);
void grid_reader_begin_data(grid_reader *reader, const token *first);

/* Starts a chunk, which the data that follows belongs to. */
void grid_reader_add_chunk(grid_reader *reader);

static inline chunk *grid_reader_last_chunk(const grid_reader *reader) {
    return (chunk *)(void *)(reader->data.chunks.bytes + reader->data.chunks.length) - 1;
}

/* Reads on until the input or the cells end; the state tells which. */
void grid_reader_read(grid_reader *reader, lexer *input);

/* Adds what cells are still due and sets the size. `keys` is what cJSON read of the grid. */
void grid_reader_complete(grid_reader *reader, const cJSON *keys, mazed_workspace *workspace);

/* Completes and seals the grid, and frees the reader. */
void grid_reader_finish(grid_reader *reader, const cJSON *keys, mazed_workspace *workspace);

#endif

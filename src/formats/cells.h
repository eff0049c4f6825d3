/* A grid under construction: its codes so far, and the values they stand for. */
#ifndef MAZED_FORMATS_CELLS_H
#define MAZED_FORMATS_CELLS_H

#include "base/workspace.h"
#include "formats/json/skim.h"
#include "formats/values.h"
#include "mazed/board.h"

typedef enum {
    FORM_NONE, /* sent as `grid`, not as a file */
    FORM_CHARACTERS,
    FORM_TABLE,
    FORM_ARRAY,
    FORM_POSTS,
    FORM_MOVINGAI,
    FORM_TILED,
    FORM_PICTURE,
    FORM_COUNT,
} file_form;

/* How a text file was drawn, for drawing the answer alike. */
typedef struct {
    char separator;                      /* between a table's fields */
    char post[5], across[5], upright[5]; /* the characters of thin walls, in UTF-8 */
    uint8_t cell_width, cell_height;     /* of thin walls: characters between two posts */
} text_style;

enum { MAX_SKIPPED = 8 };

typedef struct {
    mazed_grid grid; /* complete once sealed */
    buffer codes;
    value_table values;
    buffer word_memo;   /* until it is sealed: see cells_add_words */
    bool spaced_digits; /* it was text that mixes digits with spaces */

    /* What the source said besides its cells. */
    file_form form;
    buffer shut_sides; /* of `posts`: a byte a cell, with bit `1 << MAZED_UP` and so on */
    bool object_cells; /* the numbers are masks that have 1, 2, 4, 8 for U, R, D, L */
    bool is_picture;   /* the cells are pixels: greys from 0 to 255, or colours */
    mazed_hex hex;
    text_style style;
    const char *skipped[MAX_SKIPPED]; /* static phrases for what was left out, up to a NULL */
} decoded_grid;

decoded_grid decoded_grid_new(mazed_allocator allocator);
void decoded_grid_free(decoded_grid *decoded);

/* What a value that a request names stands for here: in a picture, "#rrggbb" is a pixel. */
value decoded_grid_meaning(const decoded_grid *decoded, value named);

/* Notes a static phrase, once. */
void decoded_grid_skip(decoded_grid *decoded, const char *what);

/* Fibonacci hashing. A memo needs no keyed hash, since a clash costs only one lookup. */
static inline uint32_t memo_place(uint32_t word, int bits) {
    return word * UINT32_C(0x9E3779B1) >> (32 - bits);
}

enum { RECENT_CHARACTER_BITS = 6 }; /* a text maze has a few dozen characters at most */

typedef struct {
    decoded_grid *out;
    size_t max_cells;
    size_t count;
    size_t row_start; /* the count when the open row began */
    bool flat;        /* there are no rows yet: the size is given apart */
    int top, left;    /* where the first cell lies in the source's own coordinates */

    /* For cells spelled by one byte: its code plus one, or 0 while it is not known. */
    uint32_t byte_codes[256];
    byte_shortlist shortlist;
    struct {
        uint32_t bytes, code;
    } recent[1 << RECENT_CHARACTER_BITS]; /* for longer characters */
} cell_sink;

void cells_start(cell_sink *cells, decoded_grid *out, size_t max_cells);

/* `pointer`, or "/file" once the grid has a `form`. */
const char *cells_source(const cell_sink *cells, const char *pointer);

/* Where the next cell stands in the request. */
phrase cells_pointer(const cell_sink *cells);

/* Refuses a value that a grid may not hold. */
uint32_t cells_code_of(cell_sink *cells, value subject);

void cells_add_codes(cell_sink *cells, const uint32_t *codes, size_t count);

static inline void cells_add(cell_sink *cells, uint32_t code) {
    if (cells->out->grid.wide || cells->out->values.count > 256) {
        cells_add_codes(cells, &code, 1);
        return;
    }
    *buffer_room(&cells->out->codes, 1) = (char)code;
    cells->out->codes.length = ++cells->count;
}

/* With this many values the table is out of the processor's cache, and memos mostly miss. */
static inline bool cells_are_varied(const cell_sink *cells) {
    return cells->out->values.count > 8192;
}

enum { VALUES_AT_ONCE = 32 }; /* about as many fetches as a processor has in flight */

/* Looks them up together, which is quicker when the cells are varied. */
void cells_add_values(cell_sink *cells, const value *values, size_t count);

/* Room for one-byte codes written in place, which `cells_commit` then counts. */
static inline uint8_t *cells_room(cell_sink *cells, size_t count) {
    return (uint8_t *)buffer_room(&cells->out->codes, count + SKIM_OVERRUN);
}

static inline void cells_commit(cell_sink *cells, size_t count) {
    cells->out->codes.length = cells->count += count;
}

void cells_learn_byte(cell_sink *cells, char byte, value meaning);

/* Adds a cell for each byte up to the first that is not known; returns how many. */
size_t cells_add_known_bytes(cell_sink *cells, const char *bytes, size_t count);

/* Adds a number for each byte. */
void cells_add_bytes(cell_sink *cells, const void *bytes, size_t count, bool is_signed);

/* Adds a cell for each four bytes, aligned or not. A grid has one `meaning` for all its words. */
void cells_add_words(cell_sink *cells, const void *words, size_t count,
                     value (*meaning)(uint32_t word));

/* These add pixels, of one byte or of four, and make the grid a picture. */
void cells_add_greys(cell_sink *cells, const uint8_t *greys, size_t count);
void cells_add_colours(cell_sink *cells, const uint8_t *rgba, size_t count);

/* Gives another code to a cell that was added. The code must fit the cells' width. */
static inline void cells_replace(cell_sink *cells, size_t index, uint32_t code) {
    assert(cells->out->grid.wide || code <= UINT8_MAX);
    if (cells->out->grid.wide)
        memcpy(cells->out->codes.bytes + index * sizeof code, &code, sizeof code);
    else
        cells->out->codes.bytes[index] = (char)code;
}

/*
 * Leaves the grid as if its cells had been added as they now stand, each value through `convert`
 * (optional). No cell may be added afterwards.
 */
void cells_renumber(cell_sink *cells, value (*convert)(value), mazed_workspace *workspace,
                    mz_arena *arena);

/* These refuse a grid that is past a limit or has uneven rows. */
void cells_check_size(const cell_sink *cells, double rows, double cols);
_Noreturn void cells_refuse_count(const cell_sink *cells);
void cells_check_limits(const cell_sink *cells);
void cells_end_row(cell_sink *cells, const char *pointer);

/* Completes the grid, whose `rows` and `cols` are set. */
void cells_seal(cell_sink *cells);

#endif

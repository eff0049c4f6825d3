/*
 * Decodes a request body as it arrives, wherever it is cut. The grid's cells go straight to codes.
 * A `file` goes to its bytes. All else is checked, and copied without white space for cJSON to read
 * at the end.
 */
#ifndef MAZED_FORMATS_JSON_BODY_H
#define MAZED_FORMATS_JSON_BODY_H

#include "formats/json/file_string.h"
#include "formats/json/grid_reader.h"

enum { MAX_OUTSIDE_GRID = 2 << 20, CARRY_SIZE = 2 * NUMBER_MAX_LENGTH };

typedef struct {
    size_t max_cells, max_body;
} body_limits;

/* Which value comes next, going by the key before it. */
typedef enum {
    ROLE_NONE,
    ROLE_FILE,
    ROLE_GRID,
    ROLE_CHUNKS,
    ROLE_DATA,
    ROLE_WIDTH,
    ROLE_HEIGHT,
    ROLE_X,
    ROLE_Y,
    ROLE_COUNT,
} value_role;

typedef struct {
    body_limits limits;
    mz_arena arena;
    size_t received;

    lexer input;
    grid_reader grid;
    int grid_depth; /* of the container that holds the grid: 1, or 0 if the grid is all there is */
    file_string file;
    buffer outside;

    buffer key;       /* the one being read, decoded */
    buffer seen_keys; /* a hash table of (object, key) */
    size_t seen_count;
    uint64_t key_offset;
    uint64_t object_offsets[MAX_DEPTH + 1];
    value_role role;
    bool in_grid;   /* within a grid that is an object */
    bool in_chunks; /* within its "chunks", which count as the grid and so are not copied */
    chunk declared; /* the size that the grid says it has */

    size_t carried; /* the start of a token that the last piece cut off */
    char carry[CARRY_SIZE];
} body;

/* Feeding a body and reading its fields may throw. */
void body_start(body *reader, body_limits limits, decoded_grid *grid, mazed_allocator allocator);
void body_free(body *reader);

/*
 * Before any input: it will be a grid alone, which is then what `body_fields` reads. Messages count
 * its bytes from `offset`.
 */
void body_expect_bare_grid(body *reader, uint64_t offset);

void body_feed(body *reader, byte_span input);

/* Reads what is outside the grid. The result lives as long as the body. */
const cJSON *body_fields(body *reader);

/* The bytes of `file`, once the fields are read. They are NULL if it was not sent. */
static inline byte_span body_file(const body *reader) {
    return (byte_span){reader->file.bytes.bytes, reader->file.bytes.length};
}

/* The number of cells, whether or not they are unpacked yet; for chunks, the most there may be. */
double body_cell_count(const body *reader);

problem body_too_large(size_t max_body);

#endif

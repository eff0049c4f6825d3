#include "formats/json/body.h"

#include "base/bytes/hash.h"
#include "base/text/utf8.h"

#include <inttypes.h>
#include <stdlib.h>

/* While this thread parses, cJSON's nodes come from the body's arena. */
static _Thread_local mz_arena *node_arena;

static void *allocate_node(size_t size) {
    return node_arena ? mz_alloc(node_arena, size, 1) : malloc(size);
}

static void free_node(void *node) {
    if (!node_arena)
        free(node);
}

__attribute__((constructor)) static void hook_cjson(void) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate_node, free_node});
}

void body_start(body *reader, body_limits limits, decoded_grid *grid, mazed_allocator allocator) {
    memset(reader, 0, offsetof(body, carry));
    reader->limits = limits;
    reader->arena.allocator = reader->outside.allocator = allocator;
    reader->key.allocator = reader->seen_keys.allocator = allocator;
    reader->file.bytes.allocator = allocator;
    reader->grid_depth = 1;
    grid_reader_start(&reader->grid, grid, limits.max_cells, allocator);
}

void body_expect_bare_grid(body *reader, uint64_t offset) {
    reader->input.end_offset = offset;
    reader->grid_depth = 0;
    reader->role = ROLE_GRID;
}

void body_free(body *reader) {
    buffer_free(&reader->file.bytes);
    grid_reader_free(&reader->grid);
    buffer_free(&reader->outside);
    buffer_free(&reader->key);
    buffer_free(&reader->seen_keys);
    mz_arena_clear(&reader->arena, 0);
}

problem body_too_large(size_t max_body) {
    return problem_of(BODY_TOO_LARGE, NULL,
                      "The body is larger than %zu bytes, as sent or after gunzip. Pack the grid "
                      "as base64, or raise --max-body.",
                      max_body);
}

static bool is_same_item(const void *item, uint32_t other) {
    return *(const uint32_t *)item == other;
}

/* Keys are not kept: 63 bits of a keyed hash stand for one, and the item holds half of them. */
static void refuse_repeated_key(body *reader) {
    const buffer *key = &reader->key;
    const uint64_t hash =
        keyed_hash(key->bytes, key->length, reader->object_offsets[reader->input.depth]);
    const mz_slot seen = {(uint32_t)hash, (uint32_t)(hash >> 33)};
    const mz_hash_index index = hash_table_reserve(&reader->seen_keys, ++reader->seen_count);
    mz_slot *slot = mz_find_slot(index, seen.hash, is_same_item, &seen.item);
    if (slot->item != MZ_NO_ITEM)
        refuse(INVALID_JSON, NULL, "Broken JSON at byte %" PRIu64 ": the key %s is repeated.",
               reader->key_offset, quoted(key->bytes, key->length).text);
    *slot = seen;
}

/* How many containers deep the lexer is, counted from the one that holds the grid. */
typedef enum { AT_FIELDS, AT_GRID_KEYS, AT_CHUNKS, AT_CHUNK_KEYS } level;

static level level_of(const body *reader) {
    return (level)(reader->input.depth - reader->grid_depth);
}

/* Each level has its own stretch of the roles. */
static value_role role_of_key(const body *reader, value_role first, value_role last) {
    static const char *const keys[ROLE_COUNT] = {
        [ROLE_FILE] = "file", [ROLE_GRID] = "grid",   [ROLE_CHUNKS] = "chunks",
        [ROLE_DATA] = "data", [ROLE_WIDTH] = "width", [ROLE_HEIGHT] = "height",
        [ROLE_X] = "x",       [ROLE_Y] = "y"};
    const buffer *key = &reader->key;
    for (value_role role = first; role <= last; role++)
        if (key->length == strlen(keys[role]) && memcmp(key->bytes, keys[role], key->length) == 0)
            return role;
    return ROLE_NONE;
}

static void end_key(body *reader) {
    refuse_repeated_key(reader);
    if (level_of(reader) == AT_FIELDS) {
        reader->in_grid = false;
        reader->role = role_of_key(reader, ROLE_FILE, ROLE_GRID);
    } else if (level_of(reader) == AT_GRID_KEYS && reader->in_grid) {
        reader->role = role_of_key(reader, ROLE_CHUNKS, ROLE_HEIGHT);
    } else if (level_of(reader) == AT_CHUNK_KEYS && reader->in_chunks) {
        reader->role = role_of_key(reader, ROLE_DATA, ROLE_Y);
    }
}

static void copy_outside(body *reader, const char *bytes, size_t length) {
    if (reader->outside.length + length > MAX_OUTSIDE_GRID)
        refuse(BODY_TOO_LARGE, NULL,
               "Outside the grid a body may have %d bytes (2 MiB), whatever --max-body says. Split "
               "the request, or name cells by their value.",
               MAX_OUTSIDE_GRID);
    buffer_append(&reader->outside, bytes, length);
}

static bool begin_file(body *reader, const token *first) {
    if (first->kind == TOKEN_STRING)
        file_string_begin(&reader->file);
    else if (first->kind != TOKEN_NULL)
        refuse(INVALID_REQUEST, "/file",
               "\"file\" must be a string: the file's text, or a base64 data: URL. Rows of cells "
               "go in \"grid\".");
    return first->kind == TOKEN_STRING;
}

static bool begin_grid(body *reader, const token *first) {
    const bool has_cells = first->kind == TOKEN_ARRAY || first->kind == TOKEN_STRING;
    reader->in_grid = first->kind == TOKEN_OBJECT;
    if (has_cells)
        grid_reader_begin(&reader->grid, first);
    else if (!reader->in_grid && first->kind != TOKEN_NULL)
        refuse(
            INVALID_GRID, "/grid",
            "\"grid\" must be an array of rows, one text, or {\"width\", \"height\", \"data\"}.");
    return has_cells;
}

static bool begin_data(body *reader, const token *first) {
    if (first->kind != TOKEN_ARRAY && first->kind != TOKEN_STRING)
        return false;
    reader->grid.data.has_data |= !reader->in_chunks;
    grid_reader_begin_data(&reader->grid, first);
    return true;
}

/* A grid that is too large is refused as soon as its size is known. */
static void note_measure(body *reader, value_role role, const token *first) {
    chunk *area = reader->in_chunks ? grid_reader_last_chunk(&reader->grid) : &reader->declared;
    double *measure = role == ROLE_WIDTH    ? &area->width
                      : role == ROLE_HEIGHT ? &area->height
                      : role == ROLE_X      ? &area->x
                                            : &area->y;
    if (first->kind == TOKEN_NUMBER)
        *measure = role >= ROLE_X ? first->number : MZ_MAX(first->number, 0);
    cells_check_size(&reader->grid.cells, area->height, area->width);
}

/* Looks at the first token of a value with a role; returns whether another reader takes it. */
static bool begin_role(body *reader, const token *first) {
    const value_role role = reader->role;
    reader->role = ROLE_NONE;
    switch (role) {
    case ROLE_FILE:
        return begin_file(reader, first);
    case ROLE_GRID:
        return begin_grid(reader, first);
    case ROLE_CHUNKS:
        return reader->grid.data.has_chunks = reader->in_chunks = first->kind == TOKEN_ARRAY;
    case ROLE_DATA:
        return begin_data(reader, first);
    default:
        note_measure(reader, role, first);
        return false;
    }
}

static void among_chunks(body *reader, const token *next) {
    if (next->kind == TOKEN_OBJECT && level_of(reader) == AT_CHUNK_KEYS)
        grid_reader_add_chunk(&reader->grid);
    reader->in_chunks = level_of(reader) >= AT_CHUNKS;
}

/* cJSON cuts a string at \u0000, reads 63 bytes of a number, and rounds 2^53 + 1 down. */
static void copy_token(body *reader, const token *next) {
    const size_t raw_length = (size_t)(reader->input.at - next->raw);
    if (next->kind == TOKEN_TEXT && next->text[0] == TEXT_NUL[0]) {
        copy_outside(reader, next->text, next->length);
    } else if (next->kind == TOKEN_NUMBER && raw_length > 15) {
        const phrase plain = phrase_of("%.17g", MZ_MIN(MZ_MAX(next->number, -1e308), 1e308));
        copy_outside(reader, plain.text, strlen(plain.text));
    } else {
        copy_outside(reader, next->raw, raw_length);
    }
}

static void take_token(body *reader, const token *next) {
    const lexer *input = &reader->input;
    const bool was_in_chunks = reader->in_chunks;
    const bool is_taken =
        reader->role != ROLE_NONE && next->kind != TOKEN_SEPARATOR && begin_role(reader, next);
    if (was_in_chunks)
        among_chunks(reader, next);
    else if (is_taken)
        copy_outside(reader, "true", 4); /* so that cJSON sees the key */
    else
        copy_token(reader, next);
    if (next->kind == TOKEN_OBJECT) {
        reader->object_offsets[input->depth] = lexer_offset(input, next->raw);
    } else if (input->expects == IN_KEY && next->kind == TOKEN_STRING) {
        reader->key_offset = lexer_offset(input, next->raw);
        reader->key.length = 0;
        buffer_room(&reader->key, 0);
    } else if (input->expects == IN_KEY) {
        buffer_append(&reader->key, next->text, next->length);
    } else if (input->expects == EXPECT_COLON) {
        end_key(reader);
    }
}

/* Reads all whole tokens; returns how many bytes are left over. */
static size_t read_tokens(body *reader, const char *bytes, size_t length, uint64_t end_offset) {
    lexer *input = &reader->input;
    input->at = bytes;
    input->end = bytes + length;
    input->end_offset = end_offset;
    for (token next;;) {
        if (reader->grid.state != READ_NOTHING)
            grid_reader_read(&reader->grid, input);
        if (reader->grid.state != READ_NOTHING)
            break;
        lexer_next(input, &next);
        if (next.kind == TOKEN_NONE)
            break;
        if (file_string_is_open(&reader->file))
            file_string_take(&reader->file, &next);
        else
            take_token(reader, &next);
    }
    return (size_t)(input->end - input->at);
}

static void read_piece(body *reader, byte_span piece) {
    const uint64_t start = reader->input.end_offset;
    size_t done = 0;
    if (reader->carried) {
        /* No token is longer than half the carry, so filling it finishes the one that was cut. */
        const size_t added = MZ_MIN(piece.length, CARRY_SIZE - reader->carried);
        const size_t filled = reader->carried + added;
        memcpy(reader->carry + reader->carried, piece.bytes, added);
        const size_t left = read_tokens(reader, reader->carry, filled, start + added);
        if (added == piece.length) {
            memmove(reader->carry, reader->carry + filled - left, left);
            reader->carried = left;
            return;
        }
        done = added - left;
    }
    reader->carried =
        read_tokens(reader, piece.bytes + done, piece.length - done, start + piece.length);
    memcpy(reader->carry, piece.bytes + piece.length - reader->carried, reader->carried);
}

void body_feed(body *reader, byte_span input) {
    if ((reader->received += input.length) > reader->limits.max_body)
        refuse(BODY_TOO_LARGE, NULL, "%s", body_too_large(reader->limits.max_body).detail);
    read_piece(reader, input);
}

typedef struct {
    const buffer *text;
    const cJSON *root;
} parsing;

static void parse(void *context) {
    parsing *job = context;
    job->root = cJSON_ParseWithLength(job->text->bytes, job->text->length);
}

const cJSON *body_fields(body *reader) {
    const uint64_t length = reader->input.end_offset;
    if (reader->input.expects == EXPECT_BODY || reader->input.expects == EXPECT_END)
        read_piece(reader, (byte_span){" ", 1}); /* ends a bare word */
    if (reader->input.expects != EXPECT_END)
        refuse(
            INVALID_JSON, NULL, "Broken JSON at byte %" PRIu64 ": %s.", length,
            reader->input.expects == EXPECT_BODY
                ? "the body is empty; send an object such as {\"grid\": [[0]], \"entry\": [0, 0]}"
                : "the body ends in the middle of a value");

    parsing job = {.text = &reader->outside};
    node_arena = &reader->arena;
    const mazed_status status = mz_try(parse, &job);
    node_arena = NULL;
    mz_check(status);
    if (!cJSON_IsObject(job.root) && reader->grid_depth > 0)
        refuse(INVALID_REQUEST, NULL,
               "The body must be an object, such as {\"grid\": [[0]], \"entry\": [0, 0]}.");
    return job.root;
}

double body_cell_count(const body *reader) {
    const cell_sink *cells = &reader->grid.cells;
    if (reader->grid.data.has_chunks)
        return (double)cells->max_cells;
    return MZ_MAX((double)cells->count, reader->declared.width * reader->declared.height);
}

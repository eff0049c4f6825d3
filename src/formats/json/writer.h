/* Writes replies. Passing the limit throws MAZED_TOO_LARGE; long loops watch the deadline. */
#ifndef MAZED_FORMATS_JSON_WRITER_H
#define MAZED_FORMATS_JSON_WRITER_H

#include "base/workspace.h"
#include "formats/values.h"
#include "mazed/grid.h"

typedef struct {
    buffer *out;
    size_t limit; /* on the buffer's length */
    mazed_workspace *workspace;
    bool xy; /* cells are written column first */
} writer;

/* Refuses at once what cannot fit when it takes at least this many more bytes. */
static inline void writer_expect(const writer *json, size_t bytes) {
    mz_require(json->out->length + bytes <= json->limit, MAZED_TOO_LARGE);
}

/* For writing in place: room for up to `most` bytes, then the end of what was written. */
static inline char *writer_open(writer *json, size_t most) {
    return buffer_room(json->out, most + 32);
}

static inline void writer_close(writer *json, const char *end) {
    const size_t written = (size_t)(end - json->out->bytes) - json->out->length;
    json->out->length += written;
    writer_expect(json, 0);
    mz_spend(json->workspace, written / 4);
}

/* For a literal this is a store or two, where `mempcpy`, not being ISO C, would stay a call. */
static inline char *put_raw(char *out, const char *text) {
    return __builtin_mempcpy(out, text, strlen(text));
}

static inline void write_raw(writer *json, const char *text) {
    writer_close(json, put_raw(writer_open(json, strlen(text)), text));
}

/* Items are written with a comma after each; this ends a list or object in place of the last. */
static inline void write_end(writer *json, char bracket) {
    json->out->length -= json->out->bytes[json->out->length - 1] == ',';
    write_raw(json, (const char[]){bracket, ',', '\0'});
}

/* The `put` functions write in place, may scribble 32 bytes past their end, and return the end. */
enum { COUNT_SIZE = 11, COST_SIZE = 32, CELL_SIZE = 14, SMALLEST_CELL = 6 };

/* For each number below 1,000: its three digits, the first lowest, and on top its own length. */
extern uint32_t digit_triples[1000];

static inline char *put_triple(char *out, uint32_t number) {
    memcpy(out, &digit_triples[number], sizeof *digit_triples);
    return out + 3;
}

static inline char *put_below_thousand(char *out, uint32_t number) {
    const uint32_t length = digit_triples[number] >> 24;
    const uint32_t digits = digit_triples[number] >> (24 - 8 * length);
    memcpy(out, &digits, sizeof digits);
    return out + length;
}

char *put_millions(char *out, uint32_t number);

static inline char *put_count(char *out, uint32_t number) {
    if (number < 1000)
        return put_below_thousand(out, number);
    if (number >= 1000000)
        return put_millions(out, number);
    return put_triple(put_below_thousand(out, number / 1000), number % 1000);
}

/* `[row,col` or `[x,y`, for the caller to end. */
static inline char *put_cell_start(char *out, mazed_cell cell, bool xy) {
    *out++ = '[';
    out = put_count(out, xy ? cell.col : cell.row);
    *out++ = ',';
    return put_count(out, xy ? cell.row : cell.col);
}

static inline char *put_item_end(char *out) {
    return put_raw(out, "],");
}

/* Up to seven bytes of text, and their number. */
typedef struct {
    char text[7];
    uint8_t length;
} snippet;

/* For each number below 1,000: `[7,` and `7],`. */
extern snippet cell_openings[1000], cell_closings[1000];

static inline char *put_snippet(char *out, const snippet *piece) {
    memcpy(out, piece, sizeof *piece);
    return out + piece->length;
}

/* `[first,second],` */
static inline char *put_pair(char *out, uint32_t first, uint32_t second) {
    if (first < 1000)
        out = put_snippet(out, &cell_openings[first]);
    else
        out = put_raw(put_count(put_raw(out, "["), first), ",");
    return second < 1000 ? put_snippet(out, &cell_closings[second])
                         : put_item_end(put_count(out, second));
}

static inline char *put_cell(char *out, mazed_cell cell, bool xy) {
    return xy ? put_pair(out, cell.col, cell.row) : put_pair(out, cell.row, cell.col);
}

char *put_cost(char *out, double cost);

/* Each writes `key` as it is, such as "\"size\":", then the value and a comma. */
void write_count(writer *json, const char *key, size_t number);
void write_cost(writer *json, const char *key, double cost);
void write_cell(writer *json, const char *key, mazed_cell cell);
void write_cells(writer *json, const char *key, const mazed_cell *cells, size_t count);
void write_indexes(writer *json, const char *key, const int32_t *numbers, size_t count);
void write_counts(writer *json, const char *key, const uint32_t *numbers, size_t count);
void write_value(writer *json, const char *key, const value *subject);
void write_base64(writer *json, const char *key, const uint8_t *bytes, size_t length);

#endif

/* Writes replies. Passing the limit throws MAZED_TOO_LARGE; long loops watch the deadline. */
#ifndef MAZED_JSON_WRITER_H
#define MAZED_JSON_WRITER_H

#include "grid/workspace.h"
#include "mazed/grid.h"
#include "json/values.h"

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

static inline void write_raw(writer *json, const char *text) {
    const size_t length = strlen(text);
    writer_close(json, mempcpy(writer_open(json, length), text, length));
}

/* Items are written with a comma after each; this ends a list or object in place of the last. */
static inline void write_end(writer *json, char bracket) {
    json->out->length -= json->out->bytes[json->out->length - 1] == ',';
    write_raw(json, (const char[]){bracket, ',', '\0'});
}

/* The `put` functions write in place, may scribble 32 bytes past their end, and return the end. */
enum { COUNT_SIZE = 11, COST_SIZE = 32, CELL_SIZE = 14, SMALLEST_CELL = 6 };

/* Eight digits, leading zeros included, as bytes from 0 to 9 with the first lowest. */
static inline uint64_t eight_digits(uint32_t number) {
    const uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
    const uint64_t hundreds = fours * 10486 >> 20 & 0x0000007F0000007F;
    const uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    const uint64_t tens = twos * 103 >> 10 & 0x000F000F000F000F;
    return tens | (twos - 10 * tens) << 8;
}

static inline char *put_digits(char *out, uint64_t digits, int skipped) {
    const uint64_t text = (digits | 0x3030303030303030) >> (8 * skipped);
    memcpy(out, &text, sizeof text);
    return out + 8 - skipped;
}

static inline char *put_count(char *out, uint32_t number) {
    const bool is_long = number >= 100000000;
    const uint64_t digits = eight_digits(is_long ? number / 100000000 : number);
    out = put_digits(out, digits, mz_lowest_bit(digits | UINT64_C(1) << 56) / 8);
    return MZ_UNLIKELY(is_long) ? put_digits(out, eight_digits(number % 100000000), 0) : out;
}

/* `[row,col` or `[x,y`, for the caller to end. */
static inline char *put_cell_start(char *out, mazed_cell cell, bool xy) {
    *out++ = '[';
    out = put_count(out, xy ? cell.col : cell.row);
    *out++ = ',';
    return put_count(out, xy ? cell.row : cell.col);
}

static inline char *put_item_end(char *out) {
    return mempcpy(out, "],", 2);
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

/* `count` cells as items of a list: `first`, and those that follow it in a direction. */
void write_cell_run(writer *json, mazed_cell first, int direction, size_t count);

#endif

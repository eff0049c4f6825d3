#include "formats/json/writer.h"

#include "base/bytes/base64.h"
#include "base/text/number.h"
#include "base/text/utf8.h"
#include "grid/cost.h"

#include <stdlib.h>

enum { ITEMS_AT_ONCE = 1024 }; /* between looks at the room, the limit and the deadline */

uint32_t digit_triples[1000];
snippet cell_openings[1000], cell_closings[1000];

static void fill_snippet(snippet *piece, const char *before, uint32_t number, const char *after) {
    const char *end = put_raw(put_below_thousand(put_raw(piece->text, before), number), after);
    piece->length = (uint8_t)(end - piece->text);
}

__attribute__((constructor)) static void fill_tables(void) {
    for (uint32_t number = 0; number < 1000; number++) {
        digit_triples[number] = ('0' + number / 100) | ('0' + number / 10 % 10) << 8 |
                                ('0' + number % 10) << 16 |
                                (1U + (number >= 10) + (number >= 100)) << 24;
        fill_snippet(&cell_openings[number], "[", number, ",");
        fill_snippet(&cell_closings[number], "", number, "],");
    }
}

char *put_millions(char *out, uint32_t number) {
    const uint32_t millions = number / 1000000;
    out = millions < 1000 ? put_below_thousand(out, millions)
                          : put_triple(put_below_thousand(out, millions / 1000), millions % 1000);
    return put_triple(put_triple(out, number / 1000 % 1000), number % 1000);
}

/* Six digits, leading zeros included, as text with the first lowest. */
static inline uint64_t six_digits(uint32_t number) {
    return (digit_triples[number / 1000] & 0xFFFFFF) |
           (uint64_t)(digit_triples[number % 1000] & 0xFFFFFF) << 24;
}

/* Stores sixteen bytes. Digits stay in registers, as reading them back from memory would stall. */
static inline void put_wide(char *out, uint64_t head, uint64_t tail, int skipped) {
    __extension__ const unsigned __int128 text =
        ((unsigned __int128)tail << 48 | head) >> (8 * skipped);
    memcpy(out, &text, sizeof text);
}

char *put_cost(char *out, double cost) {
    if (cost < UINT32_MAX && cost == (uint32_t)cost)
        return put_count(out, (uint32_t)cost);
    /* Only a link or `keep_away` can cost this little. It is written with an exponent. */
    if (MZ_UNLIKELY(cost < MAZED_MIN_PRICE))
        return out + number_print(mazed_round_cost(cost), out);
    const mz_decimal decimal = mz_cost_digits(cost);
    const uint64_t zeros = 0x303030303030;
    const uint64_t head = six_digits((uint32_t)(decimal.digits / 1000000));
    const uint64_t tail = six_digits((uint32_t)(decimal.digits % 1000000));
    const int significant =
        tail == zeros ? 1 + mz_highest_bit(head ^ zeros) / 8 : 7 + mz_highest_bit(tail ^ zeros) / 8;

    const int whole = 12 - decimal.decimals;
    if (whole <= 0) {
        out = put_raw(out, "0.000000") - 6 - whole;
        put_wide(out, head, tail, 0);
        return out + significant;
    }
    put_wide(out, head, tail, 0);
    if (whole >= 12)
        return (char *)memset(out + 12, '0', 20) + whole - 12;
    out[whole] = '.';
    put_wide(out + whole + 1, head, tail, whole);
    return out + (significant > whole ? significant + 1 : whole);
}

static char *open_field(writer *json, const char *key, size_t most) {
    const size_t length = strlen(key);
    return mempcpy(writer_open(json, length + most + 1), key, length);
}

static void close_field(writer *json, char *end) {
    *end++ = ',';
    writer_close(json, end);
}

void write_count(writer *json, const char *key, size_t number) {
    close_field(json, put_count(open_field(json, key, COUNT_SIZE), (uint32_t)number));
}

void write_cost(writer *json, const char *key, double cost) {
    close_field(json, put_cost(open_field(json, key, COST_SIZE), cost));
}

void write_cell(writer *json, const char *key, mazed_cell cell) {
    writer_close(json, put_cell(open_field(json, key, CELL_SIZE), cell, json->xy));
}

static void begin_list(writer *json, const char *key, size_t least_bytes) {
    writer_expect(json, least_bytes);
    write_raw(json, key);
    write_raw(json, "[");
}

void write_cells(writer *json, const char *key, const mazed_cell *cells, size_t count) {
    begin_list(json, key, count * SMALLEST_CELL);
    const bool xy = json->xy;
    for (size_t i = 0; i < count;) {
        const size_t end = MZ_MIN(i + ITEMS_AT_ONCE, count);
        char *out = writer_open(json, (end - i) * CELL_SIZE);
        for (; i < end; i++)
            out = put_cell(out, cells[i], xy);
        writer_close(json, out);
    }
    write_end(json, ']');
}

void write_indexes(writer *json, const char *key, const int32_t *numbers, size_t count) {
    begin_list(json, key, count * 2);
    for (size_t i = 0; i < count;) {
        const size_t end = MZ_MIN(i + ITEMS_AT_ONCE, count);
        char *out = writer_open(json, (end - i) * (COUNT_SIZE + 1));
        for (; i < end; i++) {
            *out = '-';
            out = put_count(out + (numbers[i] < 0), (uint32_t)abs(numbers[i]));
            *out++ = ',';
        }
        writer_close(json, out);
    }
    write_end(json, ']');
}

void write_counts(writer *json, const char *key, const uint32_t *numbers, size_t count) {
    _Static_assert(MAZED_MAX_CELLS <= INT32_MAX, "counts of cells are valid indexes");
    write_indexes(json, key, (const int32_t *)numbers, count);
}

void write_value(writer *json, const char *key, const value *subject) {
    char *out = open_field(json, key, TEXT_ESCAPED_SIZE(subject->length) + NUMBER_TEXT_SIZE);
    if (subject->kind == VALUE_TEXT)
        out = text_escape(out, subject->text, subject->length);
    else if (subject->kind == VALUE_NUMBER && !subject->quoted && subject->number >= 0 &&
             subject->number < UINT32_MAX && subject->number == (uint32_t)subject->number)
        out = put_count(out, (uint32_t)subject->number);
    else
        out = stpcpy(out, value_shown(subject).text);
    close_field(json, out);
}

void write_base64(writer *json, const char *key, const uint8_t *bytes, size_t length) {
    const size_t encoded = base64_length(length);
    writer_expect(json, encoded);
    char *out = open_field(json, key, encoded + 2);
    *out++ = '"';
    out = base64_write(out, bytes, length);
    *out++ = '"';
    close_field(json, out);
}

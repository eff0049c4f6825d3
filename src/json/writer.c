#include "json/writer.h"

#include "grid/cost.h"
#include "json/number.h"
#include "json/text.h"

#include <nettle/base64.h>

enum { ITEMS_AT_ONCE = 1024 };

char *put_cost(char *out, double cost) {
    if (cost < UINT32_MAX && cost == (uint32_t)cost)
        return put_count(out, (uint32_t)cost);
    const mz_decimal decimal = mz_cost_digits(cost);
    const uint64_t head = eight_digits((uint32_t)(decimal.digits / 100000000));
    const uint64_t tail = eight_digits((uint32_t)(decimal.digits % 100000000));
    char digits[32];
    memset(digits, '0', sizeof digits);
    put_digits(put_digits(digits, head, 4), tail, 0);
    const int significant = tail ? 5 + mz_highest_bit(tail) / 8 : mz_highest_bit(head) / 8 - 3;

    const int whole = 12 - decimal.decimals;
    if (whole <= 0) {
        memcpy(out, "0.000000", 8);
        memcpy(out + 2 - whole, digits, 16);
        return out + 2 - whole + significant;
    }
    memcpy(out, digits, 32);
    if (significant <= whole)
        return out + whole;
    out[whole] = '.';
    memcpy(out + whole + 1, digits + whole, 16);
    return out + significant + 1;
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
    writer_close(json,
                 put_item_end(put_cell_start(open_field(json, key, CELL_SIZE), cell, json->xy)));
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
            out = put_item_end(put_cell_start(out, cells[i], xy));
        writer_close(json, out);
    }
    write_end(json, ']');
}

void write_cell_run(writer *json, mazed_cell first, int direction, size_t count) {
    const bool xy = json->xy;
    char *out = writer_open(json, count * CELL_SIZE);
    for (size_t i = 0; i < count; i++)
        out = put_item_end(put_cell_start(out, mazed_advance(first, direction, (int)i), xy));
    writer_close(json, out);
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
    const size_t encoded = BASE64_ENCODE_RAW_LENGTH(length);
    writer_expect(json, encoded);
    char *out = open_field(json, key, encoded + 2);
    *out++ = '"';
    base64_encode_raw(out, length, bytes);
    out[encoded] = '"';
    close_field(json, out + encoded + 1);
}

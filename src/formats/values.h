/* The different values of a grid, numbered in the order in which they first appear. */
#ifndef MAZED_FORMATS_VALUES_H
#define MAZED_FORMATS_VALUES_H

#include "base/arena.h"
#include "base/bytes/hash_table.h"
#include "base/text/number.h"
#include "base/text/problem.h"

#include <math.h>

enum { MAX_TEXT_BYTES = 256, MAX_TEXTS = 1 << 20 };

#define NO_CODE MZ_NO_ITEM

typedef enum {
    VALUE_HOLE,
    VALUE_FALSE,
    VALUE_TRUE,
    VALUE_NUMBER,
    VALUE_TEXT,
    VALUE_COLOUR
} value_kind;

typedef struct {
    union {
        double number;
        const char *text;
        uint8_t rgba[4];
    };
    uint32_t length; /* of the text */
    uint8_t kind;
    bool quoted;  /* it was spelled as a string */
    bool rounded; /* its source promised no exact number, so it may pass 2^53 */
} value;

static inline value value_of_number(double number) {
    return (value){.number = number + 0.0, .kind = VALUE_NUMBER}; /* the sum turns -0 into 0 */
}

/* NaN and the infinities are holes. */
value value_of_float(double number);

/* A number that was read from this text, in which a fraction or an exponent makes it `rounded`. */
static inline value value_of_numeral(double number, const char *text, size_t length) {
    value read = value_of_number(number);
    if (MZ_UNLIKELY(fabs(number) > LARGEST_EXACT))
        read.rounded =
            memchr(text, '.', length) || memchr(text, 'e', length) || memchr(text, 'E', length);
    return read;
}

static inline value value_of_colour(const uint8_t rgba[4]) {
    return (value){.rgba = {rgba[0], rgba[1], rgba[2], rgba[3]}, .kind = VALUE_COLOUR};
}

/* A string that JavaScript would print for a number is that number. Other text is borrowed. */
value value_of_text(const char *text, size_t length);

/* The colour that text such as "#ff8000" or "#FF800080" spells; any other value as it is. */
value value_as_colour(value subject);

/* From 0 to 255, as the colour looks on white paper. A grey has its own level. */
static inline int colour_brightness(const uint8_t rgba[4]) {
    const int luma = 299 * rgba[0] + 587 * rgba[1] + 114 * rgba[2]; /* in thousandths: BT.601 */
    return (luma * rgba[3] + 255000 * (255 - rgba[3]) + 127500) / 255000;
}

bool value_equals(const value *a, const value *b);

/* As JSON, but with long text shortened. */
phrase value_shown(const value *subject);

typedef struct {
    buffer list;  /* of value */
    buffer slots; /* a hash table of codes */
    mz_arena texts;
    uint32_t count, text_count;
} value_table;

value_table values_new(mazed_allocator allocator);
void values_free(value_table *table);

static inline const value *values_at(const value_table *table, uint32_t code) {
    return (const value *)(const void *)table->list.bytes + code;
}

/* All of them by code, with their texts. */
value *values_copied(const value_table *table, mz_arena *arena);

/* Returns NO_CODE for a value that is not in the table. */
uint32_t values_find(const value_table *table, const value *subject);

/* Starts fetching the memory that looking a value up will need. */
void values_prefetch(const value_table *table, const value *subject);

/* Finds or adds a value, copying its text. Returns NO_CODE for one string too many. */
uint32_t values_add(value_table *table, const value *subject);

#endif

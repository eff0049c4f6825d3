/* The different values of a grid, numbered in the order in which they first appear. */
#ifndef MAZED_FORMATS_VALUES_H
#define MAZED_FORMATS_VALUES_H

#include "base/arena.h"
#include "base/bytes/buffer.h"
#include "base/text/problem.h"

enum { MAX_TEXT_BYTES = 256, MAX_TEXTS = 1 << 20 };

#define NO_CODE UINT32_MAX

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
    bool quoted; /* it was spelled as a string */
} value;

static inline value value_of_number(double number) {
    return (value){.number = number + 0.0, .kind = VALUE_NUMBER}; /* the sum turns -0 into 0 */
}

static inline value value_of_colour(const uint8_t rgba[4]) {
    return (value){.rgba = {rgba[0], rgba[1], rgba[2], rgba[3]}, .kind = VALUE_COLOUR};
}

/* A string that JavaScript would print for a number is that number. Other text is borrowed. */
value value_of_text(const char *text, size_t length);

bool value_equals(const value *a, const value *b);

/* For messages. */
phrase value_shown(const value *subject);

typedef struct {
    buffer list;  /* of value */
    buffer slots; /* an open hash table of codes */
    mz_arena texts;
    uint32_t count, text_count;
} value_table;

value_table values_new(mazed_allocator allocator);
void values_free(value_table *table);

static inline const value *values_at(const value_table *table, uint32_t code) {
    return (const value *)(const void *)table->list.bytes + code;
}

/* Returns NO_CODE for a value that is not in the table. */
uint32_t values_find(const value_table *table, const value *subject);

/* Starts fetching the memory that looking a value up will need. */
void values_prefetch(const value_table *table, const value *subject);

/* Finds or adds a value, copying its text. Returns NO_CODE for one string too many. */
uint32_t values_add(value_table *table, const value *subject);

#endif

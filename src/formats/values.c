#include "formats/values.h"

#include "base/bytes/hash.h"

#include <ctype.h>
#include <stdlib.h>

value value_of_float(double number) {
    return isfinite(number) ? (value){.number = number + 0.0, .kind = VALUE_NUMBER, .rounded = true}
                            : (value){.kind = VALUE_HOLE};
}

static bool prints_as(double number, const char *text, size_t length) {
    /* A JSON number of up to 15 digits reads back as itself, so only its form is in question. */
    if (length <= 15 && fabs(number) >= 1e-6 && !memchr(text, 'e', length) &&
        !memchr(text, 'E', length))
        return text[length - 1] != '0' || !memchr(text, '.', length);
    char printed[NUMBER_TEXT_SIZE];
    return fabs(number) <= LARGEST_EXACT && number_print(number, printed) == length &&
           memcmp(printed, text, length) == 0;
}

value value_of_text(const char *text, size_t length) {
    double number;
    if (length < NUMBER_TEXT_SIZE && number_parse(text, length, &number) &&
        prints_as(number, text, length))
        return (value){.number = number, .kind = VALUE_NUMBER, .quoted = true};
    return (value){.text = text, .length = (uint32_t)length, .kind = VALUE_TEXT, .quoted = true};
}

value value_as_colour(value subject) {
    if (subject.kind != VALUE_TEXT || (subject.length != 7 && subject.length != 9) ||
        subject.text[0] != '#')
        return subject;
    uint8_t rgba[4] = {[3] = UINT8_MAX};
    for (size_t channel = 0; channel < subject.length / 2; channel++) {
        const char digits[] = {subject.text[1 + 2 * channel], subject.text[2 + 2 * channel], '\0'};
        if (!isxdigit((uint8_t)digits[0]) || !isxdigit((uint8_t)digits[1]))
            return subject;
        rgba[channel] = (uint8_t)strtoul(digits, NULL, 16);
    }
    return value_of_colour(rgba);
}

bool value_equals(const value *a, const value *b) {
    if (a->kind != b->kind)
        return false;
    if (a->kind == VALUE_TEXT)
        return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
    if (a->kind == VALUE_COLOUR)
        return memcmp(a->rgba, b->rgba, sizeof a->rgba) == 0;
    return a->kind != VALUE_NUMBER || a->number == b->number;
}

phrase value_shown(const value *subject) {
    static const char *const words[] = {"null", "false", "true"};
    if (subject->kind == VALUE_TEXT)
        return quoted(subject->text, subject->length);
    const uint8_t *rgba = subject->rgba;
    if (subject->kind == VALUE_COLOUR && rgba[3] == UINT8_MAX)
        return phrase_of("\"#%02x%02x%02x\"", rgba[0], rgba[1], rgba[2]);
    if (subject->kind == VALUE_COLOUR)
        return phrase_of("\"#%02x%02x%02x%02x\"", rgba[0], rgba[1], rgba[2], rgba[3]);
    if (subject->kind != VALUE_NUMBER)
        return phrase_of("%s", words[subject->kind]);
    char printed[NUMBER_TEXT_SIZE];
    number_print(subject->number, printed);
    return phrase_of(subject->quoted ? "\"%s\"" : "%s", printed);
}

value_table values_new(mazed_allocator allocator) {
    return (value_table){
        .list.allocator = allocator, .slots.allocator = allocator, .texts.allocator = allocator};
}

void values_free(value_table *table) {
    buffer_free(&table->list);
    buffer_free(&table->slots);
    mz_arena_clear(&table->texts, 0);
    table->count = table->text_count = 0;
}

value *values_copied(const value_table *table, mz_arena *arena) {
    value *copies = mz_alloc_copy(arena, values_at(table, 0), table->count, sizeof *copies);
    for (value *copy = copies; copy < copies + table->count; copy++)
        if (copy->kind == VALUE_TEXT)
            copy->text = mz_alloc_copy(arena, copy->text, copy->length, 1);
    return copies;
}

static uint32_t hash_of(const value *subject) {
    if (subject->kind == VALUE_TEXT)
        return (uint32_t)keyed_hash(subject->text, subject->length, VALUE_TEXT);
    if (subject->kind == VALUE_COLOUR)
        return (uint32_t)keyed_hash(subject->rgba, sizeof subject->rgba, VALUE_COLOUR);
    const double number = subject->kind == VALUE_NUMBER ? subject->number : 0;
    return (uint32_t)keyed_hash(&number, sizeof number, subject->kind);
}

typedef struct {
    const value_table *table;
    const value *subject;
} lookup;

static inline bool is_sought(const void *context, uint32_t code) {
    const lookup *sought = context;
    return value_equals(values_at(sought->table, code), sought->subject);
}

uint32_t values_find(const value_table *table, const value *subject) {
    if (table->count == 0)
        return NO_CODE;
    const mz_hash_index index = hash_table_index(&table->slots);
    return mz_find_slot(index, hash_of(subject), is_sought, &(lookup){table, subject})->item;
}

void values_prefetch(const value_table *table, const value *subject) {
    const mz_hash_index index = hash_table_index(&table->slots);
    if (index.size > 0)
        __builtin_prefetch(&index.slots[hash_of(subject) & (index.size - 1)]);
}

uint32_t values_add(value_table *table, const value *subject) {
    const mz_hash_index index = hash_table_reserve(&table->slots, table->count + 1);
    const uint32_t hash = hash_of(subject);
    mz_slot *place = mz_find_slot(index, hash, is_sought, &(lookup){table, subject});
    if (place->item != NO_CODE)
        return place->item;
    if (subject->quoted && table->text_count++ >= MAX_TEXTS)
        return NO_CODE;

    value kept = *subject;
    if (kept.kind == VALUE_TEXT)
        kept.text = mz_alloc_copy(&table->texts, kept.text, kept.length, 1);
    buffer_append(&table->list, &kept, sizeof kept);
    *place = (mz_slot){hash, table->count};
    return table->count++;
}

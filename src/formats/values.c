#include "formats/values.h"

#include "base/bytes/hash.h"
#include "base/text/number.h"
#include "base/text/utf8.h"

#include <math.h>

enum { FIRST_SLOTS = 32 };

/* The hash spares a look at the value, and a rehash when the table grows. */
typedef struct {
    uint32_t hash, code;
} slot;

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

bool value_equals(const value *a, const value *b) {
    if (a->kind != b->kind)
        return false;
    if (a->kind == VALUE_TEXT)
        return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
    return a->kind != VALUE_NUMBER || a->number == b->number;
}

phrase value_shown(const value *subject) {
    static const char *const words[] = {"null", "false", "true"};
    if (subject->kind == VALUE_TEXT)
        return quoted(subject->text, subject->length);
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

static uint32_t hash_of(const value *subject) {
    if (subject->kind == VALUE_TEXT)
        return (uint32_t)keyed_hash(subject->text, subject->length, VALUE_TEXT);
    const double number = subject->kind == VALUE_NUMBER ? subject->number : 0;
    return (uint32_t)keyed_hash(&number, sizeof number, subject->kind);
}

/* The slot that holds the value, or the empty one where it belongs. NULL matches nothing. */
static slot *slot_for(const value_table *table, const value *subject, uint32_t hash) {
    slot *slots = (slot *)(void *)table->slots.bytes;
    const size_t mask = table->slots.capacity / sizeof *slots - 1;
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
        if (slots[at].code == NO_CODE || (slots[at].hash == hash && subject &&
                                          value_equals(values_at(table, slots[at].code), subject)))
            return &slots[at];
    }
}

uint32_t values_find(const value_table *table, const value *subject) {
    return table->count ? slot_for(table, subject, hash_of(subject))->code : NO_CODE;
}

void values_prefetch(const value_table *table, const value *subject) {
    __builtin_prefetch(table->slots.bytes +
                       (hash_of(subject) * sizeof(slot) & (table->slots.capacity - 1)));
}

static void double_slots(value_table *table) {
    buffer larger = {.allocator = table->slots.allocator};
    buffer_resize(&larger, MZ_MAX(2 * table->slots.capacity, FIRST_SLOTS * sizeof(slot)));
    memset(larger.bytes, 0xFF, larger.capacity);
    buffer smaller = table->slots;
    table->slots = larger;
    const slot *old = (const slot *)(void *)smaller.bytes;
    for (size_t i = 0; i < smaller.capacity / sizeof *old; i++)
        if (old[i].code != NO_CODE)
            *slot_for(table, NULL, old[i].hash) = old[i];
    buffer_free(&smaller);
}

uint32_t values_add(value_table *table, const value *subject) {
    if (2 * sizeof(slot) * table->count >= table->slots.capacity)
        double_slots(table);
    const uint32_t hash = hash_of(subject);
    slot *place = slot_for(table, subject, hash);
    if (place->code != NO_CODE)
        return place->code;
    if (subject->quoted && table->text_count++ >= MAX_TEXTS)
        return NO_CODE;

    value kept = *subject;
    if (kept.kind == VALUE_TEXT)
        kept.text = mz_alloc_copy(&table->texts, kept.text, kept.length, 1);
    buffer_append(&table->list, &kept, sizeof kept);
    *place = (slot){hash, table->count};
    return table->count++;
}

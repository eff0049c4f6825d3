/* Cells spelled as words and numbers, the way spreadsheets and programs print them. */
#ifndef MAZED_FORMATS_TEXT_WORDS_H
#define MAZED_FORMATS_TEXT_WORDS_H

#include "formats/text/lines.h"

/* Beyond JSON's numbers: "+1", "1.", ".5", "007", and a comma for the point. */
bool word_as_number(byte_span word, value *number);

/* A number, a boolean, a hole (NaN, null and their like), or else text. An empty word is " ". */
value value_of_word(byte_span word);

/* Enough for the 256 values of a grey picture to seldom meet. */
enum { WORD_MEMO_BITS = 11 };

typedef struct {
    uint64_t key; /* the whole spelling, if that fits */
    const char *spelling;
    uint32_t length, code;
} remembered_word;

/* Adds cells by their spelling, and works out what each spelling means only once. */
typedef struct {
    const file_reading *file;
    value (*meaning)(const void *context, byte_span spelling);
    const void *context;
    remembered_word *memo;
    value waiting[VALUES_AT_ONCE]; /* while the cells are too varied for the memo */
    size_t waiting_count;
} word_sink;

word_sink words_start(const file_reading *file, value (*meaning)(const void *, byte_span),
                      const void *context);

void words_add_new(word_sink *words, byte_span spelling, uint64_t key, remembered_word *place);

static inline void words_add(word_sink *words, byte_span spelling) {
    uint64_t key = 1;
    for (size_t i = 0; i < spelling.length; i++)
        key = (key << 8 | key >> 56) + (uint8_t)spelling.bytes[i];
    remembered_word *place = &words->memo[key * 0x9E3779B97F4A7C15 >> (64 - WORD_MEMO_BITS)];
    if (place->key == key && place->length == spelling.length && place->spelling &&
        !words->waiting_count &&
        (spelling.length < sizeof key ||
         memcmp(place->spelling, spelling.bytes, spelling.length) == 0))
        cells_add(words->file->cells, place->code);
    else
        words_add_new(words, spelling, key, place);
}

void words_end_row(word_sink *words);

#endif

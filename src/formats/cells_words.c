/* Cells of four bytes each, such as pixels, tiles and floats. A memo spares most a lookup. */
#include "formats/cells.h"

enum {
    WORDS_AT_ONCE = 256, /* their misses are fetched from memory together */
    FEWEST_MEMO_BITS = 8,
    MOST_MEMO_BITS = 16, /* a larger memo would leave the processor's cache, like the table */
};

typedef struct {
    uint32_t word, code;
} known_word;

typedef struct {
    known_word *entries;
    int bits;
} word_memo;

/* It grows with the values, so that a small grid has little to clear. */
static word_memo memo_for(decoded_grid *out) {
    const int roomy = mz_highest_bit(out->values.count + 1) + 5;
    const int bits = MZ_MIN(MZ_MAX(roomy, FEWEST_MEMO_BITS), MOST_MEMO_BITS);
    buffer *memo = &out->word_memo;
    if (memo->capacity != sizeof(known_word) << bits) {
        buffer_resize(memo, sizeof(known_word) << bits);
        memset(memo->bytes, 0xFF, memo->capacity); /* NO_CODE */
    }
    return (word_memo){(known_word *)(void *)memo->bytes, bits};
}

static inline known_word *entry_for(word_memo memo, uint32_t word) {
    return &memo.entries[memo_place(word, memo.bits)];
}

static void add_some(cell_sink *cells, const uint32_t *words, size_t count,
                     value (*meaning)(uint32_t word)) {
    const word_memo memo = memo_for(cells->out);
    uint32_t codes[WORDS_AT_ONCE];
    uint16_t missed[WORDS_AT_ONCE];
    size_t miss_count = 0;
    for (size_t i = 0; i < count; i++) {
        const known_word *entry = entry_for(memo, words[i]);
        codes[i] = entry->code;
        missed[miss_count] = (uint16_t)i;
        miss_count += (entry->word != words[i]) | (entry->code == NO_CODE);
    }
    for (size_t miss = 0; miss < miss_count && cells_are_varied(cells); miss++) {
        const value sought = meaning(words[missed[miss]]);
        values_prefetch(&cells->out->values, &sought);
    }
    for (size_t miss = 0; miss < miss_count; miss++) {
        const uint32_t word = words[missed[miss]];
        known_word *entry = entry_for(memo, word);
        if (entry->word != word || entry->code == NO_CODE)
            *entry = (known_word){word, cells_code_of(cells, meaning(word))};
        codes[missed[miss]] = entry->code;
    }
    cells_add_codes(cells, codes, count);
}

void cells_add_words(cell_sink *cells, const void *words, size_t count,
                     value (*meaning)(uint32_t word)) {
    uint32_t aligned[WORDS_AT_ONCE];
    for (size_t done = 0; done < count; done += WORDS_AT_ONCE) {
        const size_t some = MZ_MIN(count - done, WORDS_AT_ONCE);
        memcpy(aligned, (const char *)words + done * sizeof *aligned, some * sizeof *aligned);
        add_some(cells, aligned, some, meaning);
    }
}

static value colour_of_word(uint32_t word) {
    return value_of_colour((const uint8_t *)&word);
}

void cells_add_colours(cell_sink *cells, const uint8_t *rgba, size_t count) {
    cells->out->is_picture = true;
    cells_add_words(cells, rgba, count, colour_of_word);
}

#include "formats/text/words.h"

#include "base/text/number.h"
#include "base/text/utf8.h"

#define MINUS_SIGN "\xE2\x88\x92"

/* Spells a number the way JSON must; returns the length, which is 0 if it has no digit. */
static size_t respell(byte_span word, char *json) {
    char *out = json;
    const size_t sign = span_starts_with(word, MINUS_SIGN) ? 3 : is_one_of(*word.bytes, "+-");
    if (sign && *word.bytes != '+')
        *out++ = '-';
    const char *at = word.bytes + sign;
    const char *const end = span_end(word);
    while (end - at > 1 && at[0] == '0' && text_is_digit(at[1]))
        at++;
    if (end - at > 1 && is_one_of(at[0], ".,") && text_is_digit(at[1]))
        *out++ = '0';
    for (; at < end; at++) {
        if (!is_one_of(*at, ".,"))
            *out++ = *at;
        else if (end - at > 1 && !is_one_of(at[1], "eE"))
            *out++ = '.';
        else if (out == json || !text_is_digit(at[-1]))
            return 0;
    }
    return (size_t)(out - json);
}

bool word_as_number(byte_span word, value *number) {
    enum { LONGEST = 64 };
    char json[LONGEST + 1];
    double parsed;
    if (!number_parse(word.bytes, word.length, &parsed) &&
        (word.length == 0 || word.length > LONGEST ||
         !number_parse(json, respell(word, json), &parsed)))
        return false;
    *number = value_of_numeral(parsed, word.bytes, word.length);
    return true;
}

value value_of_word(byte_span word) {
    static const char *const holes[] = {"null", "None", "NaN",      "NA",       "#N/A",
                                        "inf",  "-inf", "Infinity", "-Infinity"};
    value number;
    if (word_as_number(word, &number))
        return number;
    if (span_is(word, "true") || span_is(word, "false"))
        return (value){.kind = span_is(word, "true") ? VALUE_TRUE : VALUE_FALSE};
    for (size_t i = 0; i < MZ_COUNT(holes); i++)
        if (span_is(word, holes[i]))
            return (value){.kind = VALUE_HOLE};
    return word.length ? value_of_text(word.bytes, word.length) : value_of_text(" ", 1);
}

word_sink words_start(const file_reading *file, value (*meaning)(const void *, byte_span),
                      const void *context) {
    return (word_sink){.file = file,
                       .meaning = meaning,
                       .context = context,
                       .memo = MZ_ZEROED(file->arena, remembered_word, 1 << WORD_MEMO_BITS)};
}

static void add_waiting(word_sink *words) {
    cells_add_values(words->file->cells, words->waiting, words->waiting_count);
    words->waiting_count = 0;
}

void words_add_new(word_sink *words, byte_span spelling, uint64_t key, remembered_word *place) {
    cell_sink *cells = words->file->cells;
    const value meaning = words->meaning(words->context, spelling);
    mz_spend(words->file->workspace, 16);
    if (cells_are_varied(cells)) {
        words->waiting[words->waiting_count++] = meaning;
        if (words->waiting_count == VALUES_AT_ONCE)
            add_waiting(words);
        return;
    }
    *place = (remembered_word){key, spelling.bytes, (uint32_t)spelling.length,
                               cells_code_of(cells, meaning)};
    cells_add(cells, place->code);
}

void words_end_row(word_sink *words) {
    add_waiting(words);
    cells_end_row(words->file->cells, NULL);
}

#include "formats/json/skim.h"

#include "base/basics.h"

#include <simde/x86/avx2.h>
#include <string.h>

typedef simde__m256i wide;

static inline wide load(const void *from) {
    return simde_mm256_loadu_si256(from);
}

static inline wide equal_to(wide bytes, char wanted) {
    return simde_mm256_cmpeq_epi8(bytes, simde_mm256_set1_epi8((int8_t)wanted));
}

static inline uint32_t bits_of(wide flags) {
    return (uint32_t)simde_mm256_movemask_epi8(flags);
}

static inline size_t leading_ones(uint32_t bits) {
    return (size_t)mz_lowest_bit(~(uint64_t)bits);
}

static inline wide twice(const void *sixteen) {
    return simde_mm256_broadcastsi128_si256(simde_mm_loadu_si128(sixteen));
}

const char *MZ_KERNEL(skim_plain_text)(const char *at, const char *end) {
    for (; end - at >= 32; at += 32) {
        const wide bytes = load(at);
        /* Compared with a sign, bytes past ASCII are below a space too. */
        const uint32_t stops = bits_of(simde_mm256_cmpgt_epi8(simde_mm256_set1_epi8(' '), bytes)) |
                               bits_of(equal_to(bytes, '"')) | bits_of(equal_to(bytes, '\\'));
        if (stops)
            return at + mz_lowest_bit(stops);
    }
    return at;
}

/* Stores 32 codes, and returns a bit for each that is right. */
static inline uint32_t translate(const byte_shortlist *known, wide bytes, uint8_t *codes) {
    const wide place = simde_mm256_and_si256(bytes, simde_mm256_set1_epi8(15));
    const wide expected = simde_mm256_shuffle_epi8(twice(known->bytes), place);
    simde_mm256_storeu_si256(codes, simde_mm256_shuffle_epi8(twice(known->codes), place));
    return bits_of(simde_mm256_cmpeq_epi8(expected, bytes));
}

size_t MZ_KERNEL(skim_bytes)(const byte_shortlist *known, const char *bytes, size_t count,
                             uint8_t *codes) {
    const byte_shortlist list = *known;
    size_t done = 0;
    for (; done + 32 <= count; done += 32) {
        const uint32_t right = translate(&list, load(bytes + done), codes + done);
        if (right != UINT32_MAX)
            return done + leading_ones(right);
    }
    return done;
}

/* The low bytes of 32 pairs. */
static inline wide narrow(wide first, wide second) {
    return simde_mm256_permute4x64_epi64(simde_mm256_packus_epi16(first, second), 0xD8);
}

static inline uint32_t read_pairs(const byte_shortlist *known, const char *at, uint8_t *codes) {
    const wide first = load(at);
    const wide second = load(at + 32);
    const wide low = simde_mm256_set1_epi16(0xFF);
    const wide digits =
        narrow(simde_mm256_and_si256(first, low), simde_mm256_and_si256(second, low));
    const wide commas = narrow(simde_mm256_srli_epi16(first, 8), simde_mm256_srli_epi16(second, 8));
    return translate(known, digits, codes) & bits_of(equal_to(commas, ','));
}

/* Each half of the vector takes 48 bytes in three parts, and picks one byte of every three. */
static inline wide every_third(const wide parts[3], int first) {
    const wide wanted = simde_mm256_add_epi8(
        twice((const uint8_t[]){0, 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36, 39, 42, 45}),
        simde_mm256_set1_epi8((int8_t)first));
    wide picked = simde_mm256_setzero_si256();
#pragma GCC unroll 3
    for (int part = 0; part < 3; part++) {
        const wide place = simde_mm256_sub_epi8(wanted, simde_mm256_set1_epi8((int8_t)(16 * part)));
        const wide beyond = simde_mm256_cmpgt_epi8(place, simde_mm256_set1_epi8(15));
        picked = simde_mm256_or_si256(
            picked, simde_mm256_shuffle_epi8(parts[part], simde_mm256_or_si256(place, beyond)));
    }
    return picked;
}

static inline uint32_t read_triples(const byte_shortlist *known, const char *at, uint8_t *codes) {
    wide parts[3];
#pragma GCC unroll 3
    for (size_t part = 0; part < 3; part++)
        parts[part] = simde_mm256_set_m128i(simde_mm_loadu_si128(at + 48 + 16 * part),
                                            simde_mm_loadu_si128(at + 16 * part));
    return bits_of(equal_to(every_third(parts, 0), ' ')) &
           translate(known, every_third(parts, 1), codes) &
           bits_of(equal_to(every_third(parts, 2), ','));
}

MZ_SPECIALIZED size_t read_digits(const byte_shortlist *known, const char **cursor, const char *end,
                                  uint8_t *codes, size_t stride) {
    const byte_shortlist list = *known;
    const char *at = *cursor;
    size_t count = 0;
    uint32_t right = UINT32_MAX;
    for (; (size_t)(end - at) >= 32 * stride; at += 32 * stride, count += 32) {
        right = (stride == 2 ? read_pairs : read_triples)(&list, at, codes + count);
        if (right != UINT32_MAX)
            break;
    }
    if (right == UINT32_MAX) {
        char padded[96] = {0};
        memcpy(padded, at, (size_t)(end - at));
        right = (stride == 2 ? read_pairs : read_triples)(&list, padded, codes + count);
    }
    *cursor = at + leading_ones(right) * stride;
    return count + leading_ones(right);
}

size_t MZ_KERNEL(skim_digits)(const byte_shortlist *known, const char **at, const char *end,
                              uint8_t *codes) {
    return *at < end && **at == ' ' ? read_digits(known, at, end, codes, 3)
                                    : read_digits(known, at, end, codes, 2);
}

MZ_SPECIALIZED bool holds(const memo_entry *entry, const uint64_t *text, size_t length,
                          size_t words) {
    uint64_t differ = entry->size ^ (length + 1);
    for (size_t i = 0; i < words; i++)
        differ |= entry->text[i] ^ text[i];
    return differ == 0;
}

MZ_SPECIALIZED const memo_entry *recall(memo_entry *memo, const char *cell, size_t length,
                                        size_t words) {
    static const uint64_t keep[8] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    if (length > 8 * words)
        return NULL;
    uint64_t text[MEMO_TEXT / 8] = {0};
    for (size_t i = 0; i < words; i++) {
        uint64_t mask;
        memcpy(&mask, (const char *)keep + MEMO_TEXT - length + 8 * i, sizeof mask);
        memcpy(&text[i], cell + 8 * i, sizeof *text);
        text[i] &= mask;
    }
    const memo_entry *pair = memo_pair(memo, text);
    if (MZ_UNLIKELY(!holds(pair, text, length, words)))
        return holds(pair + 1, text, length, words) ? pair + 1 : NULL;
    return pair;
}

/* Finds the commas of some blocks first, so that reading the cells has no branch to guess. */
MZ_SPECIALIZED size_t read_remembered(memo_entry *memo, const char **at, const char *end,
                                      uint32_t *codes, size_t words) {
    const char *const start = *at;
    const size_t readable = (size_t)MZ_MAX(end - start - MEMO_TEXT, 0) / 64 * 64;
    uint16_t commas[SKIM_BYTES + MZ_BIT_BATCH];
    size_t count = 0;
    size_t cell = 0;
    for (size_t done = 0; done < MZ_MIN(readable, SKIM_BYTES);) {
        uint16_t *last = commas;
        for (const size_t stop = MZ_MIN(4 * done + 64, MZ_MIN(readable, SKIM_BYTES)); done < stop;
             done += 64)
            last = mz_list_bits(last,
                                bits_of(equal_to(load(start + done), ',')) |
                                    (uint64_t)bits_of(equal_to(load(start + done + 32), ',')) << 32,
                                (int)done);
        const uint16_t *comma = commas;
        for (const memo_entry *entry;
             comma < last && (entry = recall(memo, start + cell, *comma - cell, words));
             cell = *comma++ + 1U)
            codes[count++] = entry->code;
        if (comma < last || last == commas)
            break;
    }
    *at = start + cell;
    return count;
}

size_t MZ_KERNEL(skim_remembered)(memo_entry *memo, size_t longest, const char **at,
                                  const char *end, uint32_t codes[SKIM_BYTES / 2]) {
    if (longest <= 8)
        return read_remembered(memo, at, end, codes, 1);
    return longest <= 16 ? read_remembered(memo, at, end, codes, 2)
                         : read_remembered(memo, at, end, codes, 4);
}

/*
 * Text is UTF-8, except that U+0000 is held as the bytes C0 80. Every string is then a C string,
 * which is what cJSON needs.
 */
#ifndef MAZED_BASE_TEXT_UTF8_H
#define MAZED_BASE_TEXT_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TEXT_NUL "\xC0\x80"
#define TEXT_BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define TEXT_ESCAPED_SIZE(length) (6 * (length) + 2)

static inline bool text_is_continuation(char byte) {
    return (byte & 0xC0) == 0x80;
}

static inline bool text_is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/* The length of the character that begins with this byte. */
static inline size_t text_character_length(char lead) {
    const uint8_t byte = (uint8_t)lead;
    return 1U + (byte >= 0xC0) + (byte >= 0xE0) + (byte >= 0xF0);
}

/* The character that starts here, in text that is well-formed. */
static inline uint32_t text_decode(const char *at) {
    const size_t length = text_character_length(*at);
    uint32_t code_point = (uint8_t)*at & (length == 1 ? 0xFFU : 0x7FU >> length);
    for (size_t i = 1; i < length; i++)
        code_point = code_point << 6 | ((uint8_t)at[i] & 0x3FU);
    return code_point;
}

size_t text_count_characters(const char *text, size_t length);

/* Whether a whole, well-formed character of more than one byte starts here. */
bool text_is_valid_sequence(const char *at, const char *end);

size_t text_encode(uint32_t code_point, char out[4]);

/* Writes a JSON string, with broken sequences replaced, and returns its end. */
char *text_escape(char *out, const char *text, size_t length);

#endif

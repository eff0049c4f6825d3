#include "base/text/utf8.h"

#include <stdio.h>
#include <string.h>

size_t text_count_characters(const char *text, size_t length) {
    enum { BLOCK = 128 }; /* a fixed size whose count fits a byte, which compilers vectorise */
    size_t count = length;
    for (; length >= BLOCK; text += BLOCK, length -= BLOCK) {
        uint8_t continuations = 0;
        for (size_t i = 0; i < BLOCK; i++)
            continuations += (uint8_t)text_is_continuation(text[i]);
        count -= continuations;
    }
    for (size_t i = 0; i < length; i++)
        count -= text_is_continuation(text[i]);
    return count;
}

bool text_is_valid_sequence(const char *at, const char *end) {
    const uint8_t lead = (uint8_t)at[0];
    const size_t length = text_character_length(at[0]);
    if (lead < 0xC2 || lead > 0xF4 || (size_t)(end - at) < length)
        return false;
    for (size_t i = 1; i < length; i++)
        if (!text_is_continuation(at[i]))
            return false;
    /* Overlong forms, surrogates, and what lies past U+10FFFF. */
    const uint8_t second = (uint8_t)at[1];
    return !((lead == 0xE0 && second < 0xA0) || (lead == 0xED && second > 0x9F) ||
             (lead == 0xF0 && second < 0x90) || (lead == 0xF4 && second > 0x8F));
}

size_t text_encode(uint32_t code_point, char out[4]) {
    if (code_point > 0 && code_point < 0x80) {
        out[0] = (char)code_point;
        return 1;
    }
    const size_t length = 2U + (code_point >= 0x800) + (code_point >= 0x10000);
    for (size_t i = length - 1; i > 0; i--, code_point >>= 6)
        out[i] = (char)(0x80 | (code_point & 0x3F));
    out[0] = (char)(0xFF00U >> length | code_point);
    return length;
}

static char *escape_control(char *out, unsigned byte) {
    const char *named = byte ? strchr("\n\r\t", (int)byte) : NULL;
    if (named)
        return out + sprintf(out, "\\%c", *named == '\n' ? 'n' : *named == '\r' ? 'r' : 't');
    return out + sprintf(out, "\\u%04x", byte);
}

char *text_escape(char *out, const char *text, size_t length) {
    const char *const end = text + length;
    *out++ = '"';
    while (text < end) {
        const uint8_t byte = (uint8_t)*text;
        size_t taken = 1;
        if (byte < 0x20 || byte == 0x7F) {
            out = escape_control(out, byte);
        } else if (byte < 0x80) {
            if (byte == '"' || byte == '\\')
                *out++ = '\\';
            *out++ = *text;
        } else if (text_is_valid_sequence(text, end)) {
            taken = text_character_length(*text);
            out = mempcpy(out, text, taken);
        } else if (end - text >= 2 && memcmp(text, TEXT_NUL, 2) == 0) {
            taken = 2;
            out = escape_control(out, 0);
        } else {
            out = stpcpy(out, "\\ufffd");
        }
        text += taken;
    }
    *out++ = '"';
    return out;
}

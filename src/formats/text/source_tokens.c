#include "formats/text/source_tokens.h"

#include "base/text/utf8.h"

#include <stdlib.h>

/* Any other byte is part of a word. */
static const uint8_t kinds[256] = {
    ['['] = SOURCE_OPEN,    ['{'] = SOURCE_OPEN,    ['('] = SOURCE_OPEN,   [']'] = SOURCE_CLOSE,
    ['}'] = SOURCE_CLOSE,   [')'] = SOURCE_CLOSE,   [','] = SOURCE_COMMA,  [';'] = SOURCE_SEMICOLON,
    ['='] = SOURCE_BINDING, [':'] = SOURCE_BINDING, ['"'] = SOURCE_STRING, ['\''] = SOURCE_STRING,
    ['`'] = SOURCE_STRING,
};

static byte_span rest_of(const source_reader *reader) {
    return span_between(reader->at, reader->end);
}

static void move_to(source_reader *reader, const char *place) {
    reader->line += line_number_at(rest_of(reader), place) - 1;
    reader->at = place;
}

static const char *find_text(const char *at, const char *end, const char *text) {
    const char *found = memmem(at, (size_t)(end - at), text, strlen(text));
    return found ? found : end;
}

static bool begins_slash_comment(const char *at, const char *end) {
    return at[0] == '/' && end - at > 1 && (at[1] == '/' || at[1] == '*');
}

/* In a printed array such as "[#, ., #]" it is a cell. */
static bool begins_hash_comment(const source_reader *reader) {
    const char *at = reader->at;
    return *at == '#' && !(reader->end - at > 1 && is_one_of(at[1], ",]}"));
}

static bool is_yaml_dash(const char *at, const char *end) {
    return *at == '-' && end - at > 2 && at[1] == ' ' && is_one_of(at[2], "[\"'");
}

static void skip_space_and_comments(source_reader *reader) {
    const char *const end = reader->end;
    while (reader->at < end) {
        const char *at = reader->at;
        if (is_blank(*at) || is_yaml_dash(at, end)) {
            reader->at++;
        } else if (is_line_break(*at)) {
            while (at < end && is_line_break(*at))
                at++;
            move_to(reader, at);
        } else if (!begins_slash_comment(at, end) && !begins_hash_comment(reader)) {
            return;
        } else if (at[0] == '/' && at[1] == '*') {
            at = find_text(at + 2, end, "*/");
            move_to(reader, at + MZ_MIN(end - at, 2));
        } else {
            while (reader->at < end && !is_line_break(*reader->at))
                reader->at++;
        }
    }
}

/* Python's, Java's, JavaScript's, C++'s and C#'s strings of several lines. */
static bool read_block(source_reader *reader, source_token *token) {
    static const char *const quotes[][2] = {
        {"\"\"\"", "\"\"\""}, {"'''", "'''"}, {"`", "`"}, {"R\"(", ")\""}, {"@\"", "\""}};
    if (reader->last != SOURCE_BINDING && reader->last != SOURCE_OPEN)
        return false;
    for (size_t i = 0; i < MZ_COUNT(quotes); i++) {
        if (*reader->at != *quotes[i][0] || !span_starts_with(rest_of(reader), quotes[i][0]))
            continue;
        const char *const start = reader->at + strlen(quotes[i][0]);
        const char *const close = find_text(start, reader->end, quotes[i][1]);
        *token = (source_token){SOURCE_BLOCK, span_between(start, close), reader->line};
        move_to(reader, close == reader->end ? close : close + strlen(quotes[i][1]));
        return true;
    }
    return false;
}

/* One that is not closed on its line is an apostrophe, and the rest of the line is taken with it.
 */
static source_kind read_string(source_reader *reader) {
    const char quote = *reader->at++;
    while (reader->at < reader->end && !is_line_break(*reader->at)) {
        const char byte = *reader->at++;
        if (byte == quote)
            return SOURCE_STRING;
        reader->at += byte == '\\' && reader->at < reader->end && !is_line_break(*reader->at);
    }
    return SOURCE_WORD;
}

static void read_word(source_reader *reader) {
    const char *at = reader->at + 1;
    while (at < reader->end && (uint8_t)*at > ' ' && !kinds[(uint8_t)*at] &&
           !begins_slash_comment(at, reader->end))
        at++;
    reader->at = at;
}

source_token source_next(source_reader *reader) {
    skip_space_and_comments(reader);
    const char *const start = reader->at;
    source_token token = {SOURCE_END, {start, 0}, reader->line};
    if (start < reader->end && !read_block(reader, &token)) {
        token.kind = kinds[(uint8_t)*start];
        if (token.kind == SOURCE_STRING) {
            token.kind = read_string(reader);
        } else if (token.kind == SOURCE_END) {
            token.kind = SOURCE_WORD;
            read_word(reader);
        } else {
            reader->at++;
        }
        token.text = span_between(start, reader->at);
    }
    reader->last = token.kind;
    mz_spend(reader->workspace, 2 + token.text.length);
    return token;
}

/* Reads "\uXXXX" if it is that, and not a control character. */
static bool read_code_unit(const char **at, const char *end, uint32_t *unit) {
    char digits[5] = {0};
    if (end - *at < 6 || memcmp(*at, "\\u", 2) != 0)
        return false;
    memcpy(digits, *at + 2, 4);
    if (strspn(digits, "0123456789abcdefABCDEF") < 4 ||
        (*unit = (uint32_t)strtoul(digits, NULL, 16)) < ' ')
        return false;
    *at += 6;
    return true;
}

byte_span source_string(byte_span quoted_text, mz_arena *arena) {
    const byte_span text = {quoted_text.bytes + 1, quoted_text.length - 2};
    if (!span_holds(text, '\\'))
        return text;
    char *const copy = MZ_NEW(arena, char, text.length);
    char *out = copy;
    const char *const end = span_end(text);
    for (const char *at = text.bytes; at < end;) {
        uint32_t unit;
        uint32_t low;
        if (read_code_unit(&at, end, &unit)) {
            if (unit >> 10 == 0xD800 >> 10 && read_code_unit(&at, end, &low))
                unit = 0x10000 + ((unit & 0x3FF) << 10 | (low & 0x3FF));
            out += text_encode(unit >> 11 == 0xD800 >> 11 ? 0xFFFD : unit, out);
        } else if (*at == '\\' && end - at > 1) {
            *out++ = (char)(at[1] == 'n'   ? '\n'
                            : at[1] == 'r' ? '\r'
                            : at[1] == 't' ? '\t'
                                           : at[1]);
            at += 2;
        } else {
            *out++ = *at++;
        }
    }
    return span_between(copy, out);
}

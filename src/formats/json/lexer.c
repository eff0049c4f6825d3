#include "formats/json/lexer.h"

#include "base/basics.h"
#include "base/text/problem.h"
#include "base/text/utf8.h"
#include "formats/json/skim.h"

#include <inttypes.h>
#include <string.h>

uint64_t lexer_offset(const lexer *input, const char *at) {
    return input->end_offset - (uint64_t)(input->end - at);
}

static _Noreturn void broken(const lexer *input, const char *at, const char *cause) {
    refuse(INVALID_JSON, NULL, "Broken JSON at byte %" PRIu64 ": %s.", lexer_offset(input, at),
           cause);
}

static bool in_object(const lexer *input) {
    return input->objects >> input->depth & 1;
}

static const char *what_is_expected(const lexer *input) {
    switch (input->expects) {
    case EXPECT_KEY:
    case EXPECT_KEY_OR_CLOSE:
        return "a key in double quotes";
    case EXPECT_COLON:
        return "a colon";
    case EXPECT_COMMA_OR_CLOSE:
        return in_object(input) ? "a comma or }" : "a comma or ]";
    case EXPECT_END:
        return "nothing after the value";
    default:
        return "a value";
    }
}

static const char *likely_cause(const lexer *input) {
    const char found = *input->at;
    if (input->expects == EXPECT_BODY && found == '\x1F')
        return "; a gzip body needs the header Content-Encoding: gzip";
    if (input->expects == EXPECT_BODY && (uint8_t)found >= 0xFE)
        return "; the body must be UTF-8, not UTF-16";
    if ((found == ']' || found == '}') &&
        (input->expects == EXPECT_VALUE || input->expects == EXPECT_KEY))
        return "; JSON allows no trailing comma";
    if (found == '\'')
        return "; strings take double quotes";
    if (found == '/')
        return "; JSON has no comments";
    return input->expects == EXPECT_BODY ? "; a saved maze goes in a form: curl -F file=@maze.txt"
                                         : "";
}

static _Noreturn void unexpected(const lexer *input) {
    const uint8_t byte = (uint8_t)*input->at;
    const phrase found = byte < 0x80 ? quoted(input->at, 1) : phrase_of("the byte 0x%02X", byte);
    broken(input, input->at,
           phrase_of("expected %s but found %s%s", what_is_expected(input), found.text,
                     likely_cause(input))
               .text);
}

static const char *plain_text_end(const char *at, const char *end) {
    for (;;) {
        at = MZ_BEST(skim_plain_text, at, end);
        while (at < end && *at != '"' && *at != '\\' && (int8_t)*at >= ' ')
            at++;
        const char *const ascii_end = at;
        while (at < end && (int8_t)*at < 0 && text_is_valid_sequence(at, end))
            at += text_character_length(*at);
        if (at == ascii_end)
            return at;
    }
}

static uint32_t read_code_unit(const lexer *input, const char *escape) {
    uint32_t unit = 0;
    for (int i = 2; i < 6; i++) {
        const char letter = (char)(escape[i] | 0x20);
        if (!text_is_digit(escape[i]) && !(letter >= 'a' && letter <= 'f'))
            broken(input, escape, "\\u needs four hex digits");
        unit = unit * 16 + (uint32_t)(letter <= '9' ? letter - '0' : letter - 'a' + 10);
    }
    return unit;
}

/* Returns the escape's length, or 0 when it is cut short. */
static int read_escape(const lexer *input, uint32_t *code_point) {
    static const char names[] = "n\"\\/bfrt";
    const char *at = input->at;
    const ptrdiff_t left = input->end - at;
    if (left < 2 || (at[1] == 'u' && left < 6))
        return 0;
    if (at[1] != 'u') {
        const char *name = memchr(names, at[1], sizeof names - 1);
        if (!name)
            broken(input, at, "unknown escape; a backslash itself is written \\\\");
        *code_point = (uint32_t) "\n\"\\/\b\f\r\t"[name - names];
        return 2;
    }
    const uint32_t high = *code_point = read_code_unit(input, at);
    if (high < 0xD800 || high > 0xDFFF)
        return 6;
    const bool may_pair = high < 0xDC00 && memcmp(at + 6, "\\u", (size_t)MZ_MIN(left - 6, 2)) == 0;
    if (may_pair && left < 12)
        return 0;
    const uint32_t low = may_pair ? read_code_unit(input, at + 6) : 0;
    if (low < 0xDC00 || low > 0xDFFF)
        broken(input, at, "half of a surrogate pair; split text by code points, not UTF-16 units");
    *code_point = 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
    return 12;
}

static void end_value(lexer *input) {
    input->expects = input->depth ? EXPECT_COMMA_OR_CLOSE : EXPECT_END;
}

static token_kind read_in_string(lexer *input, token *next) {
    const char *const at = input->at;
    if (*at == '"') {
        input->at++;
        if (input->expects == IN_KEY)
            input->expects = EXPECT_COLON;
        else
            end_value(input);
        return TOKEN_STRING_END;
    }
    if (*at == '\\') {
        uint32_t code_point = 0;
        input->at += read_escape(input, &code_point);
        next->text = next->unescaped;
        next->length = text_encode(code_point, next->unescaped);
        return input->at > at ? TOKEN_TEXT : TOKEN_NONE;
    }
    input->at = plain_text_end(at, input->end);
    next->text = at;
    next->length = (size_t)(input->at - at);
    if (next->length)
        return TOKEN_TEXT;
    if ((int8_t)*at >= 0)
        broken(input, at, "a control character in a string; a line break is written \\n");
    if ((size_t)(input->end - at) >= text_character_length(*at))
        broken(input, at, "the text is not valid UTF-8");
    return TOKEN_NONE;
}

static const char *word_end(const char *at, const char *end) {
    while (at < end && (text_is_digit(*at) || ((*at | 0x20) >= 'a' && (*at | 0x20) <= 'z') ||
                        *at == '.' || *at == '-' || *at == '+'))
        at++;
    return at;
}

static inline bool word_is(const token *word, const char *name) {
    return word->length == strlen(name) && memcmp(word->text, name, word->length) == 0;
}

/* Sets the token to a word, and its number if it is one; returns its kind. */
static token_kind classify_word(token *word, const char *at, const char *after, bool among_cells) {
    word->text = at;
    word->length = (size_t)(after - at);
    if (number_parse(at, word->length, &word->number))
        return TOKEN_NUMBER;
    if (word_is(word, "true"))
        return TOKEN_TRUE;
    if (word_is(word, "false"))
        return TOKEN_FALSE;
    const bool is_hole = among_cells && (word_is(word, "NaN") || word_is(word, "Infinity") ||
                                         word_is(word, "-Infinity"));
    return is_hole || word_is(word, "null") ? TOKEN_NULL : TOKEN_NONE;
}

const char *read_plain_scalar(const char *at, const char *end, token *scalar) {
    if (at < end && *at == '"') {
        const char *close = plain_text_end(at + 1, end);
        *scalar = (token){.kind = TOKEN_TEXT, .text = at + 1, .length = (size_t)(close - at - 1)};
        return close < end && *close == '"' ? close + 1 : NULL;
    }
    const char *after = word_end(at, end);
    scalar->kind = classify_word(scalar, at, after, true);
    return after < end && scalar->kind != TOKEN_NONE ? after : NULL;
}

static token_kind read_word(lexer *input, token *next) {
    const char *const after = word_end(input->at, input->end);
    const size_t length = (size_t)(after - input->at);
    if (length == 0)
        unexpected(input);
    if (length > NUMBER_MAX_LENGTH)
        broken(input, input->at, "a number or word that is too long");
    if (after == input->end)
        return TOKEN_NONE;
    const token_kind kind = classify_word(next, input->at, after, input->among_cells);
    if (kind == TOKEN_NONE)
        broken(input, input->at,
               phrase_of("%s is not %s", quoted(input->at, length).text,
                         input->objects || input->among_cells
                             ? "a number, true, false or null"
                             : "JSON; the body must be an object: curl sends one with -d @FILE, "
                               "and a saved maze with -F "
                               "file=@FILE")
                   .text);
    input->at = after;
    end_value(input);
    return kind;
}

static token_kind take(lexer *input, token_kind kind, expectation then) {
    input->at++;
    input->expects = then;
    return kind;
}

static token_kind read_value(lexer *input, token *next) {
    const char first = *input->at;
    if (first == '"')
        return take(input, TOKEN_STRING, IN_STRING);
    if (first != '{' && first != '[')
        return read_word(input, next);
    const int max_depth = input->nests_deeply ? MAX_MAP_DEPTH : MAX_DEPTH;
    if (++input->depth > max_depth)
        refuse(BODY_TOO_LARGE, NULL,
               "At byte %" PRIu64 " the body nests deeper than %d levels, which no field needs.",
               lexer_offset(input, input->at), max_depth);
    input->objects &= ~(UINT64_C(1) << input->depth);
    input->objects |= (uint64_t)(first == '{') << input->depth;
    return first == '{' ? take(input, TOKEN_OBJECT, EXPECT_KEY_OR_CLOSE)
                        : take(input, TOKEN_ARRAY, EXPECT_VALUE_OR_CLOSE);
}

static token_kind read_outside_string(lexer *input, token *next) {
    const expectation expects = input->expects;
    const char first = *input->at;
    if ((expects == EXPECT_VALUE_OR_CLOSE || expects == EXPECT_KEY_OR_CLOSE ||
         expects == EXPECT_COMMA_OR_CLOSE) &&
        first == (in_object(input) ? '}' : ']')) {
        input->depth--;
        input->at++;
        end_value(input);
        return TOKEN_CLOSE;
    }
    if (expects <= EXPECT_VALUE_OR_CLOSE)
        return read_value(input, next);
    if (first == '"' && (expects == EXPECT_KEY || expects == EXPECT_KEY_OR_CLOSE))
        return take(input, TOKEN_STRING, IN_KEY);
    if (first == ':' && expects == EXPECT_COLON)
        return take(input, TOKEN_SEPARATOR, EXPECT_VALUE);
    if (first == ',' && expects == EXPECT_COMMA_OR_CLOSE)
        return take(input, TOKEN_SEPARATOR, in_object(input) ? EXPECT_KEY : EXPECT_VALUE);
    unexpected(input);
}

/* Returns false while the input may yet turn out to begin with one. */
static bool skip_byte_order_mark(lexer *input) {
    const size_t seen = (size_t)MZ_MIN(input->end - input->at, 3);
    if (memcmp(input->at, TEXT_BYTE_ORDER_MARK, seen) != 0)
        return true;
    input->at += seen == 3 ? 3 : 0;
    return seen == 3;
}

void lexer_next(lexer *input, token *next) {
    next->kind = TOKEN_NONE;
    if (input->expects == EXPECT_BODY && lexer_offset(input, input->at) == 0 &&
        !skip_byte_order_mark(input))
        return;
    const bool in_string = input->expects >= IN_KEY;
    next->raw = input->at = in_string ? input->at : skip_space(input->at, input->end);
    if (input->at < input->end)
        next->kind = in_string ? read_in_string(input, next) : read_outside_string(input, next);
}

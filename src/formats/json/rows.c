#include "formats/json/rows.h"

#include "base/text/utf8.h"

enum {
    STRETCH = 16 << 10,   /* of input, between looks at the room */
    MEMO_FROM_CELL = 200, /* a smaller grid would not repay clearing the memo */
};

value value_of_token(const token *scalar) {
    switch (scalar->kind) {
    case TOKEN_NUMBER:
        return value_of_numeral(scalar->number, scalar->text, scalar->length);
    case TOKEN_TEXT:
        return value_of_text(scalar->text, scalar->length);
    case TOKEN_NULL:
        return (value){.kind = VALUE_HOLE};
    default:
        return (value){.kind = scalar->kind == TOKEN_TRUE ? VALUE_TRUE : VALUE_FALSE};
    }
}

/* The buffer's own length serves to hold that of the longest text. */
static void remember(buffer *memo, const char *text, size_t length, uint32_t code) {
    if (!memo->bytes) {
        buffer_resize(memo, sizeof(memo_entry) * ((1 << MEMO_BITS) + 1));
        memset(memo->bytes, 0, memo->capacity);
    }
    memo->length = MZ_MAX(memo->length, length);
    memo_entry entry = {.size = (uint32_t)length + 1, .code = code};
    memcpy(entry.text, text, length);
    memo_entry *pair = memo_pair((memo_entry *)(void *)memo->bytes, entry.text);
    if (memcmp(&pair[0], &entry, sizeof entry) == 0 || memcmp(&pair[1], &entry, sizeof entry) == 0)
        return;
    if (pair[0].size)
        pair[1] = pair[0];
    pair[0] = entry;
}

static inline bool is_separator(char byte) {
    return byte == ',' || byte == ']';
}

static uint32_t code_of_digit(cell_sink *cells, char digit) {
    if (!cells->byte_codes[(uint8_t)digit])
        cells_learn_byte(cells, digit, value_of_number(digit - '0'));
    return cells->byte_codes[(uint8_t)digit] - 1;
}

/* Reads a scalar that lies whole in the input; returns the separator after it, or NULL. */
static const char *read_cell(const char *start, const char *end, token *scalar) {
    const char *after = read_plain_scalar(start, end, scalar);
    const char *separator = after ? skip_space(after, end) : end;
    return separator < end && is_separator(*separator) ? separator : NULL;
}

/* The same for a string with escapes that is short enough for the memo, decoded into `text`. */
static const char *read_escaped_cell(lexer input, const char *start, char text[MEMO_TEXT],
                                     token *scalar) {
    if (input.end - start <= MEMO_TEXT || *start != '"')
        return NULL;
    input.end_offset = lexer_offset(&input, start + MEMO_TEXT);
    input.end = start + MEMO_TEXT;
    input.at = start + 1;
    input.expects = IN_STRING;
    *scalar = (token){.kind = TOKEN_TEXT, .text = text};
    token piece;
    for (lexer_next(&input, &piece); piece.kind == TOKEN_TEXT; lexer_next(&input, &piece)) {
        memcpy(text + scalar->length, piece.text, piece.length);
        scalar->length += piece.length;
    }
    return piece.kind == TOKEN_STRING_END && is_separator(*input.at) ? input.at : NULL;
}

/* Takes the next cell; returns its separator, or NULL with nothing taken. */
static const char *take_cell(cell_sink *cells, const lexer *input, buffer *memo) {
    const char *const at = input->at;
    const char *const start = skip_space(at, input->end);
    const char *separator = start + 1;
    uint32_t code;
    if (input->end - start >= 2 && text_is_digit(*start) && is_separator(*separator)) {
        code = code_of_digit(cells, *start);
        if (start - at <= 1 && !memo->bytes) {
            cells_add(cells, code);
            return separator;
        }
    } else {
        token scalar;
        char text[MEMO_TEXT];
        if (!(separator = read_cell(start, input->end, &scalar)) &&
            !(separator = read_escaped_cell(*input, start, text, &scalar)))
            return NULL;
        code = cells_code_of(cells, value_of_token(&scalar));
    }
    cells_add(cells, code);
    if (cells->count >= MEMO_FROM_CELL && separator - at <= MEMO_TEXT && *separator == ',')
        remember(memo, at, (size_t)(separator - at), code);
    return separator;
}

static const char *take_varied_cells(cell_sink *cells, const char *at, const char *end) {
    for (size_t count = VALUES_AT_ONCE; count == VALUES_AT_ONCE;) {
        value values[VALUES_AT_ONCE];
        for (count = 0; count < VALUES_AT_ONCE; count++) {
            token scalar;
            const char *separator = read_cell(skip_space(at, end), end, &scalar);
            if (!separator || *separator != ',')
                break;
            values[count] = value_of_token(&scalar);
            at = separator + 1;
        }
        cells_add_values(cells, values, count);
    }
    return at;
}

/* Takes cells, each with its comma, in whichever way is quickest for this grid. */
static const char *take_many_cells(cell_sink *cells, const char *at, const char *end,
                                   const buffer *memo) {
    if (cells_are_varied(cells))
        return take_varied_cells(cells, at, end);
    if (cells->out->values.count <= 256) {
        const size_t stretch = MZ_MIN((size_t)(end - at), STRETCH);
        uint8_t *room = cells_room(cells, stretch / 2);
        cells_commit(cells, MZ_BEST(skim_digits, &cells->shortlist, &at, at + stretch, room));
    }
    if (memo->bytes) {
        uint32_t codes[SKIM_BYTES / 2];
        const size_t count = MZ_BEST(skim_remembered, (memo_entry *)(void *)memo->bytes,
                                     memo->length, &at, end, codes);
        if (count)
            cells_add_codes(cells, codes, count);
    }
    return at;
}

/* Past `],[` with any space between; NULL when that is not what follows. */
static const char *next_row(const char *close, const char *end) {
    const char *comma = skip_space(close + 1, end);
    if (comma == end || *comma != ',')
        return NULL;
    const char *open = skip_space(comma + 1, end);
    return open < end && *open == '[' ? open + 1 : NULL;
}

void rows_skim(cell_sink *cells, lexer *input, buffer *memo) {
    const char *const end = input->end;
    for (;;) {
        const char *const at = take_many_cells(cells, input->at, end, memo);
        if (at > input->at)
            input->expects = EXPECT_VALUE;
        input->at = at;
        const char *const separator = take_cell(cells, input, memo);
        if (!separator)
            return;
        if (*separator == ',') {
            input->at = separator + 1;
            input->expects = EXPECT_VALUE;
            continue;
        }
        const char *const row = cells->flat ? NULL : next_row(separator, end);
        input->at = row ? row : separator;
        input->expects = row ? EXPECT_VALUE_OR_CLOSE : EXPECT_COMMA_OR_CLOSE;
        if (!row)
            return;
        cells_end_row(cells, NULL);
    }
}

static uint32_t code_of_character(cell_sink *cells, const char *text, size_t size) {
    uint32_t bytes = 0;
    for (size_t i = 0; i < size; i++)
        bytes = bytes << 8 | (uint8_t)text[i];
    const uint32_t place = memo_place(bytes, RECENT_CHARACTER_BITS);
    if (cells->recent[place].bytes != bytes) {
        cells->recent[place].code = cells_code_of(cells, value_of_text(text, size));
        cells->recent[place].bytes = bytes;
    }
    return cells->recent[place].code;
}

void rows_add_text(cell_sink *cells, const char *text, size_t length) {
    for (const char *const end = text + length; text < end;) {
        const size_t size = text_character_length(*text);
        if (size > 1) {
            cells_add(cells, code_of_character(cells, text, size));
            text += size;
            continue;
        }
        if (!cells->byte_codes[(uint8_t)*text])
            cells_learn_byte(cells, *text, value_of_text(text, 1));
        text += cells_add_known_bytes(cells, text, (size_t)(end - text));
    }
}

#include "json/rows.h"

#include "json/text.h"

enum {

    STRETCH = 16 << 10,   /* of input, between looks at the room */
    MEMO_FROM_CELL = 200, /* a smaller grid would not repay clearing the memo */
};

value value_of_token(const token *scalar) {
    switch (scalar->kind) {
    case TOKEN_NUMBER:
        return value_of_number(scalar->number);
    case TOKEN_TEXT:
        return value_of_text(scalar->text, scalar->length);
    case TOKEN_NULL:
        return (value){.kind = VALUE_HOLE};
    default:
        return (value){.kind = scalar->kind == TOKEN_TRUE ? VALUE_TRUE : VALUE_FALSE};
    }
}

/* The entry for some text, which is made its own; its code is NO_CODE unless it was before. */
static memo_entry *claim_entry(buffer *memo, const char *text, size_t length) {
    if (!memo->bytes) {
        buffer_resize(memo, sizeof(memo_entry) * ((1 << MEMO_BITS) + 1));
        memset(memo->bytes, 0, memo->capacity);
    }
    memo_entry wanted = {.size = (uint32_t)length + 1, .code = NO_CODE};
    memcpy(wanted.text, text, length);
    memo_entry *pair = memo_pair((memo_entry *)(void *)memo->bytes, wanted.text);
    for (int i = 0; i < 2; i++)
        if (memcmp(&pair[i], &wanted, offsetof(memo_entry, code)) == 0)
            return &pair[i];
    if (pair[0].size)
        pair[1] = pair[0];
    pair[0] = wanted;
    return pair;
}

static inline bool is_separator(char byte) {
    return byte == ',' || byte == ']';
}

static uint32_t code_of_digit(cell_sink *cells, char digit) {
    if (!cells->byte_codes[(uint8_t)digit])
        cells_learn_byte(cells, digit, value_of_number(digit - '0'));
    return cells->byte_codes[(uint8_t)digit] - 1;
}

/* Takes one plain cell; returns its separator, or NULL with nothing taken. */
static const char *take_cell(cell_sink *cells, const char *at, const char *end, buffer *memo) {
    const char *const start = skip_space(at, end);
    const char *separator = start + 1;
    uint32_t code;
    if (end - start >= 2 && text_is_digit(*start) && is_separator(*separator)) {
        code = code_of_digit(cells, *start);
        if (start - at <= 1 && !memo->bytes) {
            cells_add(cells, code);
            return separator;
        }
    } else {
        token scalar;
        separator = read_plain_scalar(start, end, &scalar);
        separator = separator ? skip_space(separator, end) : end;
        if (separator == end || !is_separator(*separator))
            return NULL;
        code = cells_code_of(cells, value_of_token(&scalar));
    }
    cells_add(cells, code);
    if (cells->count >= MEMO_FROM_CELL && separator - at <= MEMO_TEXT && *separator == ',')
        claim_entry(memo, at, (size_t)(separator - at))->code = code;
    return separator;
}

static const char *take_familiar_cells(cell_sink *cells, const char *at, const char *end,
                                       const buffer *memo) {
    if (cells->out->values.count <= 256) {
        const size_t stretch = MZ_MIN((size_t)(end - at), STRETCH);
        uint8_t *room = cells_room(cells, stretch / 2);
        cells_commit(cells, MZ_BEST(skim_digits)(&cells->shortlist, &at, at + stretch, room));
    }
    if (memo->bytes) {
        uint32_t codes[SKIM_BYTES / 2];
        const size_t count =
            MZ_BEST(skim_remembered)((memo_entry *)(void *)memo->bytes, &at, end, codes);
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
        const char *const at = take_familiar_cells(cells, input->at, end, memo);
        if (at > input->at)
            input->expects = EXPECT_VALUE;
        input->at = at;
        const char *const separator = take_cell(cells, at, end, memo);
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

void rows_add_text(cell_sink *cells, const char *text, size_t length, buffer *memo) {
    for (const char *const end = text + length; text < end;) {
        const size_t size = text_character_length(*text);
        if (size == 1) {
            if (!cells->byte_codes[(uint8_t)*text])
                cells_learn_byte(cells, *text, value_of_text(text, 1));
            text += cells_add_known_bytes(cells, text, (size_t)(end - text));
            continue;
        }
        memo_entry *entry = cells->count >= MEMO_FROM_CELL ? claim_entry(memo, text, size)
                                                           : &(memo_entry){.code = NO_CODE};
        if (entry->code == NO_CODE)
            entry->code = cells_code_of(cells, value_of_text(text, size));
        cells_add(cells, entry->code);
        text += size;
    }
}

#include "formats/text/fields.h"

/* Longer than any cell, so that a stray quote costs a short look only. */
enum { LONGEST_QUOTED = 1024 };

const char *past_quoted(const field_reader *reader, const char *quote) {
    const char *const end = quote + MZ_MIN(reader->end - quote, LONGEST_QUOTED);
    const char *at = quote + 1;
    while (at < end && (*at != *quote || (at + 1 < end && at[1] == *quote)))
        at += *at == *quote ? 2 : 1;
    if (at == end)
        return quote;
    at++;
    return at == reader->end || *at == reader->separator || is_blank(*at) ? at : quote;
}

byte_span field_content(byte_span field) {
    field = span_trimmed_right(field);
    if (field.length >= 2 && is_quote(field.bytes[0]) && span_end(field)[-1] == field.bytes[0])
        return span_trimmed(span_between(field.bytes + 1, span_end(field) - 1));
    return field;
}

static row_shape shape_with_quotes(byte_span line, char separator) {
    row_shape shape = {0};
    for (field_reader reader = fields_of(line, separator); reader.at; shape.count++) {
        if (field_content(next_field(&reader)).length == 0)
            continue;
        shape.first = shape.end ? shape.first : shape.count;
        shape.end = shape.count + 1;
    }
    return shape;
}

static row_shape shape_between_blanks(byte_span line) {
    const uint8_t *bytes = (const uint8_t *)line.bytes;
    size_t count = line.length > 0 && bytes[0] > ' ';
    for (size_t i = 1; i < line.length; i++)
        count += (size_t)((bytes[i - 1] <= ' ') & (bytes[i] > ' '));
    return (row_shape){count, 0, count};
}

row_shape shape_of(byte_span line, char separator) {
    if (span_holds(line, '"') || span_holds(line, '\''))
        return shape_with_quotes(line, separator);
    if (separator == ' ')
        return shape_between_blanks(line);

    row_shape shape = {.count = 1};
    for (size_t i = 0; i < line.length; i++)
        shape.count += line.bytes[i] == separator;
    const char *at = line.bytes;
    const char *end = span_end(line);
    for (; at < end && (*at == separator || is_blank(*at)); at++)
        shape.first += *at == separator;
    if (at == end)
        return (row_shape){.count = shape.count};
    for (shape.end = shape.count; end[-1] == separator || is_blank(end[-1]); end--)
        shape.end -= end[-1] == separator;
    return shape;
}

glimpse glimpse_of(byte_span line, char separator, size_t first, size_t end) {
    glimpse seen = {0};
    field_reader reader = fields_of(line, separator);
    for (size_t i = 0; i < end && reader.at && seen.count < GLIMPSE; i++) {
        const byte_span field = next_field(&reader);
        if (i >= first)
            seen.items[seen.count++] = field_content(field);
    }
    for (size_t i = seen.count; i < GLIMPSE; i++)
        seen.items[i] = span_up_to(line, 0);
    return seen;
}

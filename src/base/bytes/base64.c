#include "base/bytes/base64.h"

#include <modp_b64.h>

static bool decode_groups(base64_reader *reader, const char *text, size_t length, buffer *out) {
    if (length == 0)
        return true;
    const size_t decoded =
        modp_b64_decode(buffer_room(out, modp_b64_decode_len(length)), text, length);
    if (reader->padded || decoded == (size_t)-1)
        return false;
    out->length += decoded;
    reader->padded = text[length - 1] == '=';
    return true;
}

static bool read_word(base64_reader *reader, const char *text, size_t length, buffer *out) {
    if (reader->held > 0) {
        const size_t added = MZ_MIN(4 - reader->held, length);
        memcpy(reader->group + reader->held, text, added);
        if ((reader->held += added) < 4)
            return true;
        if (!decode_groups(reader, reader->group, 4, out))
            return false;
        text += added;
        length -= added;
    }
    reader->held = length % 4;
    memcpy(reader->group, text + length - reader->held, reader->held);
    return decode_groups(reader, text, length - reader->held, out);
}

bool base64_read(base64_reader *reader, const char *text, size_t length, buffer *out) {
    /* Any other white space is escaped in JSON, and so is a piece of its own. */
    if (length == 1 && strchr("\n\r\t", *text))
        return true;
    for (const char *space; (space = memchr(text, ' ', length)); text = space + 1) {
        if (!read_word(reader, text, (size_t)(space - text), out))
            return false;
        length -= (size_t)(space - text) + 1;
    }
    return read_word(reader, text, length, out);
}

bool base64_finish(base64_reader *reader, buffer *out) {
    return reader->held == 0 ||
           (reader->held > 1 && read_word(reader, "==", 4 - reader->held, out));
}

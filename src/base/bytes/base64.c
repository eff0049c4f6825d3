#include "base/bytes/base64.h"

#include <openssl/evp.h>

/* OpenSSL counts in ints, and a slice this small stays in the nearest cache. */
enum { GROUPS_AT_ONCE = 1024 };

/* OpenSSL takes padding anywhere, as zeros. */
static bool decode_groups(base64_reader *reader, const char *text, size_t length, buffer *out) {
    if (length == 0)
        return true;
    const size_t padding = text[length - 1] != '=' ? 0 : text[length - 2] != '=' ? 1 : 2;
    if (reader->padded || memchr(text, '=', length - padding))
        return false;
    const size_t size = length / 4 * 3;
    if (EVP_DecodeBlock((uint8_t *)buffer_room(out, size), (const uint8_t *)text, (int)length) !=
        (int)size)
        return false;
    out->length += size - padding;
    reader->padded = padding > 0;
    return true;
}

/* Returns the end of the copy. */
static char *copy_without_space(char *out, const char *text, size_t length) {
    uint8_t least = UINT8_MAX;
    for (size_t i = 0; i < length; i++)
        least = MZ_MIN(least, (uint8_t)text[i]);
    if (least > ' ')
        return mempcpy(out, text, length);
    for (size_t i = 0; i < length; i++) {
        *out = text[i];
        out += text[i] != ' ' && text[i] != '\n' && text[i] != '\r' && text[i] != '\t';
    }
    return out;
}

bool base64_read(base64_reader *reader, const char *text, size_t length, buffer *out) {
    char slice[4 * GROUPS_AT_ONCE];
    for (size_t done = 0, taken; done < length; done += taken) {
        taken = MZ_MIN(length - done, sizeof slice - reader->held);
        char *const after_held = mempcpy(slice, reader->group, reader->held);
        const size_t filled = (size_t)(copy_without_space(after_held, text + done, taken) - slice);
        reader->held = filled % 4;
        memcpy(reader->group, slice + filled - reader->held, reader->held);
        if (!decode_groups(reader, slice, filled - reader->held, out))
            return false;
    }
    return true;
}

bool base64_finish(base64_reader *reader, buffer *out) {
    return reader->held == 0 ||
           (reader->held > 1 && base64_read(reader, "==", 4 - reader->held, out));
}

char *base64_write(char *out, const void *bytes, size_t length) {
    for (size_t done = 0, taken; done < length; done += taken) {
        taken = MZ_MIN(length - done, (size_t)3 * GROUPS_AT_ONCE);
        out += EVP_EncodeBlock((uint8_t *)out, (const uint8_t *)bytes + done, (int)taken);
    }
    return out;
}

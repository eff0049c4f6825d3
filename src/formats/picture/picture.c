/* Tells the kinds of picture apart by their first bytes. */
#include "formats/picture/codec.h"

#include <ctype.h>

typedef void picture_reader(const file_reading *file);

static bool starts_with(byte_span file, const char *signature) {
    const size_t length = strlen(signature);
    return file.length >= length && memcmp(file.bytes, signature, length) == 0;
}

/* Two letters could as well start a text grid, so the header's next word is looked at too. */
static bool is_netpbm(byte_span file) {
    size_t at = 2;
    while (at < file.length && isspace((unsigned char)file.bytes[at]))
        at++;
    return at > 2 && at < file.length && file.bytes[0] == 'P' && file.bytes[1] >= '1' &&
           file.bytes[1] <= '6' &&
           (file.bytes[at] == '#' || isdigit((unsigned char)file.bytes[at]));
}

static picture_reader *reader_for(byte_span file) {
    if (starts_with(file, "\x89PNG"))
        return decode_png;
    if (starts_with(file, "\xFF\xD8\xFF"))
        return decode_jpeg;
    return is_netpbm(file) ? decode_pgm : NULL;
}

static bool is_picture_file(byte_span file) {
    return reader_for(file) != NULL;
}

_Noreturn void refuse_damaged_picture(const char *format, const char *cause) {
    refuse(INVALID_GRID, "/file",
           "The %s file is damaged: %s. Save it again, and send all of it, as binary data.", format,
           cause);
}

static void decode_picture(const file_reading *file) {
    picture_reader *const reader = reader_for(file->bytes);
    if (!reader)
        refuse(INVALID_GRID, "/file",
               "The file does not start as a PNG, JPEG or PGM picture does. Send one of "
               "those, or leave `form` out.");
    const mz_mark mark = mz_arena_mark(file->arena);
    reader(file);
    mz_arena_release(file->arena, mark);
}

const file_decoder picture_decoder = {is_picture_file, decode_picture};

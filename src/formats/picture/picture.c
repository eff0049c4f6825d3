/* Tells the kinds of picture apart by their first bytes. */
#include "formats/picture/codec.h"

#include <ctype.h>

typedef struct {
    const char *name;
    size_t offset;
    const char *signature;
    size_t length;
    void (*decode)(const file_reading *file); /* NULL: known only to be refused by name */
} picture_kind;

#define SIGNATURE(offset, text) offset, text, sizeof(text) - 1

static const picture_kind KINDS[] = {
    {"PNG", SIGNATURE(0, "\x89PNG"), decode_png},
    {"JPEG", SIGNATURE(0, "\xFF\xD8\xFF"), decode_jpeg},
    {"PGM", SIGNATURE(0, "P2"), decode_pgm},
    {"PGM", SIGNATURE(0, "P5"), decode_pgm},
    {"PBM", SIGNATURE(0, "P1"), NULL},
    {"PBM", SIGNATURE(0, "P4"), NULL},
    {"PPM", SIGNATURE(0, "P3"), NULL},
    {"PPM", SIGNATURE(0, "P6"), NULL},
    {"GIF", SIGNATURE(0, "GIF87a"), NULL},
    {"GIF", SIGNATURE(0, "GIF89a"), NULL},
    {"BMP", SIGNATURE(0, "BM"), NULL},
    {"WebP", SIGNATURE(8, "WEBPVP8"), NULL},
    {"TIFF", SIGNATURE(0, "II*\0"), NULL},
    {"TIFF", SIGNATURE(0, "MM\0*"), NULL},
    {"HEIC", SIGNATURE(4, "ftypheic"), NULL},
    {"AVIF", SIGNATURE(4, "ftypavif"), NULL},
};

/* Two letters could as well start a text grid, so the header's next word is looked at too. */
static bool has_netpbm_header(byte_span file) {
    size_t at = 2;
    while (at < file.length && isspace((unsigned char)file.bytes[at]))
        at++;
    return at > 2 && at < file.length &&
           (file.bytes[at] == '#' || (file.bytes[at] >= '1' && file.bytes[at] <= '9'));
}

/* The same for a BMP file, which has four reserved zeros. */
static bool has_bmp_header(byte_span file) {
    return file.length >= 10 && memcmp(file.bytes + 6, "\0\0\0\0", 4) == 0;
}

static const picture_kind *kind_of(byte_span file) {
    for (const picture_kind *kind = KINDS; kind < KINDS + MZ_COUNT(KINDS); kind++)
        if (file.length >= kind->offset + kind->length &&
            memcmp(file.bytes + kind->offset, kind->signature, kind->length) == 0 &&
            (kind->signature[0] != 'P' || has_netpbm_header(file)) &&
            (kind->signature[0] != 'B' || has_bmp_header(file)))
            return kind;
    return NULL;
}

static bool is_picture_file(byte_span file) {
    return kind_of(file) != NULL;
}

_Noreturn void refuse_damaged_picture(const char *format, const char *cause) {
    refuse(INVALID_GRID, "/file",
           "The %s file cannot be read: %s. Save it again, and send all of it, as binary data.",
           format, cause);
}

static void decode_picture(const file_reading *file) {
    const picture_kind *kind = kind_of(file->bytes);
    if (!kind)
        refuse(INVALID_GRID, "/file",
               "The file does not start as a PNG, JPEG or PGM picture does. Send one of those, or "
               "leave `form` out.");
    if (!kind->decode)
        refuse(INVALID_GRID, "/file", "The picture is a %s file. Save it as PNG, JPEG or PGM.",
               kind->name);
    const mz_mark mark = mz_arena_mark(file->arena);
    kind->decode(file);
    mz_arena_release(file->arena, mark);
}

const file_decoder picture_decoder = {is_picture_file, decode_picture};

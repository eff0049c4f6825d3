#include "formats/text/plain_text.h"

#include "base/text/utf8.h"
#include "formats/text/lines.h"

enum { ESCAPE = 0x1B, DOS_END_OF_FILE = 0x1A };

#define SIGNATURE(text)                                                                            \
    { text, sizeof(text) - 1 }

static const char *const as_utf8 = "Save it as UTF-8.";
static const char *const as_picture = "Save it as PNG or JPEG.";
static const char *const unpacked = "Unpack it, and send the maze inside.";

static void refuse_known_kinds(byte_span bytes) {
    const struct {
        size_t offset;
        byte_span signature;
        const char *kind, *cure;
    } kinds[] = {
        {0, SIGNATURE("\xFF\xFE\0\0"), "UTF-32 text", as_utf8},
        {0, SIGNATURE("\0\0\xFE\xFF"), "UTF-32 text", as_utf8},
        {0, SIGNATURE("\xFF\xFE"), "UTF-16 text", as_utf8},
        {0, SIGNATURE("\xFE\xFF"), "UTF-16 text", as_utf8},
        {0, SIGNATURE("GIF87a"), "a GIF picture", as_picture},
        {0, SIGNATURE("GIF89a"), "a GIF picture", as_picture},
        {6, SIGNATURE("\0\0\0\0\x36"), "a BMP picture", as_picture},
        {8, SIGNATURE("WEBPVP8"), "a WebP picture", as_picture},
        {0, SIGNATURE("II*\0"), "a TIFF picture", as_picture},
        {0, SIGNATURE("MM\0*"), "a TIFF picture", as_picture},
        {4, SIGNATURE("ftyphei"), "a HEIC picture", as_picture},
        {4, SIGNATURE("ftypavif"), "an AVIF picture", as_picture},
        {0, SIGNATURE("%PDF-"), "a PDF document", as_picture},
        {0, SIGNATURE("<svg"), "an SVG drawing", as_picture},
        {0, SIGNATURE("<?xml"), "XML, but no Tiled map", "Save a drawing as PNG, a table as CSV."},
        {0, SIGNATURE("<!DOCTYPE"), "a web page", "Send the maze's own text or picture."},
        {0, SIGNATURE("{\\rtf"), "rich text (RTF)", "Save it as plain text."},
        {0, SIGNATURE("PK\3\4"), "a ZIP archive, such as .xlsx or .ods", "Save the sheet as CSV."},
        {0, SIGNATURE("\xD0\xCF\x11\xE0"), "an .xls or .doc document", "Save it as CSV or text."},
        {0, SIGNATURE("\x93NUMPY"), "a NumPy .npy array", "Save it with savetxt."},
        {0, SIGNATURE("\x1F\x8B"), "a gzip archive", unpacked},
        {0, SIGNATURE("\x28\xB5\x2F\xFD"), "a zstd archive", unpacked},
    };
    for (size_t i = 0; i < MZ_COUNT(kinds); i++) {
        const byte_span signature = kinds[i].signature;
        if (bytes.length >= kinds[i].offset + signature.length &&
            memcmp(bytes.bytes + kinds[i].offset, signature.bytes, signature.length) == 0)
            refuse(INVALID_GRID, "/file", "The file is %s. %s", kinds[i].kind, kinds[i].cure);
    }
}

static _Noreturn void refuse_byte(byte_span bytes, const char *at) {
    const size_t line = line_number_at(bytes, at);
    const char *const start = bytes.bytes;
    if (bytes.length >= 4 && ((start[0] && !start[1] && start[2] && !start[3]) ||
                              (!start[0] && start[1] && !start[2] && start[3])))
        refuse(INVALID_GRID, "/file", "The file is UTF-16 text. %s", as_utf8);
    if (*at == ESCAPE)
        refuse(INVALID_GRID, "/file",
               "Line %zu holds a terminal's escape codes. Print the maze without colours.", line);
    if ((uint8_t)*at < ' ' || memchr(start, 0, bytes.length))
        refuse(INVALID_GRID, "/file",
               "The file is binary (line %zu holds the byte 0x%02X), and no PNG, JPEG or PGM. Send "
               "one of those, or text.",
               line, (uint8_t)*at);
    refuse(INVALID_GRID, "/file",
           "Line %zu is not UTF-8: the byte 0x%02X suggests Latin-1, Windows-1252 or a DOS code "
           "page. %s",
           line, (uint8_t)*at, as_utf8);
}

/* Joiners, marks of direction and byte order, and what picks an emoji's look. */
static bool has_no_width(uint32_t character) {
    return (character >= 0x200B && character <= 0x200F) || character == 0x2060 ||
           (character >= 0xFE00 && character <= 0xFE0F) || character == 0xFEFF ||
           (character >= 0x1F3FB && character <= 0x1F3FF);
}

/* The plain space or digit that this looks like, or 0. */
static char look_alike(uint32_t character) {
    if (character >= U'０' && character <= U'９')
        return (char)('0' + character - U'０');
    const bool is_space = character == 0xA0 || (character >= 0x2000 && character <= 0x200A) ||
                          character == 0x202F || character == 0x3000;
    return is_space ? ' ' : '\0';
}

static bool is_control(uint8_t byte) {
    return (byte < ' ') & (byte != '\t') & (byte != '\n') & (byte != '\r');
}

enum { BLOCK = 64 };

/*
 * Whether a block holds only ASCII and the arrows, boxes and shapes that begin with the byte E2. It
 * looks two bytes back, and has no branch, so that the compiler takes many bytes at once.
 */
static bool is_surely_plain(const char *block) {
    const uint8_t *bytes = (const uint8_t *)block;
    uint8_t doubt = 0;
    for (int i = 0; i < BLOCK; i++) {
        const uint8_t byte = bytes[i];
        const bool is_second = bytes[i - 1] == 0xE2;
        doubt |= text_is_continuation((char)byte) != (is_second | (bytes[i - 2] == 0xE2));
        doubt |= ((byte >= 0xC0) & (byte != 0xE2)) | (is_second & (byte < 0x86)) | is_control(byte);
    }
    return !doubt;
}

/* To the first character that must be left out or replaced. Refuses what is not text. */
static const char *skip_plain(const file_reading *file, const char *at, const char *end) {
    while (at < end) {
        const char *const stop = at + MZ_MIN(end - at, BLOCK);
        mz_spend(file->workspace, BLOCK / 8);
        if (stop < end && at - file->bytes.bytes >= 2 && is_surely_plain(at)) {
            for (at = stop - 1; text_is_continuation(*at);) /* the last may be cut */
                at--;
            continue;
        }
        for (; at < stop; at += text_character_length(*at)) {
            const uint8_t byte = (uint8_t)*at;
            if (byte < 0x80 ? is_control(byte) : !text_is_valid_sequence(at, end))
                refuse_byte(file->bytes, at);
            if (byte >= 0x80 && (has_no_width(text_decode(at)) || look_alike(text_decode(at))))
                return at;
        }
    }
    return end;
}

byte_span plain_text_of(const file_reading *file) {
    byte_span text = file->bytes;
    if (span_starts_with(text, TEXT_BYTE_ORDER_MARK))
        text = span_after(text, strlen(TEXT_BYTE_ORDER_MARK));
    refuse_known_kinds(text);
    text.length -= text.length > 0 && text.bytes[text.length - 1] == DOS_END_OF_FILE;

    const char *const end = span_end(text);
    const char *odd = skip_plain(file, text.bytes, end);
    if (odd == end)
        return text;
    char *const copy = MZ_NEW(file->arena, char, text.length);
    char *out = mempcpy(copy, text.bytes, (size_t)(odd - text.bytes));
    while (odd < end) {
        const char stand_in = look_alike(text_decode(odd));
        if (stand_in)
            *out++ = stand_in;
        const char *const plain = odd + text_character_length(*odd);
        odd = skip_plain(file, plain, end);
        out = mempcpy(out, plain, (size_t)(odd - plain));
    }
    return span_between(copy, out);
}

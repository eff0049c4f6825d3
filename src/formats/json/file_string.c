#include "formats/json/file_string.h"

#include "base/text/problem.h"
#include "base/text/utf8.h"

#include <strings.h>

enum { LONGEST_URL_HEAD = 512 }; /* ample for a media type with a file's name as its parameter */

void file_string_begin(file_string *file) {
    file->state = FILE_AT_START;
    buffer_room(&file->bytes, 0);
}

static void require_base64(bool is_valid) {
    if (!is_valid)
        refuse(INVALID_GRID, "/file",
               "What follows the comma of the data: URL is not base64 (A-Z, a-z, 0-9, + and /).");
}

/* `head` is the text up to and with its first comma. */
static bool is_url_head(const buffer *head) {
    static const char start[] = "data:";
    static const char end[] = ";base64,";
    if (head->length < strlen(start) || strncasecmp(head->bytes, start, strlen(start)) != 0 ||
        memchr(head->bytes, '\n', head->length))
        return false;
    if (head->length >= strlen(end) &&
        strncasecmp(head->bytes + head->length - strlen(end), end, strlen(end)) == 0)
        return true;
    if (memchr(head->bytes, '/', head->length))
        refuse(INVALID_GRID, "/file",
               "A data: URL must have \";base64\" before its comma. Text is sent as it is.");
    return false;
}

/* Returns how much of the text it took. */
static size_t take_head(file_string *file, const char *text, size_t length) {
    length = MZ_MIN(length, LONGEST_URL_HEAD - file->bytes.length);
    const char *comma = memchr(text, ',', length);
    const size_t taken = comma ? (size_t)(comma + 1 - text) : length;
    buffer_append(&file->bytes, text, taken);
    if (comma && is_url_head(&file->bytes)) {
        file->bytes.length = 0;
        file->state = FILE_IN_BASE64;
    } else if (comma || file->bytes.length == LONGEST_URL_HEAD) {
        file->state = FILE_IN_TEXT;
    }
    return taken;
}

void file_string_take(file_string *file, const token *next) {
    if (next->kind == TOKEN_STRING_END) {
        require_base64(base64_finish(&file->base64, &file->bytes));
        file->state = FILE_COMPLETE;
        return;
    }
    const bool is_nul = next->text[0] == TEXT_NUL[0];
    const char *text = is_nul ? "" : next->text;
    const size_t length = is_nul ? 1 : next->length;
    const size_t taken = file->state == FILE_AT_START ? take_head(file, text, length) : 0;
    if (file->state == FILE_IN_BASE64)
        require_base64(base64_read(&file->base64, text + taken, length - taken, &file->bytes));
    else
        buffer_append(&file->bytes, text + taken, length - taken);
}

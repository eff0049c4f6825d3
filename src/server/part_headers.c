#include "server/part_headers.h"

#include <string.h>

static bool ends_with(const part_headers *headers, const char *text) {
    const size_t length = strlen(text);
    return memcmp(headers->recent + sizeof headers->recent - length, text, length) == 0;
}

static void remember(part_headers *headers, char byte) {
    memmove(headers->recent, headers->recent + 1, sizeof headers->recent - 1);
    headers->recent[sizeof headers->recent - 1] = byte;
}

void part_headers_take(part_headers *headers, char byte) {
    remember(headers, byte);
    if (ends_with(headers, "\r\n\r\n"))
        headers->place = PAST_HEADERS;
    else if (byte == '"' || byte == '\r')
        headers->place = headers->place == IN_HEADERS && byte == '"' ? IN_QUOTES : IN_HEADERS;
}

bool part_headers_lack_quote(const part_headers *headers, char next) {
    if (headers->place == IN_BARE_NAME)
        return next == ';' || next == ' ' || next == '\r';
    return headers->place == IN_HEADERS && next != '"' && ends_with(headers, " name=");
}

void part_headers_add_quote(part_headers *headers) {
    remember(headers, '"');
    headers->place = headers->place == IN_BARE_NAME ? IN_HEADERS : IN_BARE_NAME;
}

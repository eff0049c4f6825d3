/*
 * Follows the headers of a form's part. Its name may stand bare, as .NET writes it (name=file),
 * but libmicrohttpd sees only one in quotes.
 */
#ifndef MAZED_SERVER_PART_HEADERS_H
#define MAZED_SERVER_PART_HEADERS_H

#include <stdbool.h>

typedef struct {
    enum { PAST_HEADERS, IN_HEADERS, IN_QUOTES, IN_BARE_NAME } place;
    char recent[sizeof " name=" - 1]; /* the last bytes */
} part_headers;

void part_headers_take(part_headers *headers, char byte);

/* Whether a bare name begins or ends before this byte. If so, add the quote before taking it. */
bool part_headers_lack_quote(const part_headers *headers, char next);
void part_headers_add_quote(part_headers *headers);

#endif

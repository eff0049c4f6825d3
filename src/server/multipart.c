#include "server/multipart.h"

#include "api/form_fields.h"
#include "server/part_headers.h"

#include <strings.h>

enum {
    LONGEST_BOUNDARY = 200,      /* RFC 2046 allows 70 */
    PROCESSOR_BUFFER = 16 << 10, /* bounds a line of a part's headers */
    /* Before a part's content. The library moves its whole buffer for each line or dash there. */
    MOST_OVERHEAD = 4 * PROCESSOR_BUFFER,
};

struct multipart {
    form_fields fields;
    struct MHD_PostProcessor *processor;
    char ending[LONGEST_BOUNDARY + sizeof "\r\n----"];
    size_t ending_seen; /* how much of it the input so far ends with */
    size_t overhead;    /* bytes fed since the last that were content */
    part_headers headers;
    bool part_is_empty;
};

typedef struct {
    multipart *form;
    const char *name, *encoding;
    byte_span content;
    bool is_first, is_from_file;
} part_piece;

bool is_multipart(const char *content_type) {
    static const char type[] = MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA;
    return content_type && strncasecmp(content_type, type, strlen(type)) == 0;
}

static _Noreturn void refuse_form(const char *fault) {
    refuse(INVALID_HTTP, NULL,
           "The form %s. Let a library write it, with its Content-Type, as curl -F file=@maze.png "
           "does.",
           fault);
}

static bool is_field_name(const char *name) {
    for (field which = 0; which < FIELD_COUNT; which++)
        if (strcmp(field_name(which), name) == 0)
            return true;
    return false;
}

static void check_part(const part_piece *piece) {
    static const char *const verbatim[] = {"binary", "8bit", "7bit"};
    if (!piece->name)
        refuse_form("has a part without a name, as in name=\"file\"");
    if (piece->is_first && piece->is_from_file && !is_field_name(piece->name))
        refuse(INVALID_REQUEST, pointer_to("", piece->name).text,
               "The part with the maze must be named \"file\", not %s.",
               quoted(piece->name, strlen(piece->name)).text);
    bool is_verbatim = !piece->encoding;
    for (size_t i = 0; !is_verbatim && i < MZ_COUNT(verbatim); i++)
        is_verbatim = strcasecmp(piece->encoding, verbatim[i]) == 0;
    if (!is_verbatim)
        refuse_form("has a part with a Content-Transfer-Encoding; its bytes must come as they are");
}

static void take_piece(void *context) {
    const part_piece *piece = context;
    multipart *form = piece->form;
    check_part(piece);
    /* A part's first piece may be empty, and its second then looks like a first. */
    const bool goes_on =
        !piece->is_first ||
        (form->part_is_empty && !strcmp(piece->name, form_fields_name(&form->fields)));
    if (!goes_on)
        form_fields_begin(&form->fields, (byte_span){piece->name, strlen(piece->name)});
    form->part_is_empty = piece->is_first && piece->content.length == 0;
    form->overhead = 0;
    form_fields_add(&form->fields, piece->content);
}

/* No failure may jump through the library. */
static enum MHD_Result on_piece(void *context, enum MHD_ValueKind kind, const char *name,
                                const char *filename, const char *type, const char *encoding,
                                const char *bytes, uint64_t offset, size_t length) {
    (void)kind, (void)type;
    multipart *form = context;
    request *asked = form->fields.request;
    request_guard(asked, take_piece,
                  &(part_piece){form, name, encoding, {bytes, length}, offset == 0, filename});
    return request_is_over(asked) ? MHD_NO : MHD_YES;
}

/*
 * The library takes all that follows "boundary=" for the boundary, and a lone quote for one of
 * length -1. So this checks it, and cuts any further parameters off the header, in place.
 */
static byte_span isolate_boundary(struct MHD_Connection *http) {
    static const char label[] = "boundary=";
    char *found = strcasestr(
        MHD_lookup_connection_value(http, MHD_HEADER_KIND, MHD_HTTP_HEADER_CONTENT_TYPE), label);
    if (!found)
        refuse_form("has no boundary in its Content-Type");
    char *start = mempcpy(found, label, strlen(label));
    const bool is_quoted = *start == '"';
    const size_t length = strcspn(start + is_quoted, is_quoted ? "\"" : "; \t");
    if (length == 0 || length > LONGEST_BOUNDARY || (is_quoted && !start[length + 1]))
        refuse_form("has a boundary that is empty, too long or without its closing quote");
    start[length + (is_quoted ? 2 : 0)] = '\0';
    return (byte_span){start + is_quoted, length};
}

void multipart_open(multipart **form, request *asked, struct MHD_Connection *http,
                    mz_arena *arena) {
    const byte_span boundary = isolate_boundary(http);
    multipart *opened = *form = MZ_ZEROED(arena, multipart, 1);
    form_fields_start(&opened->fields, asked);
    stpcpy(mempcpy(stpcpy(opened->ending, "\r\n--"), boundary.bytes, boundary.length), "--");
    opened->ending_seen = strlen("\r\n"); /* a form without parts begins with the rest */
    opened->processor = MHD_create_post_processor(http, PROCESSOR_BUFFER, on_piece, opened);
    mz_require(opened->processor, MAZED_NO_MEMORY);
}

static bool has_ended(const multipart *form) {
    return !form->ending[form->ending_seen];
}

/*
 * How much the library can take as it is: up to the ending, since it takes what follows for a fault
 * and a form without one for whole, or up to a quote that is left out.
 */
static size_t plain_length(multipart *form, byte_span piece) {
    const size_t boundary_length = strlen(form->ending) - strlen("--");
    const char *at = piece.bytes;
    const char *const end = at + piece.length;
    for (; at < end && !has_ended(form) && !part_headers_lack_quote(&form->headers, *at); at++) {
        if (form->headers.place != PAST_HEADERS)
            part_headers_take(&form->headers, *at);
        else if (form->ending_seen == 0 && !(at = memchr(at, '\r', (size_t)(end - at))))
            return piece.length;
        form->ending_seen =
            *at == form->ending[form->ending_seen] ? form->ending_seen + 1 : *at == '\r';
        if (form->ending_seen == boundary_length)
            form->headers = (part_headers){.place = IN_HEADERS};
    }
    return (size_t)(at - piece.bytes);
}

static void process(multipart *form, byte_span piece) {
    for (size_t done = 0; done < piece.length; done += PROCESSOR_BUFFER) {
        const size_t step = MZ_MIN(piece.length - done, PROCESSOR_BUFFER);
        form->overhead += step;
        if (MHD_post_process(form->processor, piece.bytes + done, step) != MHD_YES)
            refuse_form("is broken at a boundary or in the headers of a part");
        if (form->overhead > MOST_OVERHEAD)
            refuse_form("lacks the boundary that its Content-Type names, or has endless headers");
    }
}

void multipart_feed(multipart *form, byte_span piece) {
    for (;;) {
        const size_t length = plain_length(form, piece);
        process(form, (byte_span){piece.bytes, length});
        if (length == piece.length || has_ended(form))
            return;
        piece = (byte_span){piece.bytes + length, piece.length - length};
        part_headers_add_quote(&form->headers);
        process(form, (byte_span){"\"", 1});
    }
}

void multipart_finish(multipart *form) {
    if (!has_ended(form))
        refuse_form(form_fields_name(&form->fields)
                        ? "is cut short: its last boundary is missing"
                        : "has no part that begins with the boundary that its Content-Type names");
    const bool is_whole = MHD_destroy_post_processor(form->processor) == MHD_YES;
    form->processor = NULL;
    if (!is_whole)
        refuse_form("has a part without a blank line between its headers and its content");
    form_fields_finish(&form->fields);
}

void multipart_close(multipart *form) {
    MHD_destroy_post_processor(form->processor);
    form_fields_free(&form->fields);
}

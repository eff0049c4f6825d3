#include "server/upload.h"

#include "api/form_fields.h"
#include "base/text/utf8.h"

/* About half a millisecond of work. */
enum { INFLATED_AT_ONCE = 192 << 10 };

typedef struct {
    upload *input;
    byte_span piece;
} delivery;

void upload_start(upload *input, request *asked, struct MHD_Connection *http, bool gzip,
                  bool may_be_form) {
    const mazed_allocator allocator = account_allocator(&asked->memory);
    *input = (upload){asked,
                      http,
                      gzip,
                      may_be_form,
                      .arena.allocator = allocator,
                      .backlog.allocator = allocator};
}

void upload_free(upload *input) {
    if (input->form)
        multipart_close(input->form);
    input->form = NULL;
    input->stream = NULL;
    input->backlog_start = 0;
    buffer_free(&input->backlog);
    mz_arena_clear(&input->arena, 0);
}

static void guard(upload *input, void (*step)(void *context), void *context) {
    if (!request_is_over(input->request))
        request_guard(input->request, step, context);
    if (request_is_over(input->request))
        upload_free(input);
}

static void check_size(const upload *input, size_t size) {
    const size_t most = input->request->service->limits.max_body;
    if (size > most)
        refuse(BODY_TOO_LARGE, NULL, "%s", body_too_large(most).detail);
}

/* Until it is known to be a form, the body is blank, which does JSON no harm. */
static void choose_reader(upload *input, byte_span piece) {
    const char *const end = piece.bytes + piece.length;
    const char *first = skip_space(piece.bytes, end);
    input->may_be_form = first == end;
    if (first < end && *first != '{' && *first != TEXT_BYTE_ORDER_MARK[0])
        multipart_open(&input->form, input->request, input->http, &input->arena);
}

static void pass_on(upload *input, byte_span piece) {
    check_size(input, input->plain += piece.length);
    if (input->may_be_form)
        choose_reader(input, piece);
    if (input->form)
        multipart_feed(input->form, piece);
    else
        request_feed(input->request, piece);
}

/* Returns the input that is left. */
static byte_span inflate_some(upload *input, byte_span packed) {
    if (!input->stream)
        input->stream = inflater_new(&input->arena);
    const size_t pause_at = input->plain + INFLATED_AT_ONCE;
    /* With all its input taken, zlib may still hold output that nothing else would fetch. */
    while (!request_is_over(input->request) && (input->plain < pause_at || packed.length == 0)) {
        byte_span block;
        const char *complaint = inflater_next(input->stream, &packed, &block);
        if (complaint)
            refuse(INVALID_ENCODING, NULL,
                   "The body is not valid gzip (%s). Compress it, or drop Content-Encoding.",
                   complaint);
        if (block.length == 0)
            break;
        pass_on(input, block);
    }
    return packed;
}

static void take(void *context) {
    upload *input = ((delivery *)context)->input;
    byte_span piece = ((delivery *)context)->piece;
    check_size(input, input->sent += piece.length);
    if (!input->gzip) {
        pass_on(input, piece);
        return;
    }
    if (upload_backlog(input) == 0) {
        input->backlog.length = input->backlog_start = 0;
        piece = inflate_some(input, piece);
    }
    buffer_append(&input->backlog, piece.bytes, piece.length);
}

void upload_take(upload *input, byte_span piece) {
    guard(input, take, &(delivery){input, piece});
}

static void inflate_backlog(void *context) {
    upload *input = context;
    const request *asked = input->request;
    mz_require(!asked->uploaded_at || mazed_now() < asked->deadline, MAZED_TIME_LIMIT);
    const byte_span waiting = {input->backlog.bytes + input->backlog_start, upload_backlog(input)};
    input->backlog_start = input->backlog.length - inflate_some(input, waiting).length;
}

void upload_catch_up(upload *input, int64_t pause_at) {
    while (upload_backlog(input) && !*input->request->cancelled && mazed_now() < pause_at)
        guard(input, inflate_backlog, input);
}

static void finish(void *context) {
    upload *input = context;
    if (input->stream && !inflater_is_complete(input->stream))
        refuse(INVALID_ENCODING, NULL, "The gzip body is cut short. Send all of it.");
    if (input->form)
        multipart_finish(input->form);
}

bool upload_finish(upload *input) {
    assert(upload_backlog(input) == 0);
    if (input->stream || input->form) {
        guard(input, finish, input);
        upload_free(input);
    }
    return !request_is_over(input->request);
}

/* A body on its way into a request: counted, inflated if it is gzip, and split if it is a form. */
#ifndef MAZED_SERVER_UPLOAD_H
#define MAZED_SERVER_UPLOAD_H

#include "server/multipart.h"

typedef struct {
    request *request;
    struct MHD_Connection *http;
    bool gzip;
    bool may_be_form; /* by its label, until its first byte tells */

    mz_arena arena;
    size_t sent, plain; /* bytes so far, before and after inflating */
    inflater *stream;
    buffer backlog; /* input that is waiting to be inflated, from `backlog_start` on */
    size_t backlog_start;
    multipart *form;
} upload;

/* The memory is the request's, so it must be freed first. It may be freed twice. */
void upload_start(upload *input, request *asked, struct MHD_Connection *http, bool gzip,
                  bool may_be_form);
void upload_free(upload *input);

/* Does a bounded amount of work. If the piece inflates to more, the rest joins the backlog. */
void upload_take(upload *input, byte_span piece);

static inline size_t upload_backlog(const upload *input) {
    return input->backlog.length - input->backlog_start;
}

/* Works off the backlog, unless `pause_at` comes first. */
void upload_catch_up(upload *input, int64_t pause_at);

/* After the last piece, once there is no backlog. Returns whether the request goes on. */
bool upload_finish(upload *input);

#endif

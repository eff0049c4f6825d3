/*
 * libmicrohttpd calls `on_request` once with the headers, once for each piece of the body, and
 * then until a reply is queued. While the pool has the request, the connection is suspended.
 *
 * A connection that is suspended straight after a read is read again when it resumes, and dropped
 * if its client has shut down its sending side. So the pool gets a request whose body is complete
 * only on the call after that, when the library has stopped reading.
 */
#include "server/exchange.h"

#include <stdlib.h>

/* Of dense gzip, past which the pool inflates it before the upload goes on. */
enum { MOST_BACKLOG = 256 << 10 };

/* An upload past --max-body is heard out this far, so that its client gets to read the refusal. */
#define LINGER_BYTES ((size_t)1 << 30)

static scratchpad *quick_pad(server *host) {
    static _Thread_local scratchpad *own;
    if (!own)
        own = &host->quick_pads[host->quick_pads_taken++];
    return own;
}

static void suspend(job *task) {
    exchange *current = (exchange *)task;
    current->with_pool = true;
    connection_enter(current->client, STAGE_POOL,
                     stopwatch_switch(&current->request->watch, PHASE_QUEUE));
    MHD_suspend_connection(current->http);
}

static void run_in_pool(job *task, scratchpad *pad) {
    exchange *current = (exchange *)task;
    request *asked = current->request;
    if (!pad) {
        const problem cause = waited_too_long(asked);
        request_refuse(asked, &cause);
    } else {
        upload_catch_up(&current->upload, INT64_MAX);
        if (current->uploaded && !upload_backlog(&current->upload))
            upload_finish(&current->upload);
        if (current->uploaded && !request_is_over(asked) && !current->client->abandoned)
            request_answer(asked, pad, &current->server->pool.crew);
    }
    if (current->client->abandoned) {
        const problem cause = problem_of(
            BUSY, NULL,
            "The work was given up, as the client left or the server is stopping. Try again.");
        request_refuse(asked, &cause);
    }
}

static void resume(job *task) {
    exchange *current = (exchange *)task;
    struct MHD_Connection *http = current->http;
    connection_enter(current->client, STAGE_UPLOAD, mazed_now());
    current->with_pool = false;
    MHD_resume_connection(http);
}

/* Returns false, with the request refused, when there is no room. */
static bool hand_to_pool(exchange *current, int64_t deadline) {
    server *host = current->server;
    request *asked = current->request;
    current->job = (job){suspend, run_in_pool, resume, deadline, asked->cancelled, {0}};
    if (pool_submit(&host->pool, &current->job))
        return true;
    const problem cause = problem_of(BUSY, NULL,
                                     "All workers are busy and %zu requests are waiting "
                                     "(--workers, --max-queue). Try again shortly.",
                                     host->config.max_queue);
    request_refuse(asked, &cause);
    return false;
}

static enum MHD_Result take_upload(exchange *current, byte_span input) {
    const size_t max_body = current->server->config.limits.max_body;
    current->received += input.length;
    current->client->uploaded += input.length;
    request *asked = current->request;
    if (asked)
        upload_take(&current->upload, input);
    if (asked && upload_backlog(&current->upload) > MOST_BACKLOG &&
        current->received != current->length &&
        hand_to_pool(current, mazed_now() + (int64_t)asked->time_limit_ms * MILLISECOND))
        return MHD_YES;
    if (current->received > max_body && !current->replied) {
        if (!current->request && current->refusal.code == NO_PROBLEM)
            current->refusal = body_too_large(max_body);
        exchange_reply_early(current);
    }
    return current->received <= max_body + LINGER_BYTES ? MHD_YES : MHD_NO;
}

static enum MHD_Result finish(exchange *current) {
    request *asked = current->request;
    if (current->replied)
        return MHD_NO;
    if (!asked || request_is_over(asked))
        return exchange_reply(current);
    if (current->uploaded)
        return hand_to_pool(current, asked->deadline) ? MHD_YES : exchange_reply(current);
    current->uploaded = true;
    request_end_upload(asked);
    if (upload_backlog(&current->upload) == 0)
        upload_finish(&current->upload);
    if (upload_backlog(&current->upload) == 0 && !request_is_over(asked))
        request_try_quickly(asked, quick_pad(current->server));
    if (request_is_over(asked))
        return exchange_reply(current);
    stopwatch_switch(&asked->watch, PHASE_QUEUE);
    return MHD_YES;
}

static enum MHD_Result begin(server *host, struct MHD_Connection *http, const char *path,
                             const char *method_name, void **state) {
    connection *client =
        MHD_get_connection_info(http, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    exchange *current = client ? malloc(sizeof *current) : NULL;
    if (!current)
        return MHD_NO;
    *current = (exchange){.server = host, .http = http, .client = client, .started = mazed_now()};
    *state = current;
    host->in_flight++;
    connection_enter(client, STAGE_UPLOAD, current->started);
    exchange_admit(current, method_name, path);

    /* A reply queued now closes the connection, and resets it if a body is on its way. */
    const problem_code refusal = current->refusal.code;
    if (refusal == INVALID_HTTP || (refusal != NO_PROBLEM && current->awaits_go_ahead))
        return exchange_reply(current);
    if (current->length > host->config.limits.max_body)
        exchange_reply_early(current);
    return MHD_YES;
}

enum MHD_Result on_request(void *context, struct MHD_Connection *http, const char *path,
                           const char *method_name, const char *version, const char *piece,
                           size_t *piece_size, void **state) {
    (void)version;
    exchange *current = *state;
    if (!current)
        return begin(context, http, path, method_name, state);
    if (current->with_pool)
        return MHD_YES; /* the next chunk was already in the buffer; it is offered again */
    if (*piece_size == 0)
        return finish(current);
    const byte_span input = {piece, *piece_size};
    *piece_size = 0;
    return take_upload(current, input);
}

void on_request_end(void *context, struct MHD_Connection *http, void **state,
                    enum MHD_RequestTerminationCode how) {
    (void)http, (void)how;
    server *host = context;
    exchange *current = *state;
    if (!current)
        return;
    /* Reading the flag also orders what the worker wrote before what is freed here. */
    if (current->with_pool)
        abort();
    connection_enter(current->client, STAGE_IDLE, mazed_now());
    if (current->request) {
        upload_free(&current->upload);
        request_free(current->request);
    }
    free(current->text);
    free(current);
    *state = NULL;
    host->in_flight--;
}

/*
 * libmicrohttpd calls `on_request` once with the headers, once for each piece of the body, and
 * then until a reply is queued. While the pool has the request, the connection is suspended.
 *
 * A connection that is suspended straight after a read is read again when it resumes, and dropped
 * if its client has shut down its sending side. So the pool gets an upload only while there is more
 * to read, and a request whose body is complete only on the call after that, when the library has
 * stopped reading.
 */
#include "server/exchange.h"

#include "server/shortage.h"

#include <stdlib.h>

/* Of dense gzip, past which the pool inflates it before the upload goes on. */
enum { MOST_BACKLOG = 256 << 10 };

/* An upload past --max-body is heard out this far, so that its client gets to read the refusal. */
#define LINGER_BYTES ((size_t)1 << 30)

/* The fields take up to this many times their length once they are read, and while they wait. */
enum { FIELDS_GROW_BY = 32 };

static void answer_within(request *asked, scratchpad *pad, int64_t slice) {
    if (slice == NO_SLICE)
        request_answer(asked, pad);
    else if (asked->body.outside.length <= pad->memory.limit / FIELDS_GROW_BY)
        request_try_for(asked, pad, slice);
}

static bool work_on(job *task, scratchpad *pad, int64_t slice) {
    exchange *current = (exchange *)task;
    request *asked = current->request;
    upload_catch_up(&current->upload, slice == NO_SLICE ? INT64_MAX : mazed_now() + slice);
    const bool has_caught_up = upload_backlog(&current->upload) == 0;
    if (*asked->cancelled || (has_caught_up && !current->uploaded))
        return true;
    if (has_caught_up && upload_finish(&current->upload))
        answer_within(asked, pad, slice);
    if (!request_is_over(asked))
        stopwatch_switch(&asked->watch, PHASE_QUEUE);
    return request_is_over(asked);
}

static void leave_pool(job *task) {
    exchange *current = (exchange *)task;
    if (request_is_over(current->request))
        upload_free(&current->upload);
    network_resume(current->client);
}

/* Returns false, with the request refused, when there is no room. */
static bool hand_to_pool(exchange *current, stage away) {
    server *host = current->server;
    request *asked = current->request;
    const int64_t now = stopwatch_switch(&asked->watch, PHASE_QUEUE);
    if (away == STAGE_PAUSE)
        asked->deadline = now + (int64_t)asked->time_limit_ms * MILLISECOND;
    current->job = (job){.request = asked, .run = work_on, .finished = leave_pool};
    if (pool_submit(&host->pool, &current->job)) {
        connection_enter(current->client, away, now);
        MHD_suspend_connection(current->http);
        return true;
    }
    const problem cause = problem_of(BUSY, NULL,
                                     "All workers are busy and %zu requests are waiting "
                                     "(--workers, --max-queue). Try again shortly.",
                                     host->config.max_queue);
    request_refuse(asked, &cause);
    return false;
}

static enum MHD_Result take_upload(exchange *current, byte_span piece) {
    const size_t max_body = current->server->config.limits.max_body;
    current->received += piece.length;
    current->client->moved += piece.length;
    if (current->request) {
        upload_take(&current->upload, piece);
        shortage_watch_upload(&current->server->pool, current->request);
        if (upload_backlog(&current->upload) > MOST_BACKLOG &&
            connection_has_unread_input(current->client) && hand_to_pool(current, STAGE_PAUSE))
            return MHD_YES;
    }
    if (current->received > max_body && !current->replied) {
        if (!current->request && current->refusal.code == NO_PROBLEM)
            current->refusal = body_too_large(max_body);
        exchange_reply_early(current);
    }
    return current->received <= max_body + LINGER_BYTES ? MHD_YES : MHD_NO;
}

static void try_quickly(exchange *current) {
    scratchpad *pad = rack_take(&current->server->pool.pads, current->client->thread->number);
    request_try_quickly(current->request, pad);
    rack_put_back(pad);
}

static enum MHD_Result finish(exchange *current) {
    request *asked = current->request;
    if (current->replied)
        return MHD_NO;
    if (asked && current->client->abandoned) {
        const problem cause = problem_of(
            BUSY, NULL,
            "The work was given up, as the client left or the server is stopping. Try again.");
        request_refuse(asked, &cause);
    }
    if (!asked || request_is_over(asked))
        return exchange_reply(current);
    if (current->uploaded)
        return hand_to_pool(current, STAGE_POOL) ? MHD_YES : exchange_reply(current);
    current->uploaded = true;
    request_end_upload(asked);
    if (upload_backlog(&current->upload) == 0 && upload_finish(&current->upload))
        try_quickly(current);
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
    if (connection_is_with_pool(current->client))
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
    assert(!connection_is_with_pool(current->client));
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

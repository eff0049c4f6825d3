#include "server/connections.h"

#include "api/stopwatch.h"
#include "base/basics.h"

#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>

/* Past any setting, and far from overflow. */
#define FOREVER 1e18

/* Bytes buy time at `min_rate`. */
static int64_t time_bought(const settings *config, size_t bytes) {
    return (int64_t)MZ_MIN((double)bytes / (double)config->min_rate * SECOND, FOREVER);
}

/* No more time than this can be saved up. */
static int64_t most_time(const connection *client) {
    const settings *config = client->config;
    const size_t milliseconds = client->stage == STAGE_IDLE ? config->idle_ms : config->slow_ms;
    return (int64_t)milliseconds * MILLISECOND +
           (client->stage == STAGE_REPLY ? time_bought(config, REPLY_STEP) : 0);
}

void connection_enter(connection *client, stage next, int64_t now) {
    client->stage = next;
    client->deadline = now + most_time(client);
    client->moved = 0;
}

void connection_notice(connection *client, uint32_t events, int64_t now) {
    client->sends_no_more |= (events & EPOLLRDHUP) != 0;
    if (events & (EPOLLERR | EPOLLHUP))
        client->abandoned = true;
    /* Headers have `slow_ms` from their first byte. */
    if (events & EPOLLIN && client->stage == STAGE_IDLE)
        client->deadline =
            MZ_MIN(client->deadline, now + (int64_t)client->config->slow_ms * MILLISECOND);
}

static bool send_text(const connection *client, const char *text) {
    const size_t length = strlen(text);
    return send(client->socket, text, length, MSG_NOSIGNAL | MSG_DONTWAIT) == (ssize_t)length;
}

/*
 * A client that has closed and one that has only finished sending look the same, until they are
 * sent something: the first answers with a reset. So they get the first byte of their reply.
 */
static void probe(connection *client) {
    client->is_probed = client->is_probed || send_text(client, "H");
}

/* The library knows nothing of the probe, so its own status line becomes a header. */
bool connection_prepare_reply(connection *client, unsigned status) {
    if (!client->is_probed)
        return true;
    client->is_probed = false;
    return send_text(client, phrase_of("TTP/1.1 %u %s\r\nX-Status-Line: ", status,
                                       MHD_get_reason_phrase_for(status))
                                 .text);
}

bool connection_patrol(connection *client, int64_t now) {
    if (client->stage == STAGE_POOL && client->sends_no_more)
        probe(client);
    if (connection_is_with_pool(client))
        return false;
    /* The library misses a close that came with data. This changes nothing, but wakes it again. */
    if (client->sends_no_more && client->stage != STAGE_REPLY)
        shutdown(client->socket, SHUT_RD);

    if (client->moved > 0)
        client->deadline = MZ_MIN(client->deadline + time_bought(client->config, client->moved),
                                  now + most_time(client));
    client->moved = 0;
    if (now <= client->deadline)
        return false;
    client->deadline = INT64_MAX / 2;
    shutdown(client->socket, SHUT_RDWR);
    return client->stage != STAGE_IDLE;
}

bool connection_has_unread_input(const connection *client) {
    char byte;
    return recv(client->socket, &byte, 1, MSG_PEEK | MSG_DONTWAIT) == 1;
}

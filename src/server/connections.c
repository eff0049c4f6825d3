#include "server/connections.h"

#include "api/stopwatch.h"
#include "base/basics.h"

#include <linux/tcp.h>
#include <netinet/in.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>

/* The kernel's clock for "last received" is coarse. */
#define CLOCK_SLACK (20 * MILLISECOND)

void connections_start(connection_set *set, const settings *config) {
    *set = (connection_set){.config = config, .lock = PTHREAD_MUTEX_INITIALIZER};
}

connection *connection_open(connection_set *set, int socket) {
    connection *client =
        set->count++ < set->config->max_connections ? malloc(sizeof *client) : NULL;
    if (!client) {
        set->count--;
        return NULL;
    }
    *client = (connection){.socket = socket, .since = mazed_now()};
    pthread_mutex_lock(&set->lock);
    LIST_INSERT_HEAD(&set->list, client, in_list);
    pthread_mutex_unlock(&set->lock);
    return client;
}

void connection_close(connection_set *set, connection *client) {
    pthread_mutex_lock(&set->lock);
    LIST_REMOVE(client, in_list);
    pthread_mutex_unlock(&set->lock);
    set->count--;
    free(client);
}

static struct tcp_info tcp_state(const connection *client) {
    struct tcp_info info = {0};
    getsockopt(client->socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    return info;
}

/*
 * A client that has closed and one that has only finished sending look the same. An urgent byte
 * tells them apart: the first answers with a reset, and the second never sees it in its stream.
 */
static void check_presence(connection *client) {
    struct pollfd state = {.fd = client->socket, .events = POLLRDHUP};
    if (poll(&state, 1, 0) == 1 && !client->probed) {
        client->probed = true;
        send(client->socket, "\n", 1, MSG_OOB | MSG_NOSIGNAL | MSG_DONTWAIT);
        poll(&state, 1, 0);
    }
    if (state.revents & (POLLERR | POLLHUP))
        client->abandoned = true;
}

/* Headers have `slow_ms` from their first byte. */
static void time_idleness(const settings *config, connection *client, int64_t now, bool is_new) {
    if (is_new)
        client->deadline = client->noted_since + (int64_t)config->idle_ms * MILLISECOND;
    const int64_t last_heard = now - tcp_state(client).tcpi_last_data_recv * MILLISECOND;
    if (last_heard > client->noted_since + CLOCK_SLACK)
        client->deadline =
            MZ_MIN(client->deadline, last_heard + (int64_t)config->slow_ms * MILLISECOND);
}

/* Bytes buy time at `min_rate`, but no more than `slow_ms` of it can be saved up. */
static void time_transfer(const settings *config, connection *client, uint64_t bytes, int64_t now,
                          bool is_new) {
    const int64_t most = now + (int64_t)config->slow_ms * MILLISECOND;
    const double earned = (double)(bytes - client->noted_bytes) / (double)config->min_rate * SECOND;
    client->deadline = is_new || earned >= (double)(most - client->deadline)
                           ? most
                           : client->deadline + (int64_t)earned;
    client->noted_bytes = bytes;
}

static void inspect(connection_set *set, connection *client, int64_t now) {
    const stage current = client->stage;
    const int64_t since = client->since;
    const bool is_new = since != client->noted_since || current != client->noted_stage;
    if (current != client->stage)
        return;
    client->noted_stage = current;
    client->noted_since = since;
    if (current == STAGE_POOL) {
        check_presence(client);
        return;
    }
    if (current == STAGE_IDLE)
        time_idleness(set->config, client, now, is_new);
    else
        time_transfer(set->config, client,
                      current == STAGE_UPLOAD ? client->uploaded
                                              : tcp_state(client).tcpi_bytes_acked,
                      now, is_new);
    if (now > client->deadline && !client->abandoned) {
        client->abandoned = true;
        set->closed_slow += current != STAGE_IDLE;
        shutdown(client->socket, SHUT_RDWR);
    }
}

void connections_patrol(connection_set *set, int64_t now) {
    pthread_mutex_lock(&set->lock);
    for (connection *client = LIST_FIRST(&set->list); client; client = LIST_NEXT(client, in_list))
        inspect(set, client, now);
    pthread_mutex_unlock(&set->lock);
}

void connections_abandon_all(connection_set *set) {
    pthread_mutex_lock(&set->lock);
    for (connection *client = LIST_FIRST(&set->list); client; client = LIST_NEXT(client, in_list))
        client->abandoned = true;
    pthread_mutex_unlock(&set->lock);
}

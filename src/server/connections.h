/*
 * Watches the open connections for what libmicrohttpd cannot see: a client that drips its request
 * or the reading of its reply, and one that has left while its request is with the pool.
 */
#ifndef MAZED_SERVER_CONNECTIONS_H
#define MAZED_SERVER_CONNECTIONS_H

#include "server/settings.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/queue.h>

typedef enum { STAGE_IDLE, STAGE_UPLOAD, STAGE_POOL, STAGE_REPLY } stage;

typedef struct connection {
    int socket;
    _Atomic stage stage;
    _Atomic int64_t since;  /* when the stage began */
    atomic_size_t uploaded; /* bytes of bodies, in all */
    atomic_bool abandoned;  /* its work is to be given up */

    /* The patrol's own. */
    stage noted_stage;
    int64_t noted_since, deadline;
    uint64_t noted_bytes;
    bool probed;
    LIST_ENTRY(connection) in_list;
} connection;

typedef struct {
    const settings *config;
    pthread_mutex_t lock;
    LIST_HEAD(, connection) list;
    atomic_size_t count, closed_slow;
} connection_set;

void connections_start(connection_set *set, const settings *config);

/* Returns NULL when there are too many. */
connection *connection_open(connection_set *set, int socket);
void connection_close(connection_set *set, connection *client);

static inline void connection_enter(connection *client, stage next, int64_t now) {
    atomic_store_explicit(&client->since, now, memory_order_relaxed);
    atomic_store_explicit(&client->stage, next, memory_order_release);
}

/* To be called a few times a second. */
void connections_patrol(connection_set *set, int64_t now);

void connections_abandon_all(connection_set *set);

#endif

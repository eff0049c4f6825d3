/*
 * What libmicrohttpd cannot see of a connection: a client that drips its request or the reading of
 * its reply, and one that has left while its request is with the pool. Progress is judged by the
 * bytes that pass through this process, as not every kernel says more. A connection belongs to one
 * network thread; others touch only `abandoned`.
 */
#ifndef MAZED_SERVER_CONNECTIONS_H
#define MAZED_SERVER_CONNECTIONS_H

#include "server/settings.h"

#include <microhttpd.h>
#include <stdatomic.h>
#include <sys/queue.h>

/* The kernel takes a reply no further ahead of its reader than this, which the listener sets. */
enum { MOST_UNSENT = 128 << 10 };

/* A reply's progress may not show before this much has been read. */
enum { REPLY_STEP = 2 * MOST_UNSENT };

typedef enum {
    STAGE_IDLE,
    STAGE_UPLOAD,
    STAGE_PAUSE, /* with the pool, in the middle of the upload */
    STAGE_POOL,
    STAGE_REPLY,
} stage;

typedef struct connection {
    int socket;
    struct MHD_Connection *http;
    struct network_thread *thread;
    const settings *config;

    stage stage;
    int64_t deadline;
    size_t moved;          /* bytes of the body or the reply since the last patrol */
    bool sends_no_more;    /* the client has closed, or shut down its sending side */
    bool is_probed;        /* its reply has been begun */
    atomic_bool abandoned; /* its work is to be given up */

    LIST_ENTRY(connection) in_thread;
    SLIST_ENTRY(connection) to_resume;
} connection;

void connection_enter(connection *client, stage next, int64_t now);

static inline bool connection_is_with_pool(const connection *client) {
    return client->stage == STAGE_PAUSE || client->stage == STAGE_POOL;
}

/* Takes note of what epoll says of the socket. */
void connection_notice(connection *client, uint32_t events, int64_t now);

/* To be called a few times a second. Returns true if it cut off a slow upload or reader. */
bool connection_patrol(connection *client, int64_t now);

/* To be called before the library sends a reply. Returns false if the reply cannot go out. */
bool connection_prepare_reply(connection *client, unsigned status);

bool connection_has_unread_input(const connection *client);

#endif

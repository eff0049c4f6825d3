/* A thread that accepts connections, and runs a libmicrohttpd daemon of its own for them. */
#ifndef MAZED_SERVER_NETWORK_H
#define MAZED_SERVER_NETWORK_H

#include "server/connections.h"

#include <pthread.h>

typedef enum { NETWORK_SERVING, NETWORK_ABANDONING, NETWORK_STOPPING } network_order;

typedef struct network_thread {
    struct server *server;
    size_t number; /* also its slot in the rack of scratchpads */
    pthread_t thread;
    bool is_running;
    struct MHD_Daemon *daemon;
    int events; /* an epoll set */
    bool is_listening;
    LIST_HEAD(, connection) connections;

    /* For other threads. */
    int doorbell; /* an eventfd */
    _Atomic network_order order;
    pthread_mutex_t lock;
    SLIST_HEAD(connection_stack, connection) to_resume;
} network_thread;

/* Call `network_stop` even when this fails. */
bool network_start(network_thread *self, struct server *host, size_t number);

/* Has the work of all its connections given up. */
void network_abandon(network_thread *self);

/* No connection may be with the pool. */
void network_stop(network_thread *self);

/* From any thread: the pool is done with a suspended connection. */
void network_resume(connection *client);

#endif

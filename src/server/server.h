#ifndef MAZED_SERVER_SERVER_H
#define MAZED_SERVER_SERVER_H

#include "server/listener.h"
#include "server/metrics.h"
#include "server/network.h"
#include "server/pool.h"

enum { MAX_NETWORK_THREADS = 16 };

enum {
    /* It bounds the headers, and half of it an upload's pieces; it is zeroed after each request. */
    CONNECTION_BUFFER = 64 << 10,
    CONNECTION_COST = CONNECTION_BUFFER + 1024,
    FREE_CONNECTIONS = 64, /* not charged, so that the probes are answered with the budget full */
};

#define PATROL_INTERVAL (100 * MILLISECOND)

typedef struct server {
    settings config;
    listener listener;
    service service;
    pool pool;
    network_thread network[MAX_NETWORK_THREADS];
    size_t network_count;

    pthread_mutex_t counting; /* over changes to the number of connections */
    atomic_size_t connection_count, closed_slow;
    atomic_size_t in_flight, request_count;
    metrics metrics;
    atomic_bool draining;
} server;

/* Serves until SIGTERM or SIGINT; returns the exit status. */
int serve(const settings *config);

#endif

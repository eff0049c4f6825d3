#ifndef MAZED_SERVER_SERVER_H
#define MAZED_SERVER_SERVER_H

#include "api/request.h"
#include "server/connections.h"
#include "server/metrics.h"
#include "server/pool.h"

enum { MAX_NETWORK_THREADS = 16 };

typedef struct server {
    settings config;
    bool on_loopback;
    service service;
    pool pool;
    connection_set connections;
    metrics metrics;
    atomic_size_t in_flight, request_count;
    atomic_bool draining;

    /* For small requests, which the network threads answer themselves. */
    scratchpad quick_pads[MAX_NETWORK_THREADS];
    atomic_size_t quick_pads_taken;
} server;

/* Serves until SIGTERM or SIGINT; returns the exit status. */
int serve(const settings *config);

#endif

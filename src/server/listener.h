/* The socket at --host and --port, from both ends. */
#ifndef MAZED_SERVER_LISTENER_H
#define MAZED_SERVER_LISTENER_H

#include "base/text/problem.h"
#include "server/settings.h"

typedef struct {
    int socket;
    bool on_loopback;
    phrase url;
} listener;

/* Returns false after saying why on standard error. */
bool listener_open(listener *opened, const settings *config);

/* Whether a server there answers GET /healthz with 200. */
bool is_healthy(const settings *config);

#endif

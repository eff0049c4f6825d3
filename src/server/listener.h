/* The socket at --host and --port. */
#ifndef MAZED_SERVER_LISTENER_H
#define MAZED_SERVER_LISTENER_H

#include "base/text/problem.h"
#include "server/settings.h"

#include <netdb.h>

typedef struct {
    int socket;
    bool on_loopback;
    phrase url;
} listener;

/* Both fail after saying why on standard error. The address is for freeaddrinfo. */
struct addrinfo *listener_address(const settings *config);
bool listener_open(listener *opened, const settings *config);

#endif

#include "cli/health.h"

#include "server/listener.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { HEALTH_WAIT_SECONDS = 3 };

/* Connecting to "any address" reaches this host. */
bool is_healthy(const settings *config) {
    static const char question[] = "GET /healthz HTTP/1.0\r\n\r\n";
    struct addrinfo *address = listener_address(config);
    if (!address)
        return false;
    const int fd = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const struct timeval wait = {.tv_sec = HEALTH_WAIT_SECONDS};
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &wait, sizeof wait);
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &wait, sizeof wait);
    char status[sizeof "HTTP/1.1 200"] = "";
    if (connect(fd, address->ai_addr, address->ai_addrlen) == 0 &&
        send(fd, question, strlen(question), MSG_NOSIGNAL) > 0)
        recv(fd, status, sizeof status - 1, MSG_WAITALL);
    close(fd);
    freeaddrinfo(address);
    const bool healthy = strcmp(status + strlen("HTTP/1.1"), " 200") == 0;
    if (!healthy)
        fprintf(stderr, "mazed: no healthy server at --host %s --port %zu.\n", config->host,
                config->port);
    return healthy;
}

#include "server/listener.h"

#include <errno.h>
#include <netdb.h>
#include <string.h>
#include <unistd.h>

enum { HEALTH_WAIT_SECONDS = 3 };

static struct addrinfo *resolve(const settings *config) {
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *addresses = NULL;
    const int error =
        getaddrinfo(config->host, phrase_of("%zu", config->port).text, &hints, &addresses);
    if (error)
        fprintf(stderr, "mazed: --host %s: %s.\n", quoted(config->host, strlen(config->host)).text,
                gai_strerror(error));
    return addresses;
}

static void describe(listener *opened) {
    struct sockaddr_storage address = {0};
    socklen_t length = sizeof address;
    char host[INET6_ADDRSTRLEN + 16] = "";
    char port[8] = "";
    getsockname(opened->socket, (struct sockaddr *)&address, &length);
    getnameinfo((struct sockaddr *)&address, length, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    opened->on_loopback = strncmp(host, "127.", 4) == 0 || strcmp(host, "::1") == 0;
    opened->url =
        phrase_of(address.ss_family == AF_INET6 ? "http://[%s]:%s" : "http://%s:%s", host, port);
}

bool listener_open(listener *opened, const settings *config) {
    struct addrinfo *address = resolve(config);
    if (!address)
        return false;
    const int fd = opened->socket =
        socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (address->ai_family == AF_INET6)
        setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    const bool listening = fd >= 0 && bind(fd, address->ai_addr, address->ai_addrlen) == 0 &&
                           listen(fd, SOMAXCONN) == 0;
    if (listening)
        describe(opened);
    else
        fprintf(stderr, "mazed: cannot listen on --host %s --port %zu: %s.\n", config->host,
                config->port, strerror(errno));
    freeaddrinfo(address);
    return listening;
}

/* Connecting to "any address" reaches this host. */
bool is_healthy(const settings *config) {
    static const char question[] = "GET /healthz HTTP/1.0\r\n\r\n";
    struct addrinfo *address = resolve(config);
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

#include "server/listener.h"

#include "server/connections.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>

struct addrinfo *listener_address(const settings *config) {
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
    struct addrinfo *address = listener_address(config);
    if (!address)
        return false;
    const int fd = opened->socket =
        socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    setsockopt(fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){MOST_UNSENT}, sizeof(int));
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

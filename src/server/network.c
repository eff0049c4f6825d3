/*
 * The library's poll loop slows with every idle connection, and its epoll loop stalls when exactly
 * 128 are ready. So it uses epoll but never waits: this thread does, on a second set of the same
 * sockets, which also shows what the library keeps to itself, such as the first byte of a request.
 */
#include "server/network.h"

#include "server/exchange.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    EVENTS_AT_ONCE = 256,
    /* Connections may overdraw the budget by this fraction of it, so that they get their 503. */
    OVERDRAFT_SHARE = 32,
};

static bool watch(const network_thread *self, int descriptor, uint32_t events, void *subject) {
    return epoll_ctl(self->events, EPOLL_CTL_ADD, descriptor,
                     &(struct epoll_event){events, {.ptr = subject}}) == 0;
}

/* Returns false when there are too many connections, or no memory for another. */
static bool count_in(server *host) {
    account *budget = &host->service.budget;
    pthread_mutex_lock(&host->counting);
    const bool has_room =
        host->connection_count < host->config.max_connections &&
        (host->connection_count < FREE_CONNECTIONS ||
         account_overdraw(budget, CONNECTION_COST, budget->limit / OVERDRAFT_SHARE));
    host->connection_count += has_room;
    pthread_mutex_unlock(&host->counting);
    return has_room;
}

static void count_out(server *host) {
    pthread_mutex_lock(&host->counting);
    if (--host->connection_count >= FREE_CONNECTIONS)
        account_repay(&host->service.budget, CONNECTION_COST);
    pthread_mutex_unlock(&host->counting);
}

static connection *open_connection(network_thread *self, struct MHD_Connection *http) {
    const int socket = MHD_get_connection_info(http, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    const bool is_counted = count_in(self->server);
    connection *client = is_counted ? malloc(sizeof *client) : NULL;
    if (client && watch(self, socket, EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET, client)) {
        *client = (connection){socket, http, self, .config = &self->server->config};
        connection_enter(client, STAGE_IDLE, mazed_now());
        LIST_INSERT_HEAD(&self->connections, client, in_thread);
        return client;
    }
    if (is_counted)
        count_out(self->server);
    free(client);
    shutdown(socket, SHUT_RDWR);
    return NULL;
}

static void on_connection(void *context, struct MHD_Connection *http, void **state,
                          enum MHD_ConnectionNotificationCode event) {
    network_thread *self = context;
    connection *client = *state;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        *state = open_connection(self, http);
    } else if (client) {
        LIST_REMOVE(client, in_thread);
        count_out(self->server);
        free(client);
    }
}

static void listen_again(network_thread *self) {
    self->is_listening = watch(self, self->server->listener.socket, EPOLLIN | EPOLLEXCLUSIVE, self);
}

/*
 * The kernel wakes the thread that has listened longest, so listening anew makes them take turns.
 * If the system has no room for a connection, listening rests until the next patrol.
 */
static void accept_one(network_thread *self) {
    const int listening = self->server->listener.socket;
    struct sockaddr_storage address;
    socklen_t length = sizeof address;
    const int socket =
        accept4(listening, (struct sockaddr *)&address, &length, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket < 0 && (errno == EAGAIN || errno == ECONNABORTED))
        return;
    epoll_ctl(self->events, EPOLL_CTL_DEL, listening, NULL);
    self->is_listening = false;
    if (socket >= 0) {
        listen_again(self);
        MHD_add_connection(self->daemon, socket, (struct sockaddr *)&address, length);
    }
}

static void resume_finished(network_thread *self, int64_t now) {
    eventfd_read(self->doorbell, &(eventfd_t){0});
    pthread_mutex_lock(&self->lock);
    connection *client = SLIST_FIRST(&self->to_resume);
    SLIST_INIT(&self->to_resume);
    pthread_mutex_unlock(&self->lock);
    for (; client; client = SLIST_NEXT(client, to_resume)) {
        connection_enter(client, STAGE_UPLOAD, now);
        MHD_resume_connection(client->http);
    }
}

static void patrol(network_thread *self, int64_t now) {
    const bool abandons = self->order != NETWORK_SERVING;
    for (connection *client = LIST_FIRST(&self->connections); client;
         client = LIST_NEXT(client, in_thread)) {
        if (abandons)
            client->abandoned = true;
        if (connection_patrol(client, now))
            self->server->closed_slow++;
    }
    if (!self->is_listening)
        listen_again(self);
}

/* Returns the time at which it woke. */
static int64_t await_events(network_thread *self) {
    struct epoll_event ready[EVENTS_AT_ONCE];
    MHD_UNSIGNED_LONG_LONG due;
    const bool has_work = MHD_get_timeout(self->daemon, &due) == MHD_YES && due == 0;
    const int count = epoll_wait(self->events, ready, EVENTS_AT_ONCE,
                                 has_work ? 0 : (int)(PATROL_INTERVAL / MILLISECOND));
    const int64_t now = mazed_now();
    for (int i = 0; i < count; i++) {
        if (ready[i].data.ptr == self)
            accept_one(self);
        else if (ready[i].data.ptr == &self->doorbell)
            resume_finished(self, now);
        else
            connection_notice(ready[i].data.ptr, ready[i].events, now);
    }
    return now;
}

static void *serve_connections(void *context) {
    network_thread *self = context;
    for (int64_t next_patrol = 0; self->order != NETWORK_STOPPING;) {
        const int64_t now = await_events(self);
        MHD_run(self->daemon);
        if (now >= next_patrol || self->order != NETWORK_SERVING) {
            patrol(self, now);
            next_patrol = now + PATROL_INTERVAL;
        }
    }
    resume_finished(self, mazed_now()); /* the library aborts if it is stopped with one suspended */
    MHD_run(self->daemon);
    return NULL;
}

/* No route needs decoding, and a decoded %00 would cut the path short. */
static size_t leave_escaped(void *context, struct MHD_Connection *http, char *text) {
    (void)context, (void)http;
    return strlen(text);
}

bool network_start(network_thread *self, server *host, size_t number) {
    *self = (network_thread){.server = host,
                             .number = number,
                             .events = epoll_create1(EPOLL_CLOEXEC),
                             .doorbell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
                             .lock = PTHREAD_MUTEX_INITIALIZER};
    const struct MHD_OptionItem options[] = {
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_BUFFER, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, INT_MAX, NULL}, /* they are counted across all threads */
        {MHD_OPTION_NOTIFY_CONNECTION, (intptr_t)on_connection, self},
        {MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)on_request_end, host},
        {MHD_OPTION_UNESCAPE_CALLBACK, (intptr_t)leave_escaped, NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    self->daemon =
        MHD_start_daemon(MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME, 0,
                         NULL, NULL, on_request, host, MHD_OPTION_ARRAY, options, MHD_OPTION_END);
    listen_again(self);
    self->is_running = self->daemon && self->is_listening &&
                       watch(self, self->doorbell, EPOLLIN, &self->doorbell) &&
                       pthread_create(&self->thread, NULL, serve_connections, self) == 0;
    return self->is_running;
}

static void give_order(network_thread *self, network_order order) {
    self->order = order;
    eventfd_write(self->doorbell, 1);
}

void network_abandon(network_thread *self) {
    give_order(self, NETWORK_ABANDONING);
}

void network_stop(network_thread *self) {
    give_order(self, NETWORK_STOPPING);
    if (self->is_running)
        pthread_join(self->thread, NULL);
    if (self->daemon)
        MHD_stop_daemon(self->daemon);
    close(self->doorbell);
    close(self->events);
}

void network_resume(connection *client) {
    network_thread *owner = client->thread;
    pthread_mutex_lock(&owner->lock);
    SLIST_INSERT_HEAD(&owner->to_resume, client, to_resume);
    pthread_mutex_unlock(&owner->lock);
    eventfd_write(owner->doorbell, 1);
}

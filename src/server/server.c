#include "server/server.h"

#include "server/exchange.h"
#include "server/listener.h"
#include "server/log.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    CONNECTION_MEMORY = 64 << 10, /* about half of it is the size of an upload's pieces */
    QUICK_PAD_MEMORY = 4 << 20,
    SHARE_FOR_QUICK_PADS = 32, /* this fraction of the budget, at most, all together */
    DEFAULT_DRAIN_MS = 5000,
    LAST_WORDS_MS = 500, /* for the refusals of work that outlasted the grace */
};

#define PATROL_INTERVAL (100 * MILLISECOND)
#define STOP_INTERVAL (5 * MILLISECOND)

static void on_connection(void *context, struct MHD_Connection *http, void **state,
                          enum MHD_ConnectionNotificationCode event) {
    server *host = context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        const int socket =
            MHD_get_connection_info(http, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        *state = connection_open(&host->connections, socket);
        if (!*state)
            shutdown(socket, SHUT_RDWR);
    } else if (*state) {
        connection_close(&host->connections, *state);
    }
}

/* No route needs decoding, and a decoded %00 would cut the path short. */
static size_t leave_escaped(void *context, struct MHD_Connection *http, char *text) {
    (void)context, (void)http;
    return strlen(text);
}

static size_t network_thread_count(const settings *config) {
    return MZ_MIN(config->workers, MAX_NETWORK_THREADS);
}

/* With poll: the library's epoll loop can stall, and misses a close that comes with data. */
static struct MHD_Daemon *start_daemon(server *host, int socket) {
    const size_t threads = network_thread_count(&host->config);
    /* The library splits its limit among its threads, and leaves the excess waiting, not closed. */
    const size_t never_reached = (host->config.max_connections + 64) * threads;
    const struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, socket, NULL},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_MEMORY, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, (intptr_t)never_reached, NULL},
        {MHD_OPTION_NOTIFY_CONNECTION, (intptr_t)on_connection, host},
        {MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)on_request_end, host},
        {MHD_OPTION_UNESCAPE_CALLBACK, (intptr_t)leave_escaped, NULL},
        {threads > 1 ? MHD_OPTION_THREAD_POOL_SIZE : MHD_OPTION_END, (intptr_t)threads, NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    return MHD_start_daemon(MHD_USE_POLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
                            on_request, host, MHD_OPTION_ARRAY, options, MHD_OPTION_END);
}

static sigset_t stop_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    return signals;
}

/* Waits, then looks after connections and the queue. Returns the stop signal that came, or 0. */
static int patrol(server *host, int64_t interval) {
    const sigset_t signals = stop_signals();
    const int signal = sigtimedwait(&signals, NULL, &(struct timespec){.tv_nsec = interval});
    const int64_t now = mazed_now();
    connections_patrol(&host->connections, now);
    pool_expire(&host->pool, now);
    return MZ_MAX(signal, 0);
}

/* A signal ends the wait early. */
static void keep_serving(server *host, size_t milliseconds, bool until_idle) {
    const int64_t end = mazed_now() + (int64_t)milliseconds * MILLISECOND;
    while (mazed_now() < end && !patrol(host, STOP_INTERVAL) &&
           !(until_idle && host->in_flight == 0))
        continue;
}

/* The library aborts if it is stopped with a connection suspended, so the pool stops first. */
static void shut_down(server *host, struct MHD_Daemon *daemon, int signal) {
    const size_t drain_ms = signal == SIGTERM ? host->config.drain_ms : 0;
    host->draining = true;
    log_event(LOG_INFO, "stopping: serving for %zu ms more, then finishing requests in flight",
              drain_ms);
    keep_serving(host, drain_ms, false);
    shutdown(MHD_quiesce_daemon(daemon), SHUT_RDWR);
    keep_serving(host, host->config.grace_ms, true);
    connections_abandon_all(&host->connections);
    pool_stop(&host->pool);
    keep_serving(host, LAST_WORDS_MS, true);
    MHD_stop_daemon(daemon);
    log_event(LOG_INFO, "stopped");
}

static void prepare_process(void) {
    const sigset_t signals = stop_signals();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
}

static bool run(server *host, const listener *address) {
    const settings *config = &host->config;
    struct MHD_Daemon *daemon =
        pool_start(&host->pool, &host->service.budget, config->workers, config->max_queue)
            ? start_daemon(host, address->socket)
            : NULL;
    if (!daemon) {
        log_event(LOG_ERROR, "cannot start the threads; try a lower --workers");
        pool_stop(&host->pool);
        return false;
    }
    log_event(LOG_INFO, "mazed " MAZED_VERSION " listening on %s", address->url.text);
    int signal;
    while (!(signal = patrol(host, PATROL_INTERVAL)))
        continue;
    shut_down(host, daemon, signal);
    return true;
}

int serve(const settings *config) {
    static server host;
    listener address;
    prepare_process();
    if (!listener_open(&address, config))
        return EXIT_FAILURE;
    host.config = *config;
    host.on_loopback = address.on_loopback;
    if (config->drain_ms == DERIVED)
        host.config.drain_ms = address.on_loopback ? 0 : DEFAULT_DRAIN_MS;
    service_start(&host.service, &config->limits, true);
    connections_start(&host.connections, &host.config);
    const size_t share =
        config->limits.max_memory / SHARE_FOR_QUICK_PADS / network_thread_count(config);
    for (size_t i = 0; i < MAX_NETWORK_THREADS; i++)
        scratchpad_start(&host.quick_pads[i], &host.service.budget,
                         MZ_MIN(share, QUICK_PAD_MEMORY));

    const bool ran = run(&host, &address);
    for (size_t i = 0; i < MAX_NETWORK_THREADS; i++)
        scratchpad_trim(&host.quick_pads[i], 0);
    service_stop(&host.service);
    close(address.socket);
    return ran ? EXIT_SUCCESS : EXIT_FAILURE;
}

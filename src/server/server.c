#include "server/server.h"

#include "server/log.h"

#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    QUICK_PAD_MEMORY = 4 << 20,
    SHARE_FOR_QUICK_PADS = 32, /* this fraction of the budget, at most, all together */
    DEFAULT_DRAIN_MS = 5000,
    LAST_WORDS_MS = 500, /* for the refusals of work that outlasted the grace */

    DEFAULT_CONNECTIONS = 4096,
    /* The fractions of the budget that connections may take, by default and at most. */
    USUAL_SHARE_FOR_CONNECTIONS = 4,
    LARGEST_SHARE_FOR_CONNECTIONS = 2,
    /* Files that are no connections: the standard and inherited ones, and each network thread's. */
    SPARE_FILES = 16,
    FILES_PER_THREAD = 6,
};

#define STOP_INTERVAL (5 * MILLISECOND)

static sigset_t stop_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    return signals;
}

/* Waits, then looks after the pool. Returns the stop signal that came, or 0. */
static int patrol(server *host, int64_t interval) {
    const sigset_t signals = stop_signals();
    const int signal = sigtimedwait(&signals, NULL, &(struct timespec){.tv_nsec = interval});
    pool_patrol(&host->pool, mazed_now());
    return MZ_MAX(signal, 0);
}

/* A signal ends the wait early. */
static void keep_serving(server *host, size_t milliseconds, bool until_idle) {
    const int64_t end = mazed_now() + (int64_t)milliseconds * MILLISECOND;
    while (mazed_now() < end && !patrol(host, STOP_INTERVAL) &&
           !(until_idle && host->in_flight == 0))
        continue;
}

static void wind_down(server *host, int signal) {
    const size_t drain_ms = signal == SIGTERM ? host->config.drain_ms : 0;
    host->draining = true;
    log_event(LOG_INFO, "stopping: serving for %zu ms more, then finishing requests in flight",
              drain_ms);
    keep_serving(host, drain_ms, false);
    shutdown(host->listener.socket, SHUT_RDWR);
    keep_serving(host, host->config.grace_ms, true);
    for (size_t i = 0; i < host->network_count; i++)
        network_abandon(&host->network[i]);
}

static void block_signals(void) {
    const sigset_t signals = stop_signals();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);
}

/* Raises the limit on open files as far as it goes, and returns it. */
static size_t most_open_files(void) {
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    getrlimit(RLIMIT_NOFILE, &files);
    return files.rlim_cur;
}

static size_t connections_within(size_t memory) {
    return FREE_CONNECTIONS + memory / CONNECTION_COST;
}

/* Returns why there are fewer than were wanted, if that is so. */
static phrase limit_connections(settings *config, size_t network_threads) {
    const size_t budget = config->limits.max_memory;
    if (config->max_connections == DERIVED)
        config->max_connections =
            MZ_MIN(DEFAULT_CONNECTIONS, connections_within(budget / USUAL_SHARE_FOR_CONNECTIONS));
    const size_t files = most_open_files();
    const size_t spare = SPARE_FILES + FILES_PER_THREAD * network_threads;
    const size_t by_files = files > spare ? files - spare : 1;
    const size_t by_memory = connections_within(budget / LARGEST_SHARE_FOR_CONNECTIONS);
    if (config->max_connections <= MZ_MIN(by_files, by_memory))
        return (phrase){""};
    config->max_connections = MZ_MIN(by_files, by_memory);
    return by_files < by_memory
               ? phrase_of("the process may open only %zu files; raise ulimit -n", files)
               : phrase_of("more would take over half of --max-memory");
}

static bool start_threads(server *host, size_t network_threads) {
    const settings *config = &host->config;
    if (!pool_start(&host->pool, &host->service.budget,
                    (pool_size){config->workers, config->max_queue, network_threads}))
        return false;
    const size_t share = config->limits.max_memory / SHARE_FOR_QUICK_PADS / network_threads;
    for (size_t i = 0; i < network_threads; i++) {
        scratchpad *pad = rack_take(&host->pool.pads, i);
        pad->memory.limit = MZ_MIN(share, QUICK_PAD_MEMORY);
        rack_put_back(pad);
        if (!network_start(&host->network[host->network_count++], host, i))
            return false;
    }
    return true;
}

static void stop_threads(server *host) {
    pool_stop(&host->pool);
    keep_serving(host, LAST_WORDS_MS, true);
    for (size_t i = 0; i < host->network_count; i++)
        network_stop(&host->network[i]);
    pool_free(&host->pool);
}

static bool run(server *host) {
    const size_t network_threads = MZ_MIN(host->config.workers, MAX_NETWORK_THREADS);
    const phrase shortfall = limit_connections(&host->config, network_threads);
    if (!start_threads(host, network_threads)) {
        log_event(LOG_ERROR, "cannot start the threads; try a lower --workers");
        stop_threads(host);
        return false;
    }
    log_event(LOG_INFO, "mazed " MAZED_VERSION " listening on %s", host->listener.url.text);
    if (shortfall.text[0])
        log_event(LOG_WARN, "--max-connections is lowered to %zu, as %s",
                  host->config.max_connections, shortfall.text);
    int signal;
    while (!(signal = patrol(host, PATROL_INTERVAL)))
        continue;
    wind_down(host, signal);
    stop_threads(host);
    log_event(LOG_INFO, "stopped");
    return true;
}

int serve(const settings *config) {
    static server host = {.counting = PTHREAD_MUTEX_INITIALIZER};
    block_signals();
    mallopt(M_MXFAST, 0); /* the heap would sweep up its fast bins after each small request */
    if (!listener_open(&host.listener, config))
        return EXIT_FAILURE;
    host.config = *config;
    if (config->drain_ms == DERIVED)
        host.config.drain_ms = host.listener.on_loopback ? 0 : DEFAULT_DRAIN_MS;
    service_start(&host.service, &config->limits, true);
    const bool ran = run(&host);
    service_stop(&host.service);
    close(host.listener.socket);
    return ran ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* POOL_BYTES: libmicrohttpd with nothing behind it. It drops each body and answers {}. */
#include "bench/raw_grid.h"

#include <microhttpd.h>
#include <netinet/in.h>
#include <stdio.h>
#include <unistd.h>

static enum MHD_Result answer(void *reply, struct MHD_Connection *http, const char *path,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, void **state) {
    (void)path, (void)method, (void)version, (void)upload;
    if (*state && *upload_size == 0)
        return MHD_queue_response(http, MHD_HTTP_OK, reply);
    *state = reply;
    *upload_size = 0;
    return MHD_YES;
}

int main(int argc, char **argv) {
    if (argc != 2)
        return EXIT_FAILURE;
    const struct sockaddr_in loopback = {.sin_family = AF_INET,
                                         .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct MHD_Daemon *daemon = MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD, 0, NULL, NULL, answer,
        MHD_create_response_from_buffer(2, "{}", MHD_RESPMEM_PERSISTENT), MHD_OPTION_SOCK_ADDR,
        &loopback, MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)number_in(argv[1]), MHD_OPTION_END);
    if (!daemon)
        return EXIT_FAILURE;
    fprintf(stderr, "http://127.0.0.1:%d\n",
            MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    return pause();
}

/* One HTTP request and its reply. */
#ifndef MAZED_SERVER_EXCHANGE_H
#define MAZED_SERVER_EXCHANGE_H

#include "server/server.h"
#include "server/upload.h"

#include <microhttpd.h>

enum { MAX_REQUEST_ID = 128 };

typedef enum { METHOD_GET, METHOD_POST, METHOD_OPTIONS, METHOD_OTHER } method;

typedef struct {
    job job;
    server *server;
    struct MHD_Connection *http;
    connection *client;
    int64_t started;
    size_t length; /* of the body by its own account; 0 when it comes in chunks */
    size_t received;
    char id[MAX_REQUEST_ID + 1];
    const char *trace_id; /* TRACE_ID_LENGTH hex digits within a header, or NULL */

    method method;
    route route;
    const embedded_file *file;
    const char *origin;   /* when there is one and it is allowed */
    bool awaits_go_ahead; /* Expect: 100-continue */

    problem refusal;  /* before any decoding; later ones are the request's */
    request *request; /* of an operation */
    upload upload;    /* into that request */
    bool uploaded, replied;
    char *text; /* a reply made on the spot */
} exchange;

/* Reads the method, target and headers; a refusal that they warrant goes in `refusal`. */
void exchange_admit(exchange *current, const char *method_name, const char *target);

enum MHD_Result exchange_reply(exchange *current);

/* Refuses in the middle of an upload, when libmicrohttpd would take no reply. */
void exchange_reply_early(exchange *current);

/* libmicrohttpd's callbacks; their context is the server. */
enum MHD_Result on_request(void *context, struct MHD_Connection *http, const char *path,
                           const char *method_name, const char *version, const char *piece,
                           size_t *piece_size, void **state);
void on_request_end(void *context, struct MHD_Connection *http, void **state,
                    enum MHD_RequestTerminationCode how);

#endif

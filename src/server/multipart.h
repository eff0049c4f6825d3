/* A multipart/form-data body, split by libmicrohttpd's post processor. All but the last may throw.
 */
#ifndef MAZED_SERVER_MULTIPART_H
#define MAZED_SERVER_MULTIPART_H

#include "api/request.h"

#include <microhttpd.h>

typedef struct multipart multipart;

/* `content_type` may be NULL. */
bool is_multipart(const char *content_type);

/* Sets `*form` before anything can throw that would leave it to be freed. */
void multipart_open(multipart **form, request *asked, struct MHD_Connection *http, mz_arena *arena);
void multipart_feed(multipart *form, byte_span piece);
void multipart_finish(multipart *form);

void multipart_close(multipart *form);

#endif

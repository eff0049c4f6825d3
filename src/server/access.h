/* Who is served: the origin rule and the API key. */
#ifndef MAZED_SERVER_ACCESS_H
#define MAZED_SERVER_ACCESS_H

#include "server/settings.h"

/* What follows http:// or https://, or NULL. */
const char *web_authority(const char *url);

/* `host` is the request's Host header if the server listens beyond loopback; otherwise NULL. */
bool is_origin_allowed(const settings *config, const char *origin, const char *host);

/* `header` may be NULL. The time taken says nothing of the key. */
bool is_authorized(const settings *config, const char *header);

#endif

#ifndef MAZED_CLI_HEALTH_H
#define MAZED_CLI_HEALTH_H

#include "server/settings.h"

/* Whether a server at --host and --port answers GET /healthz with 200. */
bool is_healthy(const settings *config);

#endif

/* Flags and their environment variables. */
#ifndef MAZED_SERVER_SETTINGS_H
#define MAZED_SERVER_SETTINGS_H

#include "api/request_limits.h"

#include <stdbool.h>
#include <stdio.h>

enum { MAX_ORIGINS = 64 };

typedef enum { LOG_ERROR, LOG_WARN, LOG_INFO } log_level;

typedef struct {
    limits limits;
    size_t workers, max_queue, max_connections;
    size_t idle_ms, slow_ms, min_rate;
    size_t drain_ms, grace_ms; /* the drain is SIZE_MAX when left to the default */
    const char *host;
    size_t port;
    char origins[MAX_ORIGINS][256];
    size_t origin_count;
    const char *api_key; /* NULL for none */
    log_level log_level;

    bool wants_help, wants_version;
    char **words; /* the arguments that are not flags, up to a NULL */
} settings;

/* Returns false after naming what is wrong on standard error. */
bool settings_read(settings *config, int argc, char **argv);

void settings_print_help(FILE *out);

/* The reply of GET /v1/limits, to be freed; NULL when memory is short. */
char *settings_limits_json(const settings *config);

#endif

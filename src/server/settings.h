/* What an operator may set, as one table. */
#ifndef MAZED_SERVER_SETTINGS_H
#define MAZED_SERVER_SETTINGS_H

#include "api/request_limits.h"
#include "base/text/problem.h"

#include <stdbool.h>
#include <stdint.h>

enum { MAX_ORIGINS = 64 };

typedef enum { LOG_ERROR, LOG_WARN, LOG_INFO } log_level;

typedef struct {
    limits limits;
    size_t workers, max_queue, max_connections;
    size_t idle_ms, slow_ms, min_rate;
    size_t drain_ms, grace_ms;
    const char *host;
    size_t port;
    char origins[MAX_ORIGINS][256];
    size_t origin_count;
    const char *api_key; /* NULL for none */
    log_level log_level;
} settings;

/* A default that follows from the machine or from other settings. */
#define DERIVED SIZE_MAX

typedef enum { KIND_NUMBER, KIND_BYTES, KIND_HOST, KIND_ORIGINS, KIND_LEVEL } setting_kind;

typedef struct {
    const char *flag;
    setting_kind kind;
    size_t offset;
    size_t least, most, fallback;
    const char *help;
} setting;

enum { SETTING_COUNT = 20 };

extern const setting setting_table[SETTING_COUNT];

size_t *setting_number(settings *config, const setting *row);

/* The flag's name with underscores, each letter passed through `change`. */
phrase setting_name(const setting *row, const char *prefix, int (*change)(int));

settings settings_defaults(void);

/* Works out what is still DERIVED, as far as that needs no listener. */
void settings_derive(settings *config);

/* The reply of GET /v1/limits, to be freed; NULL when memory is short. */
char *settings_limits_json(const settings *config);

#endif

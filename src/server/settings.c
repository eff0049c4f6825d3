#include "server/settings.h"

#include "mazed/grid.h"
#include "server/machine.h"

#include <cjson/cJSON.h>
#include <ctype.h>

#define MIB ((size_t)1 << 20)
#define MOST_BYTES ((size_t)1 << 48)
#define MOST_MS ((size_t)1000000000)

#define AT(member) offsetof(settings, member)

const setting setting_table[] = {
    {"host", KIND_HOST, .help = "address to listen on (127.0.0.1)"},
    {"port", KIND_NUMBER, AT(port), 0, 65535, 8080, "0 takes a free one (8080)"},
    {"cors-origin", KIND_ORIGINS, .help = "origins to serve beside localhost, or *"},
    {"log-level", KIND_LEVEL, .help = "error, warn (refusals; default) or info (every request)"},
    /* From here on they are limits. */
    {"max-cells", KIND_NUMBER, AT(limits.max_cells), 1, MAZED_MAX_CELLS, 128 * MIB,
     "in a grid (134217728)"},
    {"max-body", KIND_BYTES, AT(limits.max_body), 1, MOST_BYTES, 512 * MIB,
     "also after gunzip (512MiB)"},
    {"max-paths", KIND_NUMBER, AT(limits.max_paths), 1, INT32_MAX, 10000,
     "the highest max_paths (10000)"},
    {"max-queries", KIND_NUMBER, AT(limits.max_queries), 1, INT32_MAX, 10000, "in a batch (10000)"},
    {"max-response", KIND_BYTES, AT(limits.max_response), 1, MOST_BYTES, 256 * MIB, "(256MiB)"},
    {"time-limit-ms", KIND_NUMBER, AT(limits.time_limit_ms), 1, MOST_MS, 10000,
     "from the end of the upload (10000)"},
    {"max-memory", KIND_BYTES, AT(limits.max_memory), MIB, MOST_BYTES, DERIVED,
     "for requests and kept grids (half of the usable)"},
    {"max-kept", KIND_BYTES, AT(limits.max_kept), 0, MOST_BYTES, DERIVED,
     "for kept grids (a quarter of --max-memory)"},
    {"workers", KIND_NUMBER, AT(workers), 1, 1024, DERIVED, "solver threads (the usable cores)"},
    {"max-queue", KIND_NUMBER, AT(max_queue), 0, INT32_MAX, 256,
     "requests waiting for a worker (256)"},
    {"max-connections", KIND_NUMBER, AT(max_connections), 1, 1000000, DERIVED,
     "(4096, or what a quarter of --max-memory holds)"},
    {"idle-ms", KIND_NUMBER, AT(idle_ms), 1, MOST_MS, 75000,
     "before an idle connection is closed (75000)"},
    {"min-rate", KIND_BYTES, AT(min_rate), 1, MOST_BYTES, 64 << 10,
     "a second, for uploads and readers (64KiB)"},
    {"slow-ms", KIND_NUMBER, AT(slow_ms), 1, MOST_MS, 10000,
     "how far they may fall behind that rate (10000)"},
    {"drain-ms", KIND_NUMBER, AT(drain_ms), 0, MOST_MS, DERIVED,
     "of serving after SIGTERM (5000; 0 on loopback)"},
    {"grace-ms", KIND_NUMBER, AT(grace_ms), 0, MOST_MS, 20000,
     "then, for requests in flight (20000)"},
};

enum { FIRST_LIMIT = 4 };

size_t *setting_number(settings *config, const setting *row) {
    return (size_t *)(void *)((char *)config + row->offset);
}

phrase setting_name(const setting *row, const char *prefix, int (*change)(int)) {
    phrase name = phrase_of("%s%s", prefix, row->flag);
    for (char *letter = name.text; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : change(*letter));
    return name;
}

settings settings_defaults(void) {
    settings config = {.host = "127.0.0.1", .log_level = LOG_WARN};
    for (const setting *row = setting_table; row < setting_table + SETTING_COUNT; row++)
        if (row->kind <= KIND_BYTES)
            *setting_number(&config, row) = row->fallback;
    return config;
}

void settings_derive(settings *config) {
    limits *bounds = &config->limits;
    if (config->workers == DERIVED)
        config->workers = usable_cores("");
    if (bounds->max_memory == DERIVED)
        bounds->max_memory = usable_memory("") / 2;
    if (bounds->max_kept == DERIVED)
        bounds->max_kept = bounds->max_memory / 4;
}

char *settings_limits_json(const settings *config) {
    cJSON *object = cJSON_CreateObject();
    bool whole = cJSON_AddNumberToObject(object, "max_side", MAZED_MAX_SIDE);
    for (const setting *row = setting_table + FIRST_LIMIT; row < setting_table + SETTING_COUNT;
         row++) {
        const size_t number = *setting_number((settings *)config, row);
        whole &= cJSON_AddNumberToObject(object, setting_name(row, "", tolower).text,
                                         (double)number) != NULL;
    }
    char *json = whole ? cJSON_PrintUnformatted(object) : NULL;
    cJSON_Delete(object);
    return json;
}

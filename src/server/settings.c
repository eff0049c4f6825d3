#include "server/settings.h"

#include "base/text/names.h"
#include "mazed/grid.h"
#include "server/machine.h"

#include <cjson/cJSON.h>
#include <ctype.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MIB ((size_t)1 << 20)
#define MOST_BYTES ((size_t)1 << 48)
#define MOST_MS ((size_t)1000000000)
#define DERIVED SIZE_MAX

typedef enum { COUNT, BYTES, HOST, ORIGINS, LEVEL } setting_kind;

typedef struct {
    const char *flag;
    setting_kind kind;
    size_t offset;
    size_t least, most, fallback;
    const char *help;
} setting;

#define AT(member) offsetof(settings, member)

static const setting table[] = {
    {"host", HOST, .help = "address to listen on (127.0.0.1)"},
    {"port", COUNT, AT(port), 0, 65535, 8080, "0 takes a free one (8080)"},
    {"cors-origin", ORIGINS, .help = "origins to serve beside localhost, or *"},
    {"log-level", LEVEL, .help = "error, warn (refusals; default) or info (every request)"},
    /* From here on they are limits. */
    {"max-cells", COUNT, AT(limits.max_cells), 1, MAZED_MAX_CELLS, 128 * MIB,
     "in a grid (134217728)"},
    {"max-body", BYTES, AT(limits.max_body), 1, MOST_BYTES, 512 * MIB,
     "also after gunzip (512MiB)"},
    {"max-paths", COUNT, AT(limits.max_paths), 1, INT32_MAX, 10000,
     "the highest max_paths (10000)"},
    {"max-queries", COUNT, AT(limits.max_queries), 1, INT32_MAX, 10000, "in a batch (10000)"},
    {"max-response", BYTES, AT(limits.max_response), 1, MOST_BYTES, 256 * MIB, "(256MiB)"},
    {"time-limit-ms", COUNT, AT(limits.time_limit_ms), 1, MOST_MS, 10000,
     "from the end of the upload (10000)"},
    {"max-memory", BYTES, AT(limits.max_memory), MIB, MOST_BYTES, DERIVED,
     "for requests and kept grids (half of the usable)"},
    {"max-kept", BYTES, AT(limits.max_kept), 0, MOST_BYTES, DERIVED,
     "for kept grids (a quarter of --max-memory)"},
    {"workers", COUNT, AT(workers), 1, 1024, DERIVED, "solver threads (the usable cores)"},
    {"max-queue", COUNT, AT(max_queue), 0, INT32_MAX, 256, "requests waiting for a worker (256)"},
    {"max-connections", COUNT, AT(max_connections), 1, 1000000, 4096, "(4096)"},
    {"idle-ms", COUNT, AT(idle_ms), 1, MOST_MS, 75000,
     "before an idle connection is closed (75000)"},
    {"min-rate", BYTES, AT(min_rate), 1, MOST_BYTES, 64 << 10,
     "a second, for uploads and readers (64KiB)"},
    {"slow-ms", COUNT, AT(slow_ms), 1, MOST_MS, 10000,
     "how far they may fall behind that rate (10000)"},
    {"drain-ms", COUNT, AT(drain_ms), 0, MOST_MS, DERIVED,
     "of serving after SIGTERM (5000; 0 on loopback)"},
    {"grace-ms", COUNT, AT(grace_ms), 0, MOST_MS, 20000, "then, for requests in flight (20000)"},
};

enum { SETTING_COUNT = sizeof table / sizeof *table, FIRST_LIMIT = 4, FIRST_OPTION = 256 };

static size_t *number_in(settings *config, const setting *row) {
    return (size_t *)(void *)((char *)config + row->offset);
}

/* The flag's name with underscores, each letter passed through `change`. */
static phrase renamed(const char *prefix, const char *flag, int (*change)(int)) {
    phrase name = phrase_of("%s%s", prefix, flag);
    for (char *letter = name.text; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : change(*letter));
    return name;
}

/* K, M and G are powers of 1024, as are KiB and so on; KB and so on are powers of 1000. */
static double unit_size(const char *unit) {
    static const char prefixes[] = "KMGT";
    const char *prefix = *unit ? strchr(prefixes, toupper((unsigned char)*unit)) : NULL;
    if (!prefix)
        return !*unit || strcasecmp(unit, "B") == 0 ? 1 : NAN;
    const char *rest = unit + 1;
    const bool binary = !*rest || strcasecmp(rest, "i") == 0 || strcasecmp(rest, "iB") == 0;
    return pow(binary                       ? 1024
               : strcasecmp(rest, "B") == 0 ? 1000
                                            : NAN,
               (double)(prefix - prefixes + 1));
}

static phrase set_number(settings *config, const setting *row, const char *text) {
    char *unit;
    const double written = strtod(text, &unit);
    unit += strspn(unit, " ");
    const double number = row->kind == BYTES && *unit ? round(written * unit_size(unit))
                          : *unit                     ? NAN
                                                      : written;
    if (!isdigit((unsigned char)*text) || number != floor(number) || number < (double)row->least ||
        number > (double)row->most)
        return row->kind == BYTES
                   ? phrase_of("a size from %zu bytes, such as 1048576 or 200MiB", row->least)
                   : phrase_of("a whole number from %zu to %zu", row->least, row->most);
    *number_in(config, row) = (size_t)number;
    return (phrase){""};
}

static phrase add_origins(settings *config, const char *list) {
    for (const char *at = list; *(at += strspn(at, ", "));) {
        const size_t length = strcspn(at, ", ");
        if (config->origin_count == MAX_ORIGINS || length >= sizeof *config->origins)
            return phrase_of("at most %d origins of ordinary length", MAX_ORIGINS);
        char *origin = config->origins[config->origin_count++];
        *(char *)mempcpy(origin, at, length - (at[length - 1] == '/')) = '\0';
        const char *host = strstr(origin, "://");
        if (strcmp(origin, "*") != 0 && strcmp(origin, "null") != 0 &&
            (!host || !host[3] || strpbrk(host + 3, "/*")))
            return phrase_of("* or origins with a scheme and no path, such as https://example.com");
        at += length;
    }
    return (phrase){""};
}

/* Returns what the text should have been, if it is not. */
static phrase set(settings *config, const setting *row, const char *text) {
    static const char *const levels[] = {"error", "warn", "info"};
    switch (row->kind) {
    case HOST:
        config->host = text;
        return *text ? (phrase){""} : phrase_of("an address, such as 127.0.0.1 or 0.0.0.0");
    case ORIGINS:
        return add_origins(config, text);
    case LEVEL: {
        const int level = names_find(ALL_NAMES(levels), text);
        config->log_level = level < 0 ? LOG_WARN : (log_level)level;
        return level < 0 ? names_listed(ALL_NAMES(levels)) : (phrase){""};
    }
    default:
        return set_number(config, row, text);
    }
}

static bool apply(settings *config, const setting *row, const char *source, const char *text) {
    const phrase expected = set(config, row, text);
    if (expected.text[0])
        fprintf(stderr, "mazed: %s is %s but must be %s.\n", source,
                quoted(text, strlen(text)).text, expected.text);
    return !expected.text[0];
}

static bool read_flags(settings *config, int argc, char **argv, bool given[SETTING_COUNT]) {
    struct option options[SETTING_COUNT + 3] = {{"help", no_argument, NULL, 'h'},
                                                {"version", no_argument, NULL, 'V'}};
    for (int i = 0; i < SETTING_COUNT; i++)
        options[i + 2] = (struct option){table[i].flag, required_argument, NULL, FIRST_OPTION + i};
    optind = 0;
    for (int option; (option = getopt_long(argc, argv, "hV", options, NULL)) != -1;) {
        config->wants_help |= option == 'h';
        config->wants_version |= option == 'V';
        if (option == '?') {
            fputs("mazed --help lists the flags.\n", stderr);
            return false;
        }
        if (option < FIRST_OPTION)
            continue;
        const setting *row = &table[option - FIRST_OPTION];
        given[row - table] = true;
        if (!apply(config, row, phrase_of("--%s", row->flag).text, optarg))
            return false;
    }
    config->words = argv + optind;
    return true;
}

static bool read_api_key(settings *config) {
    const char *key = config->api_key = getenv("MAZED_API_KEY");
    bool valid = !key || *key;
    for (; key && *key; key++)
        valid &= isgraph((unsigned char)*key) != 0;
    if (!valid)
        fputs("mazed: MAZED_API_KEY is empty, or holds a space, a line break or more than ASCII. "
              "Unset it to serve without a key.\n",
              stderr);
    return valid;
}

bool settings_read(settings *config, int argc, char **argv) {
    *config = (settings){.host = "127.0.0.1", .log_level = LOG_WARN};
    for (const setting *row = table; row < table + SETTING_COUNT; row++)
        if (row->kind <= BYTES)
            *number_in(config, row) = row->fallback;
    bool given[SETTING_COUNT] = {false};
    if (!read_flags(config, argc, argv, given))
        return false;
    if (config->wants_help || config->wants_version)
        return true;
    for (int i = 0; i < SETTING_COUNT; i++) {
        const phrase variable = renamed("MAZED_", table[i].flag, toupper);
        const char *text = getenv(variable.text);
        if (text && !given[i] && !apply(config, &table[i], variable.text, text))
            return false;
    }
    limits *bounds = &config->limits;
    if (config->workers == DERIVED)
        config->workers = usable_cores("");
    if (bounds->max_memory == DERIVED)
        bounds->max_memory = usable_memory("") / 2;
    if (bounds->max_kept == DERIVED)
        bounds->max_kept = bounds->max_memory / 4;
    return read_api_key(config);
}

void settings_print_help(FILE *out) {
    static const char *const placeholders[] = {"N", "BYTES", "ADDRESS", "LIST", "LEVEL"};
    fputs("Paths and regions in grids, over HTTP and JSON.\n\n"
          "  mazed [FLAGS]                     serve\n"
          "  mazed solve ROUTE [FILE] [FLAGS]  answer one request from a file or standard input;\n"
          "                                    ROUTE is paths, paths/all, flood, regions, "
          "distances or batch\n"
          "  mazed health [FLAGS]              exit 0 if the server at --host and --port is up\n\n"
          "Each flag is also a variable: --max-cells is MAZED_MAX_CELLS. The flag wins.\n"
          "With MAZED_API_KEY set, /v1/* needs the header Authorization: Bearer KEY.\n\n",
          out);
    for (const setting *row = table; row < table + SETTING_COUNT; row++)
        fprintf(out, "  --%-22s %s\n", phrase_of("%s %s", row->flag, placeholders[row->kind]).text,
                row->help);
    fputs("  --help, --version\n", out);
}

char *settings_limits_json(const settings *config) {
    cJSON *object = cJSON_CreateObject();
    bool whole = cJSON_AddNumberToObject(object, "max_side", MAZED_MAX_SIDE);
    for (const setting *row = table + FIRST_LIMIT; row < table + SETTING_COUNT; row++) {
        const size_t number = *number_in((settings *)config, row);
        whole &= cJSON_AddNumberToObject(object, renamed("", row->flag, tolower).text,
                                         (double)number) != NULL;
    }
    char *json = whole ? cJSON_PrintUnformatted(object) : NULL;
    cJSON_Delete(object);
    return json;
}

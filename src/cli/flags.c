#include "cli/flags.h"

#include "base/text/names.h"
#include "server/routes.h"

#include <ctype.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

/* What getopt returns for the first setting: past all letters. */
enum { FIRST_OPTION = 256 };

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
    const double number = row->kind == KIND_BYTES && *unit ? round(written * unit_size(unit))
                          : *unit                          ? NAN
                                                           : written;
    if (!isdigit((unsigned char)*text) || number != floor(number) || number < (double)row->least ||
        number > (double)row->most)
        return row->kind == KIND_BYTES
                   ? phrase_of("a size from %zu bytes, such as 1048576 or 200MiB", row->least)
                   : phrase_of("a whole number from %zu to %zu", row->least, row->most);
    *setting_number(config, row) = (size_t)number;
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
    case KIND_HOST:
        config->host = text;
        return *text ? (phrase){""} : phrase_of("an address, such as 127.0.0.1 or 0.0.0.0");
    case KIND_ORIGINS:
        return add_origins(config, text);
    case KIND_LEVEL: {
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

static bool read_flags(command_line *line, int argc, char **argv, bool given[SETTING_COUNT]) {
    struct option options[SETTING_COUNT + 4] = {{"help", no_argument, NULL, 'h'},
                                                {"version", no_argument, NULL, 'V'},
                                                {"output", required_argument, NULL, 'o'}};
    for (int i = 0; i < SETTING_COUNT; i++)
        options[i + 3] =
            (struct option){setting_table[i].flag, required_argument, NULL, FIRST_OPTION + i};
    optind = 0;
    for (int option; (option = getopt_long(argc, argv, "hVo:", options, NULL)) != -1;) {
        line->wants_help |= option == 'h';
        line->wants_version |= option == 'V';
        if (option == 'o')
            line->output = optarg;
        if (option == '?') {
            fputs("mazed --help lists the flags.\n", stderr);
            return false;
        }
        if (option < FIRST_OPTION)
            continue;
        const setting *row = &setting_table[option - FIRST_OPTION];
        given[row - setting_table] = true;
        if (!apply(&line->config, row, phrase_of("--%s", row->flag).text, optarg))
            return false;
    }
    line->words = argv + optind;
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

bool read_command_line(command_line *line, int argc, char **argv) {
    settings *config = &line->config;
    *line = (command_line){.config = settings_defaults()};
    bool given[SETTING_COUNT] = {false};
    if (!read_flags(line, argc, argv, given))
        return false;
    if (line->wants_help || line->wants_version)
        return true;
    for (int i = 0; i < SETTING_COUNT; i++) {
        const phrase variable = setting_name(&setting_table[i], "MAZED_", toupper);
        const char *text = getenv(variable.text);
        if (text && !given[i] && !apply(config, &setting_table[i], variable.text, text))
            return false;
    }
    settings_derive(config);
    return read_api_key(config);
}

void print_help(FILE *out) {
    static const char *const placeholders[] = {"N", "BYTES", "ADDRESS", "LIST", "LEVEL"};
    fprintf(out,
            "Paths and regions in grids, over HTTP and JSON.\n\n"
            "  mazed [FLAGS]         serve\n"
            "  mazed solve [ROUTE] FILE [field=value...] [-o OUT] [FLAGS]\n"
            "                        answer one question, with no server\n"
            "  mazed health [FLAGS]  exit 0 if the server at --host and --port is up\n\n"
            "FILE is a maze as it was saved, or a request in JSON; - or none is standard input.\n"
            "ROUTE is %s, and answers in JSON.\n"
            "Without it, the way through is drawn as text. OUT.png and OUT.txt get a drawing.\n\n"
            "  mazed solve maze.txt\n"
            "  mazed solve maze.jpg -o solved.png\n"
            "  mazed solve flood board.csv entry=[0,0]\n\n"
            "Each flag is also a variable: --max-cells is MAZED_MAX_CELLS. The flag wins.\n"
            "With MAZED_API_KEY set, /v1/* needs the header Authorization: Bearer KEY.\n\n",
            operation_routes("").text);
    for (const setting *row = setting_table; row < setting_table + SETTING_COUNT; row++)
        fprintf(out, "  --%-22s %s\n", phrase_of("%s %s", row->flag, placeholders[row->kind]).text,
                row->help);
    fputs("  --help, --version\n", out);
}

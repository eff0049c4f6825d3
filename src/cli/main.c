#include "cli/health.h"
#include "cli/solve.h"
#include "server/server.h"

#include <malloc.h>
#include <stdlib.h>

enum {
    OWN_MAPPING_FROM = 2000 << 10,
    /* Each thread's heap keeps some free memory at its top: all together a fraction of the budget.
     */
    SHARE_FOR_SPARE_HEAP = 32,
    LEAST_SPARE_HEAP = 256 << 10,
    MOST_SPARE_HEAP = 8 << 20,
};

/* Fixed thresholds keep the process's size close to what the budget counts. */
static void tune_heap(const settings *config) {
    const size_t threads = config->workers + MZ_MIN(config->workers, MAX_NETWORK_THREADS) + 1;
    const size_t spare = config->limits.max_memory / SHARE_FOR_SPARE_HEAP / threads;
    mallopt(M_MMAP_THRESHOLD, OWN_MAPPING_FROM);
    mallopt(M_TRIM_THRESHOLD, (int)MZ_MIN(MZ_MAX(spare, LEAST_SPARE_HEAP), MOST_SPARE_HEAP));
}

int main(int argc, char **argv) {
    static command_line line;
    if (!read_command_line(&line, argc, argv))
        return EXIT_USAGE;
    if (line.wants_help) {
        print_help(stdout);
        return EXIT_SUCCESS;
    }
    if (line.wants_version) {
        puts("mazed " MAZED_VERSION);
        return EXIT_SUCCESS;
    }
    tune_heap(&line.config);

    const char *command = line.words[0];
    if (command && strcmp(command, "solve") == 0)
        return solve(&line);
    const bool checks_health = command && strcmp(command, "health") == 0;
    const char *surplus = line.output ? "-o" : line.words[checks_health];
    if (surplus) {
        fprintf(stderr, "mazed: unexpected argument %s. mazed --help lists the commands.\n",
                surplus);
        return EXIT_USAGE;
    }
    if (checks_health)
        return is_healthy(&line.config) ? EXIT_SUCCESS : EXIT_FAILURE;
    return serve(&line.config);
}

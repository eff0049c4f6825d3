#include "cli/solve.h"
#include "server/listener.h"
#include "server/server.h"

#include <malloc.h>
#include <stdlib.h>

enum { OWN_MAPPING_FROM = 2000 << 10, SPARE_HEAP = 8 << 20 };

/* Fixed thresholds keep the process's size close to what the budget counts. */
static void tune_heap(void) {
    mallopt(M_MMAP_THRESHOLD, OWN_MAPPING_FROM);
    mallopt(M_TRIM_THRESHOLD, SPARE_HEAP);
}

int main(int argc, char **argv) {
    static settings config;
    if (!settings_read(&config, argc, argv))
        return EXIT_USAGE;
    if (config.wants_help) {
        settings_print_help(stdout);
        return EXIT_SUCCESS;
    }
    if (config.wants_version) {
        puts("mazed " MAZED_VERSION);
        return EXIT_SUCCESS;
    }
    tune_heap();

    char **words = config.words;
    const ptrdiff_t word_count = argv + argc - words;
    if (word_count == 0)
        return serve(&config);
    if (word_count <= 3 && strcmp(words[0], "solve") == 0)
        return solve(&config, words[1], word_count == 3 ? words[2] : NULL);
    if (word_count == 1 && strcmp(words[0], "health") == 0)
        return is_healthy(&config) ? EXIT_SUCCESS : EXIT_FAILURE;
    fprintf(stderr, "mazed: unexpected argument %s. mazed --help lists the commands.\n",
            words[word_count - 1]);
    return EXIT_USAGE;
}

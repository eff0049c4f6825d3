/* FILE: the best time in ms that cJSON takes to parse it, not counting the freeing. */
#include "bench/raw_grid.h"

#include <cjson/cJSON.h>
#include <math.h>
#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 2)
        return EXIT_FAILURE;
    size_t length;
    char *text = read_file(argv[1], &length);
    double best = INFINITY;
    for (int repeat = 0; repeat < 3; repeat++) {
        const int64_t start = mazed_now();
        cJSON *root = cJSON_ParseWithLength(text, length);
        best = fmin(best, ms_since(start));
        if (!root)
            abort();
        cJSON_Delete(root);
    }
    printf("%f\n", best);
    free(text);
    return EXIT_SUCCESS;
}

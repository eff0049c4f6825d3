/* The benchmark programs take a grid as FILE ROWS COLS: one byte a cell. */
#ifndef TESTS_BENCH_RAW_GRID_H
#define TESTS_BENCH_RAW_GRID_H

#include "mazed/grid.h"
#include "mazed/workspace.h"
#include "support/files.h"

#include <stdlib.h>

static inline int number_in(const char *word) {
    return (int)strtol(word, NULL, 10);
}

static inline mazed_grid read_raw_grid(char **words) {
    return (mazed_grid){.rows = number_in(words[1]),
                        .cols = number_in(words[2]),
                        .codes = read_file(words[0], NULL),
                        .code_count = 256};
}

static inline double ms_since(int64_t start) {
    return (double)(mazed_now() - start) / 1e6;
}

#endif

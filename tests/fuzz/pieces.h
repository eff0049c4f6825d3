/* What the fuzzers share. */
#ifndef TESTS_FUZZ_PIECES_H
#define TESTS_FUZZ_PIECES_H

#include "base/bytes/gzip.h"
#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>

#define INSIST(condition, ...)                                                                     \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, __VA_ARGS__);                                                          \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Seeded by the input, so that a finding repeats. */
rng random_for(byte_span input);

/* Each piece lies in a block of its exact size, so that a read past it is caught. */
typedef struct {
    byte_span rest;
    rng *cuts; /* NULL for one piece */
    char *block;
} pieces;

/* Frees the last piece, and gives the next; at the end its length is 0. */
byte_span next_piece(pieces *input);

#endif

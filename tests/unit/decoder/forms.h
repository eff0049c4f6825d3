/* One random grid, written in each form that can hold it. */
#ifndef TESTS_UNIT_DECODER_FORMS_H
#define TESTS_UNIT_DECODER_FORMS_H

#include "formats/packing.h"
#include "unit/client.h"

typedef enum {
    BITS,
    DIGITS,
    BYTES,
    SIGNED_BYTES,
    HALVES,
    SIGNED_HALVES,
    TILES,
    SIGNED_WORDS,
    LETTERS,    /* ASCII */
    CHARACTERS, /* any code points */
    ANYTHING,   /* a mix of JSON's scalars */
    ALPHABET_COUNT,
} alphabet;

typedef struct {
    alphabet alphabet;
    int rows, cols;
    int64_t *cells; /* numbers, code points, or places in a list of scalars; to be freed */
} sample;

sample random_sample(rng *source, alphabet letters, int rows, int cols);

/* A cell as plain JSON, to be freed. */
char *cell_json(const sample *grid, int index);

/* A request for all regions, in a form and a layout chosen at random. To be freed. */
char *random_spelling(rng *source, const sample *grid);

/* To be freed. */
byte_span compressed(byte_span plain, compressor by);

#endif

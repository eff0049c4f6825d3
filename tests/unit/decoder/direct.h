/* Runs the decoders without a request around them, to look at the cells themselves. */
#ifndef TESTS_UNIT_DECODER_DIRECT_H
#define TESTS_UNIT_DECODER_DIRECT_H

#include "unit/client.h"

enum { DIRECT_MAX_CELLS = 1 << 18 };

static inline byte_span span_of(const char *text) {
    return (byte_span){text, strlen(text)};
}

/*
 * These return a description, to be freed, in which ' stands for ". A grid reads "0 1/1 'a'", after
 * "picture: ", "masks: " or "odd-r: " and before " (object layers)" as they apply. A refusal is its
 * code, its pointer and its detail. They fail the test if the codes are not in order of appearance.
 */
char *described_grid(const char *json, size_t cut);
char *described_map(byte_span file, const char *layer);

/* The bytes of a body's `file` in hexadecimal, or the refusal. */
char *described_file(const char *json, size_t cut);

/* The most memory that the last of these calls held. */
size_t peak_memory(void);

/* Whether a map can be read with no more memory than this. */
bool map_fits(byte_span file, size_t budget);

/* Frees the description. `expected` is all of it, or parts of it between stars. */
void expect_description(char *description, const char *expected, const char *sent);

void add_cell_form_tests(Suite *suite);
void add_map_tests(Suite *suite);

#endif

/* Decodes a file by itself, and says in a line what came of it. */
#ifndef TESTS_UNIT_TEXT_FILES_READING_H
#define TESTS_UNIT_TEXT_FILES_READING_H

#include "formats/decoder.h"
#include "unit/client.h"

enum { MOST_CELLS = 1 << 20 };

/*
 * To be freed. A grid is "form: row/row", with commas between its cells unless each is one
 * character. Thin walls follow as " sides row/row", a hexadecimal digit a cell (U 1, D 2, L 4, R
 * 8), and what was skipped as " (phrase)". A refusal is "code: detail".
 */
char *reading_of(byte_span file, file_form form);

void add_examples(Suite *suite);
void add_round_trips(Suite *suite);

#endif

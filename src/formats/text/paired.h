/* Cells drawn two columns wide, so that they look square. */
#ifndef MAZED_FORMATS_TEXT_PAIRED_H
#define MAZED_FORMATS_TEXT_PAIRED_H

#include "formats/text/lines.h"

/*
 * Leaves one character of each pair, where a character a cell cannot be meant: emoji stand beside
 * pairs of spaces, a mark is written twice, or walls are "[]" (which become "#"). Other rows come
 * back as they are.
 */
text_lines halve_paired_rows(const file_reading *file, text_lines rows);

#endif

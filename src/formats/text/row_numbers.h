/* Numbers printed down the left of a grid of characters, and the ruler that comes with them. */
#ifndef MAZED_FORMATS_TEXT_ROW_NUMBERS_H
#define MAZED_FORMATS_TEXT_ROW_NUMBERS_H

#include "formats/text/lines.h"

/* Rows that have none come back as they are. */
text_lines without_row_numbers(const file_reading *file, text_lines rows);

#endif

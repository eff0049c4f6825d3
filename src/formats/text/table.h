/* Values between separators. */
#ifndef MAZED_FORMATS_TEXT_TABLE_H
#define MAZED_FORMATS_TEXT_TABLE_H

#include "formats/text/lines.h"

/* `lines` include any title; `likely_rows` is a part of them that holds mostly rows. */
void decode_table(const file_reading *file, text_lines lines, text_lines likely_rows,
                  char separator);

#endif

/* A character a cell. */
#ifndef MAZED_FORMATS_TEXT_CHARACTERS_H
#define MAZED_FORMATS_TEXT_CHARACTERS_H

#include "formats/text/lines.h"

void decode_characters(const file_reading *file, text_lines rows);

#endif

/* The forms that nothing declares, and that only the look of their lines tells apart. */
#ifndef MAZED_FORMATS_TEXT_LINE_FORMS_H
#define MAZED_FORMATS_TEXT_LINE_FORMS_H

#include "formats/text/lines.h"

/* Reads them as `posts`, `table` or `characters`: whichever is forced, or else fits. */
void decode_lines(const file_reading *file, text_lines lines);

#endif

/* Telling a grid's rows from the titles, comments and sizes that stand above and below them. */
#ifndef MAZED_FORMATS_TEXT_CAPTIONS_H
#define MAZED_FORMATS_TEXT_CAPTIONS_H

#include "formats/text/lines.h"

#define TEXT_ABOVE "text above the grid"
#define TEXT_BELOW "text below the grid"

typedef struct {
    text_lines rows;   /* may begin and end with blank lines, but only where no caption does */
    bool above, below; /* there were captions */
    const text_line *between; /* the first caption among the rows, or NULL */
} captioned_rows;

captioned_rows find_rows(text_lines lines);

/* Notes what was left out in `skipped`, and refuses a caption between the rows. */
void skip_captions(const file_reading *file, captioned_rows found);

#endif

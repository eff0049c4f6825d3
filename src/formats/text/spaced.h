/* Characters with spaces between them, where a space may also be a cell: "# # #" over "#   #". */
#ifndef MAZED_FORMATS_TEXT_SPACED_H
#define MAZED_FORMATS_TEXT_SPACED_H

#include "formats/text/lines.h"

/* If the rows are such, takes the spaces between the cells out of them. */
bool close_up_spaced_rows(const file_reading *file, text_lines *rows);

/* For other rows that look so: read as characters, their walls would be full of gaps. */
void refuse_uneven_spacing(text_lines rows);

#endif

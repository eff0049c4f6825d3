/* Text sent as `grid` is a character a cell. This spots text that was plainly meant otherwise. */
#ifndef MAZED_FORMATS_TEXT_TABLE_CHECK_H
#define MAZED_FORMATS_TEXT_TABLE_CHECK_H

#include "formats/cells.h"
#include "formats/text/spans.h"

bool begins_as_base64_picture(byte_span text);

/* Whether a grid of characters is plainly a table or a base64 picture. Most are cleared at once. */
bool is_mistaken_for_characters(const decoded_grid *decoded);

/* Refuses such a grid. The cells that it has past its rows are one more row, of another length. */
void refuse_mistaken_characters(const decoded_grid *decoded, size_t cell_count);

#endif

/* Text sent as `grid` is a character a cell. This spots text that was plainly meant otherwise. */
#ifndef MAZED_FORMATS_TEXT_TABLE_CHECK_H
#define MAZED_FORMATS_TEXT_TABLE_CHECK_H

#include "formats/cells.h"

/*
 * For a sealed grid that was sent as text: "a table" or "a base64 picture" if that is what it
 * plainly is, else NULL. It stops at the first cell that says otherwise.
 */
const char *mistaken_for_characters(const decoded_grid *decoded);

#endif

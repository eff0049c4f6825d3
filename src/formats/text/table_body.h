/* The part of a table that holds its cells. */
#ifndef MAZED_FORMATS_TEXT_TABLE_BODY_H
#define MAZED_FORMATS_TEXT_TABLE_BODY_H

#include "formats/text/fields.h"
#include "formats/text/lines.h"

typedef struct {
    char separator;
    text_lines rows;
    const row_shape *shapes; /* by row */
    size_t first, end;       /* the fields that are cells */

} table_body;

/* Narrows it to some of its rows, and to the columns in which those hold something. */
void table_keep_rows(table_body *table, size_t first, size_t end);

/* Leaves out empty rows, titles, comments and sizes at both ends. `usual` is surely a row. */
void table_drop_notes(const file_reading *file, table_body *table, size_t usual);

/* For a table of two rows or more. */
bool table_has_header_and_index(const file_reading *file, const table_body *table);

/* Leaves out a header row and an index column, and refuses a list of records. */
void table_drop_labels(const file_reading *file, table_body *table);

#endif

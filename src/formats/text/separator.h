/* Whether some lines are a table, and what parts their fields. */
#ifndef MAZED_FORMATS_TEXT_SEPARATOR_H
#define MAZED_FORMATS_TEXT_SEPARATOR_H

#include "formats/text/lines.h"

/* What a line such as "sep=;" names, or else 0. */
char separator_declared(text_line line);

/* A tab, ';', ',', '|' or ' '; 0 if the rows are no table. */
char separator_of(text_lines rows);

/* For rows that are said to be a table, however they look. */
char likeliest_separator(text_lines rows);

/* A line drawn between the rows of a table with bars, such as "+---+---+" or "| --- | --- |". */
bool is_table_rule(byte_span line);

#endif

/* The fields that name cells: entry, exits and blocked. */
#ifndef MAZED_API_FIELDS_PLACES_H
#define MAZED_API_FIELDS_PLACES_H

#include "api/call.h"
#include "mazed/paths.h"

/* A field, or a part of one, for the pointer of a refusal. */
typedef struct {
    field which;
    ptrdiff_t index; /* in a list, or -1 */
    const char *key; /* in that item, or NULL */
} field_part;

phrase part_pointer(const call *asked, field_part part);

/* Whether a list begins with two whole numbers; and the cell that they name. */
bool starts_with_cell(const cJSON *list);
mazed_cell read_leading_cell(const call *asked, const cJSON *list, field_part part);

mazed_cell read_cell(const call *asked, const cJSON *item, field_part part);

/* These two are for a field that must be given. */
mazed_cell read_entry(call *asked);
mazed_exits read_exits(call *asked);

/* With those that a batch shares. */
mazed_cells read_blocked(call *asked);

/* A field that is a list of cells, row by row and each once. */
mazed_cells read_cell_list(call *asked, field which);

/* The code that `entry` or `exits` names as {"value": …}; NO_CODE when it is in another form. */
uint32_t read_marker(const call *asked, field which);

/* A cell as the client would write it. */
phrase cell_shown(const call *asked, mazed_cell cell);

phrase first_cell_with(call *asked, uint32_t code);

#endif

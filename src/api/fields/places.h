/* The fields that name cells: entry, exits and blocked. */
#ifndef MAZED_API_FIELDS_PLACES_H
#define MAZED_API_FIELDS_PLACES_H

#include "api/call.h"
#include "mazed/paths.h"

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

/* Throws a solver's failure, explaining a blocked entry. */
void check_solved(const call *asked, mazed_status status, mazed_cell entry);

#endif

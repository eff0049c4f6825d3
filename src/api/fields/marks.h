/* The places that a maze marks by itself: S, and E or G; in a picture, green and red. */
#ifndef MAZED_API_FIELDS_MARKS_H
#define MAZED_API_FIELDS_MARKS_H

#include "api/call.h"

/* Whether marks count: in a file or a picture always, in other grids when `entry` is left out. */
bool marks_count(const call *asked);

/* By code: which values are floor for being marks. NULL when marks do not count. */
const bool *find_marked_values(call *asked);

/* False when there is none. Several are refused. */
bool find_entry_mark(call *asked, mazed_cell *entry);

mazed_cells find_exit_marks(call *asked);

#endif

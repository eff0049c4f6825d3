#ifndef MAZED_API_FIELDS_EDITS_H
#define MAZED_API_FIELDS_EDITS_H

#include "api/call.h"
#include "api/store/grid_edit.h"

/* The triples of `set`, which may be absent. */
cell_edits read_edits(call *asked);

#endif

/* What flood and regions share: their common fields, and the writing of a region. */
#ifndef MAZED_API_OPERATIONS_REGION_REPLY_H
#define MAZED_API_OPERATIONS_REGION_REPLY_H

#include "api/call.h"
#include "mazed/regions.h"

typedef enum { REGION_CELLS, REGION_RUNS, REGION_NONE, REGION_MASK } region_format;

region_format read_region_format(call *asked, bool allow_mask);

mazed_joining read_joining(call *asked);

/* By code: what `open` or `walls` leaves open, with a file's marks. NULL when neither is given. */
bool *read_open_ground(call *asked);

/* Adds the board and the blocked cells to the scene, and the walls if any were named. */
void show_ground(call *asked, const mazed_joining *joining, const bool *members);

/* The most runs that could fit the reply, or 0 when the format lists none. */
size_t most_runs(const call *asked, region_format format);

/* `value` (that of the cell `sample`), `size` and `bounds`. */
void write_region_summary(call *asked, const mazed_region *region, mazed_cell sample);

/* `cells` or `runs`, if that is the format. */
void write_region_cells(writer *json, const mazed_region *region, region_format format);

#endif

/* Writes a grid so that it can be posted back and mean the same. */
#ifndef MAZED_API_OPERATIONS_GRID_REPLY_H
#define MAZED_API_OPERATIONS_GRID_REPLY_H

#include "api/call.h"

/* Those of `sides`, `hex` and `walls` that must go with it. */
void write_description(call *asked);

void write_grid(call *asked);

/* `grid` as one bit a cell, which is set where a path request finds no floor. */
void write_wall_bits(call *asked);

#endif

#ifndef MAZED_REGIONS_FILL_H
#define MAZED_REGIONS_FILL_H

#include "grid/plane.h"
#include "grid/simd.h"
#include "grid/workspace.h"

/* Clears every cell of the plane that is not connected to the given one. */
MZ_DECLARE_KERNEL(void, mz_keep_connected, mazed_workspace *workspace, mz_plane *plane, int row,
                  int col, int neighbors);

#endif

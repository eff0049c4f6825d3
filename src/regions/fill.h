#ifndef MAZED_REGIONS_FILL_H
#define MAZED_REGIONS_FILL_H

#include "base/simd.h"
#include "base/workspace.h"
#include "grid/plane.h"

/* Clears every cell of the plane that is not connected to the given one. */
MZ_DECLARE_KERNEL(void, mz_keep_connected, mazed_workspace *workspace, mz_plane *plane, int row,
                  int col, int neighbors);

#endif

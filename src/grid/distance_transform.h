/* The exact Euclidean distance from every cell to the nearest wall, as its square. */
#ifndef MAZED_GRID_DISTANCE_TRANSFORM_H
#define MAZED_GRID_DISTANCE_TRANSFORM_H

#include "base/simd.h"
#include "base/workspace.h"
#include "grid/plane.h"

/* The sum of two squares of about this much still fits 32 bits. */
enum { MZ_MAX_REACH = 46000 };

typedef struct {
    bool wrap_x, wrap_y;
    int reach;         /* a cell that is this far from every wall, or farther, is given this far */
    uint32_t too_near; /* cells with this square or less are cleared in the plane */
    /* Optional. It is handed each row in turn, from the top. */
    void (*take_row)(void *context, int row, const uint32_t *squares);
    void *context;
} mz_transform;

/* The walls are the cells that `open` lacks. Scratch is left in the workspace's arena. */
MZ_DECLARE_KERNEL(void, mz_transform_distances, mazed_workspace *workspace, mz_plane *open,
                  const mz_transform *transform);

#endif

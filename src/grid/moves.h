/* Which moves leave a cell. */
#ifndef MAZED_GRID_MOVES_H
#define MAZED_GRID_MOVES_H

#include "base/simd.h"
#include "base/workspace.h"
#include "grid/plane.h"
#include "mazed/terrain.h"

/* The corner rule, for up to 64 diagonal steps at once, given the two cells beside each. */
static inline uint64_t mz_corner_allows(mazed_corners corners, uint64_t one_side,
                                        uint64_t other_side) {
    switch (corners) {
    case MAZED_CORNERS_AVOID:
        return one_side & other_side;
    case MAZED_CORNERS_CUT:
        return one_side | other_side;
    default:
        return ~UINT64_C(0);
    }
}

static inline bool mz_can_step(const mz_plane *open, mazed_corners corners, int row, int col,
                               int down, int right) {
    return mz_plane_get(open, row + down, col + right) &&
           mz_corner_allows(corners, mz_plane_get(open, row + down, col),
                            mz_plane_get(open, row, col + right));
}

/* A byte for each cell, row by row, with a bit for each direction in which it can be left. */
MZ_DECLARE_KERNEL(uint8_t *, mz_list_moves, mazed_workspace *workspace, const mz_plane *open,
                  int neighbors, mazed_corners corners);

#endif

/* From a grid's codes to bit planes. */
#ifndef MAZED_GRID_PACK_H
#define MAZED_GRID_PACK_H

#include "base/simd.h"
#include "base/workspace.h"
#include "grid/plane.h"

/* The codes for which `members` is true, or `only` when there is no table. */
typedef struct {
    const bool *members;
    uint32_t only;
} mz_selection;

/* Fills a plane of the rectangle's size with the selected cells. */
MZ_DECLARE_KERNEL(void, mz_pack_selected, mazed_workspace *workspace, const mazed_grid *grid,
                  mazed_rect rect, mz_selection selection, mz_plane *plane);

/*
 * Marks the cells whose code equals that of their neighbour in a direction (left, or one of the
 * three upward). The bit of a cell without that neighbour means nothing.
 */
MZ_DECLARE_KERNEL(void, mz_pack_repeats, mazed_workspace *workspace, const mazed_grid *grid,
                  int direction, mz_plane *plane);

#endif

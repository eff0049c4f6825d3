/* Makes one version of a grid from another. */
#ifndef MAZED_API_STORE_GRID_EDIT_H
#define MAZED_API_STORE_GRID_EDIT_H

#include "api/scratchpad.h"
#include "api/store/grid_version.h"

typedef struct {
    mazed_cell cell;
    value put;
} cell_edit;

typedef struct {
    const cell_edit *items; /* later ones win */
    size_t count;
} cell_edits;

/* Fills a new version with the grid that posting the changed cells whole would give. */
void version_derive(grid_version *fresh, const grid_version *old, cell_edits edits,
                    scratchpad *pad);

/* Copies all that the source said besides its cells. */
void version_copy_source(grid_version *fresh, const grid_version *model);

#endif

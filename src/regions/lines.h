/* Match-3: straight runs of cells that join. A line may run over a seam, but only once around. */
#ifndef MAZED_REGIONS_LINES_H
#define MAZED_REGIONS_LINES_H

#include "grid/runs.h"
#include "mazed/regions.h"

/* The lines in one direction that are long enough: their cells but the last, and but the first. */
typedef struct {
    int direction;
    mz_plane leading, following;
} mz_line_cells;

typedef struct {
    mz_line_cells across, down;
} mz_lines;

/* Finds the lines, and narrows the grouping's members to their cells. */
mz_lines mz_keep_lines(mazed_workspace *workspace, mz_grouping *grouping, uint32_t min_line);

/* Gives each of the first `count` regions its lines. */
void mz_list_lines(mazed_workspace *workspace, const mz_lines *lines, const mz_grouping *grouping,
                   uint32_t min_line, const mz_runs *runs, mazed_region *regions, uint32_t count);

#endif

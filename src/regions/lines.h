/* Match-3: straight runs of equal cells. */
#ifndef MAZED_REGIONS_LINES_H
#define MAZED_REGIONS_LINES_H

#include "grid/runs.h"
#include "mazed/regions.h"

/* Where a line that is long enough goes on: its cells but the first. */
typedef struct {
    mz_plane across, down;
} mz_lines;

/* Finds the lines, and narrows the grouping's members to their cells. */
mz_lines mz_keep_lines(mz_arena *arena, mz_grouping *grouping, uint32_t min_line);

/* Gives each of the first `count` regions its lines. */
void mz_list_lines(mazed_workspace *workspace, const mz_lines *lines, const mz_grouping *grouping,
                   uint32_t min_line, const mz_runs *runs, mazed_region *regions, uint32_t count);

#endif

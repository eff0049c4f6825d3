/* Sizes, bounds, runs and labels, read off bit planes. */
#ifndef MAZED_REGIONS_MEASURE_H
#define MAZED_REGIONS_MEASURE_H

#include "grid/runs.h"
#include "mazed/regions.h"

/* The group of a run that belongs to no region. */
#define MZ_NO_REGION UINT32_MAX

/* Drops the groups below a size, and renumbers the rest. */
MZ_DECLARE_KERNEL(void, mz_drop_small_groups, mazed_workspace *workspace, const mz_plane *members,
                  mz_runs *runs, uint32_t min_size);

/* Describes the first `count` groups. */
MZ_DECLARE_KERNEL(mazed_region *, mz_measure_groups, mazed_workspace *workspace,
                  const mz_plane *members, const mz_runs *runs, uint32_t count, size_t max_runs);

MZ_DECLARE_KERNEL(uint32_t *, mz_label_cells, mazed_workspace *workspace, const mz_plane *members,
                  const mz_runs *runs);

#endif

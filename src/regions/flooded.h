/* What a finished flood reached, read off its sectors. */
#ifndef MAZED_REGIONS_FLOODED_H
#define MAZED_REGIONS_FLOODED_H

#include "regions/sectors.h"

/* Fills in the region, and the mask if the query asks for it. */
MZ_DECLARE_KERNEL(void, mz_sum_up_flood, const mz_sectors *sectors, mazed_flood_result *result);

#endif

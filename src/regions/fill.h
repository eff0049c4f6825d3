#ifndef MAZED_REGIONS_FILL_H
#define MAZED_REGIONS_FILL_H

#include "regions/sectors.h"

/* Reaches every member that can be reached from the query's entry. */
MZ_DECLARE_KERNEL(void, mz_fill, mz_sectors *sectors);

#endif

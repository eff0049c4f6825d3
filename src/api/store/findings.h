/* What takes a pass over a version's cells to find out, and is remembered if there is room. */
#ifndef MAZED_API_STORE_FINDINGS_H
#define MAZED_API_STORE_FINDINGS_H

#include "api/scratchpad.h"
#include "api/store/grid_version.h"
#include "formats/picture/survey.h"

/* The cells that hold a code, row by row: all of them, or the first `most`. */
mazed_cells find_cells_with(grid_version *version, uint32_t code, size_t most, scratchpad *pad);

/* The version must be a picture. */
picture_survey find_survey(grid_version *version, scratchpad *pad);

void forget_findings(grid_version *version);

#endif

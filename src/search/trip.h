/* What the path queries share: their checked input, and how they hand over results. */
#ifndef MAZED_SEARCH_TRIP_H
#define MAZED_SEARCH_TRIP_H

#include "search/board.h"

typedef struct {
    mazed_workspace *workspace;
    const mazed_terrain *terrain;
    const mz_index *index;
    mazed_journey asked; /* with its exits row by row, each once */
    mz_obstacles obstacles;
    mazed_path_sink sink;
    mazed_paths_result *result;
    size_t delivered;
} mz_trip;

/* Checks the journey and completes a trip whose other fields are set. */
void mz_trip_begin(mz_trip *trip, const mazed_journey *journey);

/* False for a cell that is known, without a search, to be out of reach. */
bool mz_trip_may_reach(mz_trip *trip, mazed_cell cell);

/* Hands a path over; or, when `max_paths` have been, notes the truncation and returns false. */
bool mz_trip_deliver(mz_trip *trip, mazed_path *path);

/* The listed exits but those in `reached`, which are some of them, row by row. */
mazed_cells mz_trip_missed(mz_trip *trip, mazed_cells reached);
void mz_trip_report_unreachable(mz_trip *trip, mazed_cells missed);

#endif

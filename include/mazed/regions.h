#ifndef MAZED_REGIONS_H
#define MAZED_REGIONS_H

#include "mazed/board.h"
#include "mazed/status.h"
#include "mazed/workspace.h"

/* `length` cells from `first` to the right. */
typedef struct {
    mazed_cell first;
    uint16_t length;
} mazed_run;

typedef struct {
    mazed_cell first;
    uint16_t length;
    uint16_t direction; /* MAZED_RIGHT or MAZED_DOWN */
} mazed_line;

typedef struct {
    uint32_t size;
    mazed_cell first, top_left, bottom_right;
    uint32_t run_count, line_count;
    mazed_run *runs; /* row by row, when asked for */
    mazed_line *lines;
} mazed_region;

/* What floods and regions share beyond the plain grid. All zeros leave it plain. */
typedef struct {
    mazed_board board;   /* a link joins two cells that belong; for regions, both ways */
    mazed_cells blocked; /* these belong to nothing, but for a flood's entry */
    int cells_beside;    /* of the two beside a diagonal step, how many must belong too: 0 to 2 */
} mazed_joining;

typedef struct {
    mazed_cell entry;
    const bool *members; /* by code; NULL for the entry's code alone */
    int neighbors;
    mazed_order order;
    mazed_directions directions;
    size_t max_trace; /* above 0, with an order: list the cells, if there are no more */
    size_t max_runs;  /* above 0: list the runs, if there are no more than this */
    bool mask;
    mazed_joining joining;
} mazed_flood_query;

MAZED_API mazed_flood_query mazed_default_flood(mazed_cell entry);

typedef struct {
    mazed_region region;
    const uint8_t *mask; /* the whole grid, each row on a new byte, highest bit first */
    mazed_trace trace;
    const uint32_t *waves; /* with MAZED_BFS: the number of cells at each distance */
    size_t wave_count;
} mazed_flood_result;

MAZED_API mazed_status mazed_flood(mazed_workspace *workspace, const mazed_grid *grid,
                                   const mazed_flood_query *query, mazed_flood_result *result);

typedef struct {
    const bool *members; /* by code; NULL for all */
    int neighbors;
    uint32_t min_size;
    /* Above 0: only cells in a straight run this long count, over a seam too. Not on hexes. */
    uint32_t min_line;
    size_t max_regions;
    size_t max_runs; /* above 0: list the runs, if there are no more than this in all */
    bool labels;
    mazed_joining joining;
    bool mixed; /* members group whatever their codes */
} mazed_regions_query;

MAZED_API mazed_regions_query mazed_default_regions(void);

typedef struct {
    size_t count;
    const mazed_region *regions; /* the first `listed`, by their first cells */
    size_t listed;
    const uint32_t *labels; /* by cell: its region's number from 1, or 0 */
} mazed_regions_result;

/* The connected groups of cells with equal codes. */
MAZED_API mazed_status mazed_find_regions(mazed_workspace *workspace, const mazed_grid *grid,
                                          const mazed_regions_query *query,
                                          mazed_regions_result *result);

#endif

/* The textbook searches, visiting cells in exactly their order, without recursion. */
#ifndef MAZED_GRID_WALK_H
#define MAZED_GRID_WALK_H

#include "base/workspace.h"
#include "grid/geometry.h"

typedef struct {
    mazed_rect rect;
    const uint8_t *moves; /* from mz_list_moves */
    int neighbors;
    mazed_order order;
    mazed_directions directions;
    mazed_cell entry;
    mazed_cells exits, rim;
    bool exits_absorb;   /* nothing is entered from an exit */
    size_t stop_after;   /* this many exits */
    size_t max_trace;    /* visits past this many are counted but not recorded */
    size_t traced_exits; /* unless fewer exits than this are found by then, which is too large */
} mz_walk_plan;

typedef struct {
    mazed_cell cell;
    uint32_t visits; /* so far, this one included */
} mz_walk_exit;

typedef struct {
    const uint8_t *marks; /* by cell; the low three bits are the direction it was entered in */
    MZ_LIST(mz_walk_exit) exits;
    size_t visits;
    mz_cell_list cells;
    MZ_LIST(int32_t) parents;
    MZ_LIST(uint32_t) waves;
} mz_walk_log;

/* Returns false when it came to the rim. */
bool mz_walk(mazed_workspace *workspace, const mz_walk_plan *plan, mz_walk_log *log);

/* How a cell's number changes with a step in each direction. */
static inline void mz_step_offsets(mazed_rect rect, int32_t offsets[8]) {
    for (int direction = 0; direction < 8; direction++)
        offsets[direction] = mazed_row_step(direction) * rect.cols + mazed_col_step(direction);
}

#endif

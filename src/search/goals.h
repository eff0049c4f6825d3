/*
 * A goal is a set of cells, and gets one path: to the best of them. A listed exit is a goal of one
 * cell; a door, and what lies `within` reach of an exit, are goals of several.
 */
#ifndef MAZED_SEARCH_GOALS_H
#define MAZED_SEARCH_GOALS_H

#include "search/query.h"

/* Cells that are known to be out of reach are left out, and so are goals that have no other. */
typedef struct {
    bool border;       /* each cell of it is a goal where a walk ends, and none is listed here */
    mazed_cells cells; /* row by row; a cell comes once for each goal that it is in */
    const uint32_t *owners; /* for each of those, its goal's number */
    size_t count, left_out;
    const mazed_cell *exits; /* what a reply calls each goal; NULL for the cell reached */
} mz_goals;

/* Those of the query's exits. With `door_middles`, a door is only its middle cell. */
mz_goals mz_goals_of(mz_query *query, double within, bool door_middles);

/* For each exit the cells nearest to it that may be in reach, if they are close by. */
mz_goals mz_goals_beside(mz_query *query, mazed_cells exits);

/* Replaces the list's items by the goals' cells in a rectangle. Some may come twice. */
void mz_goal_cells_in(const mz_query *query, const mz_goals *goals, mazed_rect rect,
                      mz_cell_list *list);

#endif

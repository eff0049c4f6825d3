#ifndef MAZED_DISTANCES_H
#define MAZED_DISTANCES_H

#include "mazed/paths.h"

typedef struct {
    bool to_exits; /* costs from each cell to its nearest exit; otherwise from the entry */
    mazed_cell entry;
    mazed_exits exits;
    mazed_cells blocked;
    double max_cost; /* inclusive; INFINITY for none */
    bool flow;       /* with `to_exits` */
} mazed_distances_query;

typedef struct {
    size_t reached;
    mazed_cell farthest; /* the first such cell, row by row, when any was reached */
    double farthest_cost;
    mazed_rect window;   /* holds every reached cell; the arrays cover it row by row */
    const double *costs; /* INFINITY where not reached */
    const char *flow;    /* a direction's letter, '*' on an exit, '.' where not reached */
} mazed_distances;

mazed_status mazed_find_distances(mazed_workspace *workspace, const mazed_terrain *terrain,
                                  const mazed_distances_query *query, mazed_distances *result);

#endif

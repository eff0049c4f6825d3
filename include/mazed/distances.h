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
    bool in_patches; /* fill `patches` and leave the window's arrays out, which saves a copy */
} mazed_distances_query;

/* Costs from the entry to everywhere. */
MAZED_API mazed_distances_query mazed_default_distances(mazed_cell entry);

#define MAZED_PATCH_SIDE 32

/* A square of the grid, cut at its edges. Rows of its arrays are MAZED_PATCH_SIDE apart. */
typedef struct {
    mazed_rect rect; /* `top` and `left` are multiples of the side */
    const double *costs;
    const char *flow;
} mazed_patch;

typedef struct {
    size_t reached;
    mazed_cell farthest; /* the first such cell, row by row, when any was reached */
    double farthest_cost;
    mazed_rect window;          /* holds every reached cell; the arrays cover it row by row */
    const double *costs;        /* INFINITY where not reached */
    const char *flow;           /* a direction's letter, '@' for a link, '*' on an exit, else '.' */
    const mazed_patch *patches; /* row by row; together they hold every reached cell */
    size_t patch_count;
} mazed_distances;

MAZED_API mazed_status mazed_find_distances(mazed_workspace *workspace,
                                            const mazed_terrain *terrain,
                                            const mazed_distances_query *query,
                                            mazed_distances *result);

#endif

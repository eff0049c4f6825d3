/*
 * The corner graph (a subgoal graph, after Uras, Koenig and Hernández), for equal prices.
 *
 * A shortest path needs to bend only at corners: open cells diagonal to a wall, with both cells
 * between them open. Two corners share an edge when every shortest way between them is free of
 * walls and other corners. Edges are found by scanning bit rows, 64 cells at a time.
 */
#ifndef MAZED_SEARCH_CORNERS_H
#define MAZED_SEARCH_CORNERS_H

#include "grid/runs.h"
#include "search/route.h"

typedef struct {
    double ticks;
    uint32_t to;
    uint32_t shortcut; /* 0 for an edge that is walked directly */
} mz_edge;

typedef MZ_LIST(mz_edge) mz_edge_list;

/* Stands for two edges: from `from` to `middle`, and from there on. */
typedef struct {
    uint32_t from, middle;
    uint32_t halves[2];
} mz_shortcut;

typedef struct {
    mazed_cell cell;
    uint32_t first_edge; /* its edges end where the next node's begin */
} mz_node;

typedef struct {
    int neighbors;
    mz_plane open;
    mz_numbered corners;
    mz_plane plain, plain_turned; /* open and not a corner; the second is transposed */
    mz_node *nodes;

    /* Set by mz_contract. Without them, edges are scanned for when they are needed. */
    const mz_edge *edges;
    const mz_shortcut *shortcuts;
    const bool *in_core;
} mz_graph;

/* Whether the graph's routes are optimal on a terrain. */
static inline bool mz_suits_corner_graph(const mazed_terrain *terrain) {
    return mz_is_uniform(terrain) &&
           (terrain->rules.neighbors == 4 || terrain->rules.corners == MAZED_CORNERS_AVOID);
}

/* Returns false, with the graph unusable, when there are more corners than `max_nodes`. */
MZ_DECLARE_KERNEL(bool, mz_find_corners, mz_arena *arena, const mz_plane *open, int neighbors,
                  size_t max_nodes, mz_graph *graph);

/* Appends the edges from an open cell; with `onward`, only those to later cells, row by row. */
MZ_DECLARE_KERNEL(void, mz_scan_edges, mz_arena *arena, const mz_graph *graph, mazed_cell from,
                  bool onward, mz_edge_list *edges);

/* Stores the edges in `arena` as a hierarchy, with about `effort` nanoseconds of contracting. */
void mz_contract(mazed_workspace *workspace, mz_arena *arena, mz_graph *graph, size_t effort);

/*
 * Fills an empty route with the shortest that passes a corner, if there is one. That is the
 * shortest of all unless mz_route_directly succeeds. Cells count from the plane's corner.
 */
MZ_DECLARE_KERNEL(bool, mz_route_by_corners, mazed_workspace *workspace, const mz_graph *graph,
                  mazed_cell from, mazed_cell to, mz_route *route);

#endif

/*
 * Distances from a few far-flung cells to all others (Goldberg and Harrelson). The way between two
 * cells is at least the difference of their distances from any landmark, which, unlike the straight
 * line, knows about walls, prices and links.
 *
 * The distances are sums of whole weights that are the same in both directions and never more than
 * a move's cost. A step costs the price of the cell entered, so a share of the difference in price
 * is taken out of each and put back in the bound, where it telescopes. Where the price
 * changes at every step too much is lost that way, and each direction gets lanes of its own.
 *
 * All that a bound needs is that neighbours differ by no more than their weight. That stays true
 * when a cell gets dearer, and when one gets cheaper, lowering its neighbours makes it true again.
 */
#ifndef MAZED_SEARCH_INDEX_LANDMARKS_H
#define MAZED_SEARCH_INDEX_LANDMARKS_H

#include "grid/graph.h"
#include "grid/runs.h"

/* A cell has one or two groups of lanes, and each lane is for a landmark. */
enum { MZ_LANES = 16, MZ_MAX_LANDMARKS = 2 * MZ_LANES };

#define MZ_FAR UINT16_MAX

/* Terrains share it, and the last one frees it. */
typedef struct mz_landmarks {
    atomic_size_t holders;
    mazed_allocator allocator;
    size_t size;

    int count, lanes;
    double unit;       /* ticks */
    double shift;      /* ticks for each unit of difference in price */
    double flat_price; /* above 0: every cell was taken to have this price, which none is below */
    bool directed;     /* the first group holds distances from its landmarks, the second to them */
    uint32_t pages_across;
    uint16_t *table; /* cells go in pages, as in the graph, and pages row by row */
} mz_landmarks;

/* What the lanes hold in a set of cells that is aimed at. */
typedef struct {
    uint16_t low[MZ_MAX_LANDMARKS], high[MZ_MAX_LANDMARKS];
    double least_price;
} mz_bearing;

static inline size_t mz_lanes_index(const mz_landmarks *landmarks, mazed_cell cell) {
    return mz_node_in(cell.row / MZ_PAGE_SIDE * landmarks->pages_across + cell.col / MZ_PAGE_SIDE,
                      cell);
}

static inline uint16_t *mz_lanes_at(const mz_landmarks *landmarks, mazed_cell cell) {
    return landmarks->table + mz_lanes_index(landmarks, cell) * (size_t)landmarks->lanes;
}

/*
 * By how many units a group's lanes may rise over a step on a graph with moves both ways. Negative
 * if a link costs less than the shift takes from it.
 */
static inline double mz_step_weight(const mz_landmarks *landmarks, const mz_graph *graph,
                                    uint32_t node, mz_step step, int group) {
    const bool flat = landmarks->flat_price > 0;
    const double here = flat ? landmarks->flat_price : mz_node_price(graph, node);
    const double there = flat ? landmarks->flat_price : mz_node_price(graph, step.node);
    const double length = mz_step_ticks(graph->moves, step.move);
    const bool by_link = mz_is_link(step.move);
    const double shift = landmarks->shift * (there - here);
    const double forth = (by_link ? mz_ticks_of(graph, step) : there * length) - shift;
    const double back = (by_link ? mz_ticks_of(graph, step) : here * length) + shift;
    const double ticks = !landmarks->directed ? MZ_MIN(forth, back) : group == 0 ? forth : back;
    /* The nudge keeps a whole number of units from being rounded down to one less. */
    return MZ_MIN(ticks / landmarks->unit * (1 + 2e-15), MZ_FAR);
}

mz_bearing mz_bearing_of(const mz_landmarks *landmarks, const mazed_terrain *terrain,
                         mazed_cells cells);

/* A graph of the terrain, with no page yet, on which one-way moves go both ways. */
mz_graph *mz_two_way_graph(mazed_workspace *workspace, const mazed_terrain *terrain);

size_t mz_table_size(const mz_landmarks *landmarks, const mazed_grid *grid);

/* With one holder, and a table like the model's that is not filled in. */
mz_landmarks *mz_landmarks_new(mazed_allocator allocator, const mz_landmarks *model,
                               const mazed_grid *grid);
void mz_landmarks_release(mz_landmarks *landmarks);

/* Sets all but `count`, `lanes` and `flat_price`, with landmarks in the largest component. */
MZ_DECLARE_KERNEL(void, mz_place_landmarks, mazed_workspace *workspace,
                  const mazed_terrain *terrain, const mz_runs *components, mz_landmarks *landmarks);

/*
 * Whether landmarks that were right for a terrain are so for one that differs in the `changed`
 * cells. With `repair` they are made so, unless that takes about as long as placing new ones.
 */
MZ_DECLARE_KERNEL(bool, mz_check_landmarks, mazed_workspace *workspace,
                  const mazed_terrain *terrain, mazed_cells changed, mz_landmarks *landmarks,
                  bool repair);

#endif

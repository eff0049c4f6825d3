/*
 * The moves as a graph, for the searches that go cell by cell. It is made as a search gets there, a
 * page of 32 by 32 cells at a time, so a short route costs the same on any grid and through any
 * link, and neighbours share cache lines however wide the grid is.
 *
 * A node is a page's number and a cell of it. A step adds an offset to the node. The offsets differ
 * along the edges of a page, and between pushed hexes and others; cells with the same offsets form
 * a class. A seam is then an edge of a page like any other.
 */
#ifndef MAZED_GRID_GRAPH_H
#define MAZED_GRID_GRAPH_H

#include "base/simd.h"
#include "grid/obstacles.h"
#include "grid/terrain.h"

enum { MZ_PAGE_SIDE = 32, MZ_PAGE_NODES = MZ_PAGE_SIDE * MZ_PAGE_SIDE };

#define MZ_NO_NODE UINT32_MAX

/* A node's ways: a bit for each direction in which it can be left, then these. */
enum {
    MZ_DIRECTIONS = 0xFF,
    MZ_LINKED = 1 << 8, /* it may be left by a link too */
    MZ_OPEN = 1 << 9,
    MZ_CLASS_SHIFT = 11,
};

/* A class is the sum of these: first or last row, first or last column, pushed. */
enum {
    MZ_FIRST_ROW = 1,
    MZ_LAST_ROW = 2,
    MZ_FIRST_COL = 3,
    MZ_LAST_COL = 6,
    MZ_PUSHED = 9,
};

typedef struct {
    mazed_cell corner;
    uint32_t place;    /* in the grid, row by row */
    uint32_t resolved; /* a bit for each class whose offsets are known */
} mz_page;

enum { MZ_FRAME_SIDE = MZ_PAGE_SIDE + 2 };

/* Some planes over a page and the cells around it, a word a row. */
typedef struct {
    uint64_t open[MZ_FRAME_SIDE];
    unsigned gated; /* the directions that have gates */
    uint64_t gates[8][MZ_FRAME_SIDE];
} mz_frame;

typedef struct {
    mz_arena *arena;
    const mz_obstacles *obstacles;
    const mz_moves *moves;
    const mz_prices *prices; /* NULL where they do not matter */
    mazed_cells starts;      /* row by row: cells that can be left even if they are terminals */
    bool reversed;           /* every move is turned round */
    bool sealed;             /* no more pages are opened */

    /* Fills a zeroed frame, whose rectangle may overhang the grid. NULL reads the moves. */
    void (*read_frame)(const void *source, mazed_rect rect, mz_frame *frame);
    const void *source;

    uint32_t pages_across, page_places;
    uint32_t *directory; /* by a page's place in the grid: its number plus one, or 0 */
    uint32_t page_count, capacity;
    uint32_t classes;
    uint32_t inner[8]; /* the offsets of class 0, which are the same on every page */
    mz_page *pages;
    uint32_t (*offsets)[8]; /* by page and class; 0 where there is no neighbour */
    uint16_t *ways;
    mazed_grid codes; /* by node; none if all prices are equal */
} mz_graph;

/* In the workspace's arena, with no page yet. */
mz_graph *mz_graph_new(const mz_obstacles *obstacles, const mz_prices *prices, mazed_cells starts,
                       bool reversed);

/* Opening a page may move every array. MZ_NO_NODE only if the graph is sealed. */
uint32_t mz_open_node(mz_graph *graph, mazed_cell cell);
void mz_open_all(mz_graph *graph);

/*
 * For an engine's own array with `size` bytes a node, of which `pages` are in use: the same in room
 * for the graph's present capacity.
 */
void *mz_graph_moved(const mz_graph *graph, const void *items, uint32_t pages, size_t size);

/* Drops the moves that leave the open pages. Returns the same graph, reversed. */
mz_graph *mz_graph_seal(mz_graph *graph);

static inline uint32_t mz_pages_along(int cells) {
    return (uint32_t)(cells + MZ_PAGE_SIDE - 1) / MZ_PAGE_SIDE;
}

static inline size_t mz_node_count(const mz_graph *graph) {
    return (size_t)graph->page_count * MZ_PAGE_NODES;
}

static inline uint32_t mz_place_of_page(const mz_graph *graph, mazed_cell cell) {
    return cell.row / MZ_PAGE_SIDE * graph->pages_across + cell.col / MZ_PAGE_SIDE;
}

static inline uint32_t mz_node_in(uint32_t page, mazed_cell cell) {
    return page * MZ_PAGE_NODES + cell.row % MZ_PAGE_SIDE * MZ_PAGE_SIDE + cell.col % MZ_PAGE_SIDE;
}

/* MZ_NO_NODE if its page is not open. */
static inline uint32_t mz_node_at(const mz_graph *graph, mazed_cell cell) {
    const uint32_t entry = graph->directory[mz_place_of_page(graph, cell)];
    return entry ? mz_node_in(entry - 1, cell) : MZ_NO_NODE;
}

static inline mazed_cell mz_cell_of(const mz_graph *graph, uint32_t node) {
    const mazed_cell corner = graph->pages[node / MZ_PAGE_NODES].corner;
    return mz_cell(corner.row + (int)(node / MZ_PAGE_SIDE % MZ_PAGE_SIDE),
                   corner.col + (int)(node % MZ_PAGE_SIDE));
}

static inline mazed_rect mz_page_rect(const mz_graph *graph, uint32_t page) {
    const mazed_cell corner = graph->pages[page].corner;
    const mz_lattice *lattice = &graph->moves->lattice;
    return (mazed_rect){corner.row, corner.col, MZ_MIN(MZ_PAGE_SIDE, lattice->rows - corner.row),
                        MZ_MIN(MZ_PAGE_SIDE, lattice->cols - corner.col)};
}

static inline bool mz_is_resolved(const mz_graph *graph, uint32_t node) {
    return graph->pages[node / MZ_PAGE_NODES].resolved >> (graph->ways[node] >> MZ_CLASS_SHIFT) & 1;
}

/* Works out the offsets of a node's class, and opens the pages that they lead to. */
void mz_resolve(mz_graph *graph, uint32_t node);

static inline const uint32_t *mz_offsets_of(const mz_graph *graph, uint32_t node) {
    assert(mz_is_resolved(graph, node));
    return graph
        ->offsets[node / MZ_PAGE_NODES * graph->classes + (graph->ways[node] >> MZ_CLASS_SHIFT)];
}

/* The same, for a loop that waits for each step: most nodes are inner ones, and need no lookup. */
static inline const uint32_t *mz_likely_offsets(const mz_graph *graph, uint32_t node) {
    return MZ_UNLIKELY(graph->ways[node] >> MZ_CLASS_SHIFT) ? mz_offsets_of(graph, node)
                                                            : graph->inner;
}

static inline double mz_node_price(const mz_graph *graph, uint32_t node) {
    return graph->codes.codes ? graph->prices->by_code[mazed_grid_code(&graph->codes, node)]
                              : graph->prices->least;
}

/* The moves from a node that are still to be tried: its directions, then a count of its links. */
static inline uint32_t mz_moves_from(const mz_graph *graph, uint32_t node) {
    return graph->ways[node] & (MZ_DIRECTIONS | MZ_LINKED);
}

typedef struct {
    uint32_t node; /* MZ_NO_NODE when none was left */
    int move;
} mz_step;

/* Takes the next link that leads to an open node, whose page it may open. */
mz_step mz_next_link(mz_graph *graph, uint32_t node, uint32_t *untried);

/* Takes the next move from a resolved node. */
static inline mz_step mz_next_step(mz_graph *graph, uint32_t node, uint32_t *untried) {
    if (!(*untried & MZ_DIRECTIONS))
        return *untried ? mz_next_link(graph, node, untried) : (mz_step){MZ_NO_NODE, 0};
    const int direction = mz_lowest_bit(*untried);
    *untried &= *untried - 1;
    return (mz_step){node + mz_likely_offsets(graph, node)[direction], direction};
}

/* What a step costs on a graph that is not reversed. */
static inline double mz_ticks_of(const mz_graph *graph, mz_step step) {
    if (MZ_UNLIKELY(mz_is_link(step.move)))
        return mz_link_of(graph->moves, step.move)->cost * MZ_STRAIGHT;
    return mz_node_price(graph, step.node) * mz_step_ticks(graph->moves, step.move);
}

/* Sets the directions, MZ_OPEN and the class of each node of a page. */
MZ_DECLARE_KERNEL(void, mz_list_ways, const mz_graph *graph, mazed_rect page, uint16_t *ways);

#endif

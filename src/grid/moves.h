/*
 * The one model of moves, which every search consumes. A step goes to the neighbour in a direction
 * (grid/lattice.h says where that is) if the walker can stand there and the gate that way is open.
 * Thin walls and one-way cells are shut gates. Links are a sparse list of arcs beside the steps.
 */
#ifndef MAZED_GRID_MOVES_H
#define MAZED_GRID_MOVES_H

#include "grid/board.h"
#include "grid/cost.h"
#include "mazed/paths.h"

/* What an engine may count on. The first few hold of the moves, the rest of prices or a query. */
typedef enum {
    MZ_SQUARE = 1 << 0,        /* the cells are no hexes */
    MZ_LOCAL = 1 << 1,         /* there is no seam and no link */
    MZ_SYMMETRIC = 1 << 2,     /* every move can be taken back */
    MZ_UNGATED = 1 << 3,       /* any step between cells where the walker can stand is allowed */
    MZ_THROUGH = 1 << 4,       /* there are no terminals */
    MZ_STRAIGHT_ONLY = 1 << 5, /* no diagonal step can be made */
    MZ_OCTILE = 1 << 6,        /* any that can is the square root of 2 long */
    MZ_NO_CUTTING = 1 << 7,    /* and passes no corner of a wall */
    MZ_CORRIDORS = 1 << 8,     /* no 2 by 2 block can be walked round */
    MZ_UNIFORM = 1 << 9,       /* all cells have one price, and it is not 0 */
    MZ_MOSTLY_EVEN = 1 << 10,  /* not all, but most seem to have the least, which is not 0 */
    MZ_FIRST_QUERY_TRAIT = 1 << 11,

    MZ_PLAIN = MZ_SQUARE | MZ_LOCAL | MZ_SYMMETRIC | MZ_UNGATED | MZ_THROUGH,
} mz_trait;

/* One way over a link, as seen from the cell `at`. */
typedef struct {
    mazed_cell at, other;
    uint16_t move; /* as in a leg: MAZED_BY_LINK and up */
    double ticks;
} mz_arc;

typedef struct {
    const mz_arc *items;
    size_t count;
} mz_arcs;

enum { MZ_OUTWARD, MZ_INWARD };

typedef struct {
    mz_lattice lattice;
    mazed_board board;
    unsigned traits;
    unsigned directions; /* those in use */
    mazed_corners corners;
    double diagonal_ticks;
    int agent_size;
    double radius;

    /* Planes of the whole grid. One that would forbid nothing has no bits. */
    mz_plane open;     /* where the walker can stand */
    mz_plane sides[4]; /* see mz_open_sides */
    mz_plane gates[8]; /* by direction: the cells that may be left that way */
    mz_plane terminals;

    mz_arcs arcs[2]; /* outward and inward, row by row and then in the order given */
} mz_moves;

/*
 * Keeps `open` and the board's tables as they are; all else is made in `arena`. If `open` has no
 * bits, no plane has: such moves are for a graph with a `read_frame` of its own.
 */
mz_moves mz_moves_of(mazed_workspace *workspace, mz_arena *arena, const mazed_grid *grid,
                     const mazed_rules *rules, mz_plane open);

/* The same but that every move can be taken back, and terminals passed through. */
mz_moves mz_moves_both_ways(mz_arena *arena, const mz_moves *moves);

static inline unsigned mz_trait_if(bool holds, unsigned trait) {
    return holds ? trait : 0;
}

static inline bool mz_has(const mz_moves *moves, unsigned traits) {
    return (moves->traits & traits) == traits;
}

/* The directions that a loop has to try: 4, or all 8. */
static inline int mz_direction_count(const mz_moves *moves) {
    return mz_has(moves, MZ_STRAIGHT_ONLY) ? 4 : 8;
}

static inline double mz_step_ticks(const mz_moves *moves, int direction) {
    return mz_is_diagonal(direction) ? moves->diagonal_ticks : MZ_STRAIGHT;
}

/* The corner rule, for up to 64 diagonal steps at once, given the two cells beside each. */
static inline uint64_t mz_corner_allows(mazed_corners corners, uint64_t one_side,
                                        uint64_t other_side) {
    switch (corners) {
    case MAZED_CORNERS_AVOID:
        return one_side & other_side;
    case MAZED_CORNERS_CUT:
        return one_side | other_side;
    default:
        return ~UINT64_C(0);
    }
}

static inline bool mz_is_gate_open(const mz_moves *moves, mazed_cell cell, int direction) {
    const mz_plane *gate = &moves->gates[direction];
    return !gate->bits || mz_plane_get(gate, cell.row, cell.col);
}

static inline bool mz_is_terminal(const mz_moves *moves, mazed_cell cell) {
    return moves->terminals.bits && mz_plane_get(&moves->terminals, cell.row, cell.col);
}

static inline bool mz_is_link(int move) {
    return move >= MAZED_BY_LINK;
}

static inline const mazed_link *mz_link_of(const mz_moves *moves, int move) {
    return &moves->board.links.items[(move - MAZED_BY_LINK) / 2];
}

/* The move that undoes one, whether or not it is allowed. */
static inline int mz_undoing(int move) {
    return mz_is_link(move) ? move ^ 1 : mz_opposite(move);
}

/* Where a move leads that is known to stay on the grid. */
static inline mazed_cell mz_follow(const mz_moves *moves, mazed_cell from, int move) {
    if (MZ_UNLIKELY(mz_is_link(move)))
        return move & 1 ? mz_link_of(moves, move)->from : mz_link_of(moves, move)->to;
    if (mz_has(moves, MZ_SQUARE | MZ_LOCAL))
        return mazed_advance(from, move, 1);
    mz_neighbor(&moves->lattice, from, move, &from);
    return from;
}

/* The index of the first arc that is at a cell or after it. */
static inline size_t mz_first_arc(mz_arcs arcs, mazed_cell cell) {
    _Static_assert(offsetof(mz_arc, at) == 0, "arcs are searched as cells");
    return mz_first_from(arcs.items, arcs.count, sizeof(mz_arc), mz_cell_key(cell));
}

mz_arcs mz_arcs_at(mz_arcs arcs, mazed_cell cell);

/* The length of the way from a cell to a rectangle, with nothing in it and no link taken. */
static inline double mz_unhindered_ticks(const mz_moves *moves, mazed_cell from, mazed_rect to) {
    const mz_lattice *lattice = &moves->lattice;
    if (lattice->hex != MAZED_SQUARES)
        return mz_hex_distance(lattice, from, to) * MZ_STRAIGHT;
    const int rows = mz_gap_along(from.row, to.top, to.rows, lattice->rows, lattice->wrap_y);
    const int cols = mz_gap_along(from.col, to.left, to.cols, lattice->cols, lattice->wrap_x);
    const double saved =
        mz_has(moves, MZ_STRAIGHT_ONLY) ? 0 : 2 * MZ_STRAIGHT - moves->diagonal_ticks;
    return (rows + cols) * MZ_STRAIGHT - MZ_MIN(rows, cols) * saved;
}

#endif

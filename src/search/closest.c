/*
 * Branch and bound over a pyramid of square blocks, each level half as fine as the one below, with
 * a bit for each that says that some cell under it was reached. The levels finer than a page exist
 * only on the search's own pages, which links and seams may have spread far apart.
 */
#include "search/closest.h"

enum {
    MOST_LEVELS = 17, /* for a side of MAZED_MAX_SIDE */
    PAGE_LEVEL = 5,
};

_Static_assert(1 << PAGE_LEVEL == MZ_PAGE_SIDE, "a block of this level is a page");

typedef struct {
    const mz_costs *costs;
    const mz_graph *graph;
    uint8_t *fine;                /* by the node at a block's top left: a bit for each level */
    mz_plane coarse[MOST_LEVELS]; /* by level, from PAGE_LEVEL on */
    int top_level;                /* which has one bit */
} pyramid;

typedef struct {
    int level, row, col;
    int64_t distance; /* at most that of any cell under it, squared */
} block;

/* For a block on an open page. */
static uint8_t *fine_bits(const pyramid *all, block part) {
    return &all->fine[mz_node_at(all->graph,
                                 mz_cell(part.row << part.level, part.col << part.level))];
}

static bool is_reached(const pyramid *all, block part) {
    return part.level < PAGE_LEVEL ? *fine_bits(all, part) >> part.level & 1
                                   : mz_plane_get(&all->coarse[part.level], part.row, part.col);
}

static void add_cell(pyramid *all, mazed_cell cell) {
    for (block part = {0, cell.row, cell.col, 0};
         part.level <= all->top_level && !is_reached(all, part);
         part = (block){part.level + 1, part.row / 2, part.col / 2, 0}) {
        if (part.level < PAGE_LEVEL)
            *fine_bits(all, part) |= (uint8_t)(1 << part.level);
        else
            mz_plane_set(&all->coarse[part.level], part.row, part.col);
    }
}

static void build(pyramid *all, double max_cost) {
    const mz_graph *graph = all->graph;
    all->fine = MZ_ZEROED(graph->arena, uint8_t, mz_node_count(graph));
    for (int rows = graph->moves->lattice.rows, cols = graph->moves->lattice.cols;;
         all->top_level++) {
        if (all->top_level >= PAGE_LEVEL)
            all->coarse[all->top_level] = mz_plane_new(graph->arena, rows, cols);
        if (rows == 1 && cols == 1)
            break;
        rows = (rows + 1) / 2;
        cols = (cols + 1) / 2;
    }
    for (uint32_t node = 0; node < mz_node_count(graph); node++) {
        const double cost = all->costs->ticks[mz_best_state(all->costs, node)] / MZ_STRAIGHT;
        if (cost < INFINITY && mz_is_within_cost(cost, max_cost))
            add_cell(all, mz_cell_of(graph, node));
        mz_spend(graph->obstacles->workspace, 1);
    }
}

static mazed_rect cells_under(const pyramid *all, block part) {
    const int side = 1 << part.level;
    return mz_overlap((mazed_rect){part.row * side, part.col * side, side, side},
                      mz_all_of(&all->graph->moves->lattice));
}

static bool wins_tie(const mz_costs *costs, mazed_cell cell, mazed_cell other) {
    const int order = MZ_COMPARE(mazed_round_cost(mz_ticks_at(costs, cell) / MZ_STRAIGHT),
                                 mazed_round_cost(mz_ticks_at(costs, other) / MZ_STRAIGHT));
    return (order ? order : mz_compare_cells(&cell, &other)) < 0;
}

/* Pushes the quarters that hold anything, the nearest last. Returns the stack's new count. */
static size_t push_quarters(const pyramid *all, block whole, mazed_cell target, block *stack,
                            size_t count) {
    const mz_lattice *lattice = &all->graph->moves->lattice;
    const size_t first = count;
    for (int quarter = 0; quarter < 4; quarter++) {
        block part = {whole.level - 1, 2 * whole.row + quarter / 2, 2 * whole.col + quarter % 2, 0};
        if (!is_reached(all, part))
            continue;
        part.distance = mz_squared_distance(lattice, target, cells_under(all, part));
        size_t place = count++;
        for (; place > first && stack[place - 1].distance < part.distance; place--)
            stack[place] = stack[place - 1];
        stack[place] = part;
    }
    return count;
}

static mazed_cell closest_to(const pyramid *all, mazed_cell target) {
    block stack[3 * MOST_LEVELS + 1] = {{.level = all->top_level}};
    mazed_cell best = {0};
    int64_t least = INT64_MAX;
    for (size_t count = 1; count > 0;) {
        const block part = stack[--count];
        mz_spend(all->graph->obstacles->workspace, 4);
        if (part.distance > least)
            continue;
        if (part.level > 0) {
            count = push_quarters(all, part, target, stack, count);
            continue;
        }
        const mazed_cell cell = mz_cell(part.row, part.col);
        if (part.distance < least || wins_tie(all->costs, cell, best))
            best = cell;
        least = part.distance;
    }
    return best;
}

mazed_cell *mz_closest_reached(const mz_costs *costs, double max_cost, mazed_cells targets) {
    pyramid all = {.costs = costs, .graph = costs->tree->graph};
    build(&all, max_cost);
    mazed_cell *closest = MZ_NEW(all.graph->arena, mazed_cell, targets.count);
    for (size_t i = 0; i < targets.count; i++)
        closest[i] = closest_to(&all, targets.items[i]);
    return closest;
}

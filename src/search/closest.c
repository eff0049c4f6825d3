/*
 * Branch and bound over a pyramid of bit planes, each half as fine as the one below, whose bits say
 * that some cell under them was reached.
 */
#include "search/closest.h"

enum { MOST_LEVELS = 17 }; /* for a side of MAZED_MAX_SIDE */

typedef struct {
    const mz_costs *costs;
    mazed_rect rect;
    mz_plane levels[MOST_LEVELS];
    int top_level; /* which has one bit */
} pyramid;

typedef struct {
    int level, row, col;
    int64_t distance; /* at most that of any cell under it, squared */
} block;

static mazed_rect bounds_of_pages(const mz_graph *graph) {
    mazed_cell *corners = MZ_NEW(graph->arena, mazed_cell, graph->page_count);
    for (uint32_t page = 0; page < graph->page_count; page++)
        corners[page] = graph->pages[page].corner;
    mazed_rect rect = mz_bounds_of((mazed_cells){corners, graph->page_count});
    rect.rows += MZ_PAGE_SIDE - 1;
    rect.cols += MZ_PAGE_SIDE - 1;
    return mz_overlap(rect, mz_all_of(&graph->moves->lattice));
}

static void add_cell(pyramid *all, mazed_cell cell) {
    int row = cell.row - all->rect.top;
    int col = cell.col - all->rect.left;
    for (int level = 0; level <= all->top_level && !mz_plane_get(&all->levels[level], row, col);
         level++, row /= 2, col /= 2)
        mz_plane_set(&all->levels[level], row, col);
}

static void build(pyramid *all, double max_cost) {
    const mz_graph *graph = all->costs->tree->graph;
    all->rect = bounds_of_pages(graph);
    for (int rows = all->rect.rows, cols = all->rect.cols;; all->top_level++) {
        all->levels[all->top_level] = mz_plane_new(graph->arena, rows, cols);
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
    return mz_overlap((mazed_rect){all->rect.top + (part.row << part.level),
                                   all->rect.left + (part.col << part.level), 1 << part.level,
                                   1 << part.level},
                      all->rect);
}

static bool wins_tie(const mz_costs *costs, mazed_cell cell, mazed_cell other) {
    const int order = MZ_COMPARE(mazed_round_cost(mz_ticks_at(costs, cell) / MZ_STRAIGHT),
                                 mazed_round_cost(mz_ticks_at(costs, other) / MZ_STRAIGHT));
    return (order ? order : mz_compare_cells(&cell, &other)) < 0;
}

/* Pushes the quarters that hold anything, the nearest last. Returns the stack's new count. */
static size_t push_quarters(const pyramid *all, block whole, mazed_cell target, block *stack,
                            size_t count) {
    const mz_lattice *lattice = &all->costs->tree->graph->moves->lattice;
    const size_t first = count;
    for (int quarter = 0; quarter < 4; quarter++) {
        block part = {whole.level - 1, 2 * whole.row + quarter / 2, 2 * whole.col + quarter % 2, 0};
        if (!mz_plane_get(&all->levels[part.level], part.row, part.col))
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
        mz_spend(all->costs->tree->graph->obstacles->workspace, 4);
        if (part.distance > least)
            continue;
        if (part.level > 0) {
            count = push_quarters(all, part, target, stack, count);
            continue;
        }
        const mazed_cell cell = mz_cell(all->rect.top + part.row, all->rect.left + part.col);
        if (part.distance < least || wins_tie(all->costs, cell, best))
            best = cell;
        least = part.distance;
    }
    return best;
}

mazed_cell *mz_closest_reached(const mz_costs *costs, double max_cost, mazed_cells targets) {
    pyramid all = {.costs = costs};
    build(&all, max_cost);
    mazed_cell *closest = MZ_NEW(costs->tree->graph->arena, mazed_cell, targets.count);
    for (size_t i = 0; i < targets.count; i++)
        closest[i] = closest_to(&all, targets.items[i]);
    return closest;
}

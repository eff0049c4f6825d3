#include "grid/graph.h"

#include <string.h>

enum {
    /* Capacities are the whole grid's pages over a power of this. So little is ever copied, and one
     * search after another asks for blocks of the same few sizes, which the arena has spare. */
    GROWTH = 8,
    FEWEST_PAGES = 4,             /* which a short route meets at a corner of pages */
    LINKS_TRIED = MZ_LINKED << 1, /* the unit of their count in `untried` */
};

mz_graph *mz_graph_new(const mz_obstacles *obstacles, const mz_prices *prices, mazed_cells starts,
                       bool reversed) {
    mz_arena *arena = &obstacles->workspace->arena;
    const mz_moves *moves = obstacles->moves;
    const uint32_t across = mz_pages_along(moves->lattice.cols);
    const uint32_t places = across * mz_pages_along(moves->lattice.rows);
    mz_graph *graph = MZ_NEW(arena, mz_graph, 1);
    *graph = (mz_graph){.arena = arena,
                        .obstacles = obstacles,
                        .moves = moves,
                        .prices = prices,
                        .starts = starts,
                        .reversed = reversed,
                        .pages_across = across,
                        .page_places = places,
                        .directory = MZ_ZEROED(arena, uint32_t, places),
                        .classes = mz_has(moves, MZ_SQUARE) ? MZ_PUSHED : 2 * MZ_PUSHED};
    for (int direction = 0; direction < 8; direction++) {
        const mz_shift shift = mz_shift_of(moves->lattice.hex, false, direction);
        graph->inner[direction] = (uint32_t)(shift.down * MZ_PAGE_SIDE + shift.right);
    }
    return graph;
}

static void *moved(const mz_graph *graph, const void *items, uint32_t pages, size_t page_size) {
    void *room = mz_alloc(graph->arena, graph->capacity, page_size);
    return pages ? memcpy(room, items, pages * page_size) : room;
}

void *mz_graph_moved(const mz_graph *graph, const void *items, uint32_t pages, size_t size) {
    return moved(graph, items, pages, size * MZ_PAGE_NODES);
}

static size_t code_size(const mazed_grid *grid) {
    return grid->wide ? sizeof(uint32_t) : sizeof(uint8_t);
}

static void grow(mz_graph *graph, uint32_t needed) {
    const uint32_t count = graph->page_count;
    needed = MZ_MAX(needed, (uint32_t)MZ_THRESHOLD(FEWEST_PAGES));
    for (graph->capacity = graph->page_places; graph->capacity / GROWTH >= needed;)
        graph->capacity /= GROWTH;
    graph->pages = moved(graph, graph->pages, count, sizeof *graph->pages);
    graph->offsets = moved(graph, graph->offsets, count, graph->classes * sizeof *graph->offsets);
    graph->ways = mz_graph_moved(graph, graph->ways, count, sizeof *graph->ways);
    if (graph->prices && !mz_has(graph->moves, MZ_UNIFORM)) {
        graph->codes.wide = graph->prices->codes.wide;
        graph->codes.codes =
            mz_graph_moved(graph, graph->codes.codes, count, code_size(&graph->codes));
    }
}

static void copy_codes(const mz_graph *graph, uint32_t page, mazed_rect rect) {
    const mazed_grid *grid = &graph->prices->codes;
    const size_t size = code_size(grid);
    char *to = (char *)graph->codes.codes + (size_t)page * MZ_PAGE_NODES * size;
    const char *from = (const char *)grid->codes +
                       mz_index_in(mz_whole(grid), mz_cell(rect.top, rect.left)) * size;
    if (mz_area(rect) < MZ_PAGE_NODES)
        memset(to, 0, MZ_PAGE_NODES * size);
    for (int row = 0; row < rect.rows; row++, to += MZ_PAGE_SIDE * size) {
        const char *line = from + (size_t)row * (size_t)grid->cols * size;
        if ((size_t)rect.cols * size == MZ_PAGE_SIDE) /* a constant length needs no call */
            memcpy(to, line, MZ_PAGE_SIDE);
        else
            memcpy(to, line, (size_t)rect.cols * size);
    }
}

static void mark_links(const mz_graph *graph, uint32_t page, mazed_rect rect) {
    const mz_arcs arcs = graph->moves->arcs[graph->reversed];
    for (int row = rect.top; arcs.count && row < rect.top + rect.rows; row++) {
        const mz_arc *arc = arcs.items + mz_first_arc(arcs, mz_cell(row, rect.left));
        for (; arc != MZ_END(arcs) && arc->at.row == row && mz_contains(rect, arc->at); arc++)
            graph->ways[mz_node_in(page, arc->at)] |= MZ_LINKED;
    }
}

/* In either direction of search, a terminal is reached but not gone on from. */
static void shut_terminals(const mz_graph *graph, uint32_t page, mazed_rect rect) {
    const mz_plane *terminals = &graph->moves->terminals;
    for (int row = rect.top; terminals->bits && row < rect.top + rect.rows; row++) {
        uint32_t bits = (uint32_t)mz_bits_from(mz_plane_row(terminals, row), rect.left);
        for (; bits; bits &= bits - 1) {
            const mazed_cell cell = mz_cell(row, rect.left + mz_lowest_bit(bits));
            if (!mz_is_among(graph->starts, cell))
                graph->ways[mz_node_in(page, cell)] &= (uint16_t) ~(MZ_DIRECTIONS | MZ_LINKED);
        }
    }
}

uint32_t mz_open_node(mz_graph *graph, mazed_cell cell) {
    const uint32_t known = mz_node_at(graph, cell);
    if (known != MZ_NO_NODE || graph->sealed)
        return known;
    if (graph->page_count == graph->capacity)
        grow(graph, graph->page_count + 1);
    const uint32_t page = graph->page_count++;
    graph->directory[mz_place_of_page(graph, cell)] = page + 1;
    graph->pages[page] = (mz_page){
        .corner = mz_cell(cell.row - cell.row % MZ_PAGE_SIDE, cell.col - cell.col % MZ_PAGE_SIDE),
        .place = mz_place_of_page(graph, cell),
        .resolved = 1};
    memcpy(graph->offsets[page * graph->classes], graph->inner, sizeof graph->inner);
    const mazed_rect rect = mz_page_rect(graph, page);
    MZ_BEST(mz_list_ways, graph, rect, graph->ways + (size_t)page * MZ_PAGE_NODES);
    mark_links(graph, page, rect);
    shut_terminals(graph, page, rect);
    if (graph->codes.codes)
        copy_codes(graph, page, rect);
    mz_spend(graph->obstacles->workspace, MZ_PAGE_NODES / 4);
    return mz_node_in(page, cell);
}

void mz_open_all(mz_graph *graph) {
    if (graph->capacity < graph->page_places)
        grow(graph, graph->page_places);
    for (int row = 0; row < graph->moves->lattice.rows; row += MZ_PAGE_SIDE)
        for (int col = 0; col < graph->moves->lattice.cols; col += MZ_PAGE_SIDE)
            mz_open_node(graph, mz_cell(row, col));
}

void mz_resolve(mz_graph *graph, uint32_t node) {
    const uint32_t page = node / MZ_PAGE_NODES;
    const unsigned class = graph->ways[node] >> MZ_CLASS_SHIFT;
    const mazed_cell cell = mz_cell_of(graph, node);
    uint32_t offsets[8] = {0};
    for (unsigned left = graph->moves->directions; left; left &= left - 1) {
        const int direction = mz_lowest_bit(left);
        mazed_cell next;
        if (mz_neighbor(&graph->moves->lattice, cell, direction, &next)) {
            const uint32_t other = mz_open_node(graph, next);
            offsets[direction] = other == MZ_NO_NODE ? 0 : other - node;
        }
    }
    memcpy(graph->offsets[page * graph->classes + class], offsets, sizeof offsets);
    graph->pages[page].resolved |= 1U << class;
}

mz_step mz_next_link(mz_graph *graph, uint32_t node, uint32_t *untried) {
    const mz_arcs all = graph->moves->arcs[graph->reversed];
    const mazed_cell cell = mz_cell_of(graph, node);
    const size_t first = mz_first_arc(all, cell);
    for (size_t i = first + *untried / LINKS_TRIED;
         i < all.count && mz_same_cell(all.items[i].at, cell); i++) {
        *untried += LINKS_TRIED;
        mz_spend(graph->obstacles->workspace, 8);
        const uint32_t other = mz_open_node(graph, all.items[i].other);
        if (other != MZ_NO_NODE && (graph->ways[other] & MZ_OPEN))
            return (mz_step){other, all.items[i].move};
    }
    *untried = 0;
    return (mz_step){MZ_NO_NODE, 0};
}

static void seal_node(mz_graph *graph, uint32_t node, bool has_loose_ends) {
    if (!mz_is_resolved(graph, node))
        mz_resolve(graph, node);
    for (int direction = 0; has_loose_ends && direction < 8; direction++)
        if (mz_offsets_of(graph, node)[direction] == 0)
            graph->ways[node] &= (uint16_t) ~(1U << direction);
}

/* Only edges lead off a page, and every class has a cell there or in the first three rows. */
static void seal_page(mz_graph *graph, uint32_t page) {
    const mazed_rect rect = mz_page_rect(graph, page);
    const bool has_loose_ends = graph->page_count < graph->page_places;
    const bool has_pushed = !mz_has(graph->moves, MZ_SQUARE);
    for (int row = 0; row < rect.rows; row++) {
        const bool outer = row < (has_pushed ? 3 : 1) || row == rect.rows - 1;
        const uint32_t first = page * MZ_PAGE_NODES + (uint32_t)row * MZ_PAGE_SIDE;
        for (int col = 0; col < rect.cols; col += outer ? 1 : MZ_MAX(rect.cols - 1, 1))
            seal_node(graph, first + (uint32_t)col, has_loose_ends);
    }
    mz_spend(graph->obstacles->workspace, MZ_PAGE_NODES / 4);
}

static uint16_t *reversed_ways(mz_graph *graph) {
    uint16_t *reversed = MZ_NEW(graph->arena, uint16_t, mz_node_count(graph));
    for (size_t node = 0; node < mz_node_count(graph); node++)
        reversed[node] = graph->ways[node] & (uint16_t) ~(MZ_DIRECTIONS | MZ_LINKED);
    for (uint32_t node = 0; node < mz_node_count(graph); node++) {
        uint32_t untried = mz_moves_from(graph, node);
        for (mz_step step; (step = mz_next_step(graph, node, &untried)).node != MZ_NO_NODE;)
            reversed[step.node] |=
                (uint16_t)(mz_is_link(step.move) ? MZ_LINKED : 1 << mz_opposite(step.move));
        mz_spend(graph->obstacles->workspace, 2);
    }
    return reversed;
}

mz_graph *mz_graph_seal(mz_graph *graph) {
    graph->sealed = true;
    for (uint32_t page = 0; page < graph->page_count; page++)
        seal_page(graph, page);
    mz_graph *reversed = mz_alloc_copy(graph->arena, graph, 1, sizeof *graph);
    reversed->reversed = !graph->reversed;
    if (!mz_has(graph->moves, MZ_SYMMETRIC))
        reversed->ways = reversed_ways(graph);
    return reversed;
}

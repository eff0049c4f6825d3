/*
 * A* over the corner graph. The search from the goal goes first, but only up the hierarchy, if
 * there is one; the search from the start then climbs it, crosses the core and meets those labels.
 */
#include "search/corners.h"

#include "grid/cost.h"
#include "search/buckets.h"

#include <math.h>

enum { FROM_START, FROM_GOAL };

#define NO_PARENT UINT32_C(0x7FFFFFFF)
#define IMPROVED UINT32_C(0x80000000)

typedef struct {
    double ticks;
    uint32_t parent; /* with IMPROVED until it is expanded */
    uint32_t stamp;
} label;

typedef struct {
    mazed_workspace *workspace;
    const mz_graph *graph;
    label (*labels)[2];
    uint32_t stamp;
    mazed_cell ends[2];
    mz_edge_list scanned;
    double best;
    uint32_t meeting;
    mz_buckets *queue;
} query;

static inline double estimate(const query *search, uint32_t node, int side) {
    return mz_open_ticks(search->graph->nodes[node].cell, search->ends[!side],
                         search->graph->neighbors);
}

MZ_SPECIALIZED void relax(query *search, int side, uint32_t parent, double so_far,
                          const mz_edge *edge, const mz_edge *end) {
    for (; edge < end; edge++) {
        label *target = &search->labels[edge->to][side];
        const double ticks = so_far + edge->ticks;
        if ((target->stamp == search->stamp) & (target->ticks <= ticks))
            continue;
        *target = (label){ticks, parent | IMPROVED, search->stamp};
        mz_buckets_push(search->queue, ticks + estimate(search, edge->to, side), edge->to);
    }
}

MZ_SPECIALIZED void relax_scanned(query *search, int side, uint32_t parent, double so_far,
                                  mazed_cell from) {
    mz_edge_list *edges = &search->scanned;
    edges->count = 0;
    MZ_KERNEL(mz_scan_edges)(&search->workspace->arena, search->graph, from, false, edges);
    relax(search, side, parent, so_far, edges->items, edges->items + edges->count);
    mz_spend(search->workspace, 64);
}

MZ_SPECIALIZED void expand(query *search, int side, uint32_t node) {
    const mz_graph *graph = search->graph;
    const double so_far = search->labels[node][side].ticks;
    if (side == FROM_GOAL) {
        if (!graph->edges || graph->in_core[node])
            return;
    } else {
        const label *rest = &search->labels[node][FROM_GOAL];
        if (rest->stamp == search->stamp && so_far + rest->ticks < search->best) {
            search->best = so_far + rest->ticks;
            search->meeting = node;
        }
        if (search->best < INFINITY && so_far + estimate(search, node, side) >= search->best)
            return;
    }
    const mz_node *here = &graph->nodes[node];
    if (graph->edges)
        relax(search, side, node, so_far, graph->edges + here[0].first_edge,
              graph->edges + here[1].first_edge);
    else
        relax_scanned(search, side, node, so_far, here->cell);
    mz_spend(search->workspace, 8);
}

MZ_SPECIALIZED void search_from(query *search, int side) {
    const mz_graph *graph = search->graph;
    const mazed_cell end = search->ends[side];
    mz_buckets_start(search->queue, &search->workspace->arena,
                     mz_open_ticks(end, search->ends[!side], graph->neighbors), MZ_STRAIGHT / 2);
    if (mz_plane_get(&graph->corners.plane, end.row, end.col)) {
        const mz_edge itself = {.to = mz_number_at(&graph->corners, end.row, end.col)};
        relax(search, side, NO_PARENT, 0, &itself, &itself + 1);
    } else {
        relax_scanned(search, side, NO_PARENT, 0, end);
    }
    while (mz_buckets_advance(search->queue) && search->queue->floor < search->best) {
        for (uint32_t node; mz_buckets_pop(search->queue, &node);) {
            label *own = &search->labels[node][side];
            if (own->parent & IMPROVED) {
                own->parent ^= IMPROVED;
                expand(search, side, node);
            }
        }
    }
}

typedef struct {
    uint32_t to, shortcut;
} hop;

typedef MZ_LIST(hop) hop_stack;

static uint32_t parent_of(const query *search, uint32_t node, int side) {
    return search->labels[node][side].parent & ~IMPROVED;
}

static uint32_t shortcut_between(const mz_graph *graph, uint32_t parent, uint32_t child) {
    if (!graph->edges || parent == NO_PARENT)
        return 0;
    const mz_edge *edge = graph->edges + graph->nodes[parent].first_edge;
    while (edge->to != child)
        edge++;
    return edge->shortcut;
}

/* The edges from the first corner to the last, with the first on top. */
static hop_stack stack_hops(const query *search) {
    mz_arena *arena = &search->workspace->arena;
    hop_stack hops = {0};
    MZ_RESERVE(arena, hops, 256);
    uint32_t node = search->meeting;
    for (uint32_t next; (next = parent_of(search, node, FROM_GOAL)) != NO_PARENT; node = next)
        MZ_PUSH(arena, hops, (hop){next, shortcut_between(search->graph, next, node)});
    for (size_t low = 0, high = hops.count; low + 1 < high; low++, high--) {
        const hop swapped = hops.items[low];
        hops.items[low] = hops.items[high - 1];
        hops.items[high - 1] = swapped;
    }
    for (node = search->meeting; node != NO_PARENT; node = parent_of(search, node, FROM_START))
        MZ_PUSH(arena, hops,
                (hop){node,
                      shortcut_between(search->graph, parent_of(search, node, FROM_START), node)});
    return hops;
}

/* Either order of the two legs is free; the one that saves a turn is taken. */
static inline void walk_edge(mz_arena *arena, mz_route *route, mazed_cell from, mazed_cell to,
                             int neighbors) {
    mazed_leg legs[2];
    mz_legs_between(from, to, neighbors, legs);
    const bool swap = route->count && route->items[route->count - 1].direction == legs[1].direction;
    mz_route_add(arena, route, legs[swap].direction, legs[swap].steps);
    mz_route_add(arena, route, legs[!swap].direction, legs[!swap].steps);
}

static void unpack(const query *search, mz_route *route) {
    mz_arena *arena = &search->workspace->arena;
    const mz_graph *graph = search->graph;
    hop_stack hops = stack_hops(search);
    MZ_RESERVE(arena, *route, 256);
    mazed_cell place = search->ends[FROM_START];
    for (uint32_t at = NO_PARENT; hops.count;) {
        hop next = hops.items[--hops.count];
        while (next.shortcut) {
            const mz_shortcut *shortcut = &graph->shortcuts[next.shortcut];
            const bool reversed = shortcut->from != at;
            MZ_PUSH(arena, hops, (hop){next.to, shortcut->halves[!reversed]});
            next = (hop){shortcut->middle, shortcut->halves[reversed]};
        }
        at = next.to;
        walk_edge(arena, route, place, graph->nodes[at].cell, graph->neighbors);
        place = graph->nodes[at].cell;
    }
    walk_edge(arena, route, place, search->ends[FROM_GOAL], graph->neighbors);
}

bool MZ_KERNEL(mz_route_by_corners)(mazed_workspace *workspace, const mz_graph *graph,
                                    mazed_cell from, mazed_cell to, mz_route *route) {
    if (graph->corners.count == 0)
        return false;
    mz_buckets queue;
    query search = {.workspace = workspace,
                    .graph = graph,
                    .labels = mz_stamped(workspace, graph->corners.count * sizeof(label[2])),
                    .ends = {from, to},
                    .best = INFINITY,
                    .queue = &queue};
    search.stamp = workspace->stamp;
    MZ_RESERVE(&workspace->arena, search.scanned, 64);
    search_from(&search, FROM_GOAL);
    search_from(&search, FROM_START);
    if (search.best == INFINITY)
        return false;
    unpack(&search, route);
    return true;
}

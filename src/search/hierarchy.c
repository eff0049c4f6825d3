/*
 * A contraction hierarchy (Geisberger and others) over the corner graph. Nodes are taken out one
 * by one, least useful first, and shortcuts keep the distances between their neighbours. A node
 * keeps the edges it had when it went, all of which lead up. Whatever is left when the effort is
 * spent, or is too tangled to gain from it, is the core, which A* crosses as usual.
 */
#include "search/corners.h"

#include "search/heap.h"

#include <math.h>
#include <string.h>

enum {
    MAX_DEGREE = 40,   /* of a node that is taken out */
    MAX_NEW_EDGES = 6, /* that taking one out may add, net */
};

typedef struct {
    mz_edge *edges;
    uint16_t count, capacity;
    uint16_t depth; /* of the hierarchy below it */
    bool taken;
} vertex;

typedef struct {
    uint16_t first, second; /* edges of the node that is taken out */
} edge_pair;

typedef struct {
    mazed_workspace *workspace;
    mz_arena *scratch;
    vertex *vertices;
    MZ_LIST(mz_shortcut) shortcuts;
    double *reach; /* by node: the way from the neighbour now tried; otherwise INFINITY */
    MZ_LIST(uint32_t) reached;
    edge_pair needed[MAX_DEGREE + MAX_NEW_EDGES];
    size_t needed_count;
    size_t work;
} contraction;

static void add_edge(contraction *job, uint32_t node, mz_edge edge) {
    vertex *owner = &job->vertices[node];
    if (owner->count == owner->capacity) {
        mz_require(owner->capacity < UINT16_MAX / 2, MAZED_TOO_LARGE);
        owner->capacity = (uint16_t)(2 * owner->capacity + 2);
        mz_edge *moved = MZ_NEW(job->scratch, mz_edge, owner->capacity);
        owner->edges = memcpy(moved, owner->edges, owner->count * sizeof *moved);
    }
    owner->edges[owner->count++] = edge;
}

static void gather_edges(contraction *job, const mz_graph *graph) {
    const uint32_t count = graph->corners.count;
    mz_edge_list onward = {0};
    uint32_t *ends = MZ_NEW(job->scratch, uint32_t, count);
    uint32_t *degrees = MZ_ZEROED(job->scratch, uint32_t, count);
    MZ_RESERVE(job->scratch, onward, 3 * (size_t)count);
    for (uint32_t node = 0; node < count; node++) {
        const size_t start = onward.count;
        MZ_BEST(mz_scan_edges)(job->scratch, graph, graph->nodes[node].cell, true, &onward);
        for (size_t i = start; i < onward.count; i++)
            degrees[onward.items[i].to]++;
        degrees[node] += (uint32_t)(onward.count - start);
        mz_require(degrees[node] <= UINT16_MAX && onward.count < INT32_MAX, MAZED_TOO_LARGE);
        ends[node] = (uint32_t)onward.count;
        mz_spend(job->workspace, 64);
    }
    mz_edge *room = MZ_NEW(job->scratch, mz_edge, 2 * onward.count);
    for (uint32_t node = 0; node < count; room += degrees[node++])
        job->vertices[node] = (vertex){.edges = room, .capacity = (uint16_t)degrees[node]};
    for (uint32_t node = 0, i = 0; node < count; node++) {
        for (; i < ends[node]; i++) {
            add_edge(job, node, onward.items[i]);
            add_edge(job, onward.items[i].to,
                     (mz_edge){.ticks = onward.items[i].ticks, .to = node});
        }
    }
}

static void reach_from(contraction *job, uint32_t node, double so_far) {
    const vertex *from = &job->vertices[node];
    MZ_RESERVE(job->scratch, job->reached, from->count);
    for (const mz_edge *edge = from->edges; edge < from->edges + from->count; edge++) {
        job->reached.items[job->reached.count++] = edge->to;
        job->reach[edge->to] = MZ_MIN(job->reach[edge->to], so_far + edge->ticks);
    }
    job->work += from->count;
}

/* Fills `reach` with the ways of one or two edges from a node that leave out another. */
static void reach_around(contraction *job, uint32_t start, uint32_t avoided) {
    const vertex *from = &job->vertices[start];
    reach_from(job, start, 0);
    for (const mz_edge *edge = from->edges; edge < from->edges + from->count; edge++)
        if (edge->to != avoided)
            reach_from(job, edge->to, edge->ticks);
    job->reach[avoided] = INFINITY;
}

static void forget_reach(contraction *job) {
    for (size_t i = 0; i < job->reached.count; i++)
        job->reach[job->reached.items[i]] = INFINITY;
    job->reached.count = 0;
}

static bool has_other_way(contraction *job, uint32_t node, double ticks) {
    if (job->reach[node] <= ticks)
        return true;
    const vertex *to = &job->vertices[node];
    bool found = false;
    for (const mz_edge *edge = to->edges; edge < to->edges + to->count; edge++)
        found |= job->reach[edge->to] + edge->ticks <= ticks;
    job->work += to->count;
    return found;
}

/* Lists the pairs of neighbours that would need a shortcut; false when they are too many. */
static bool plan_shortcuts(contraction *job, uint32_t node) {
    const vertex *middle = &job->vertices[node];
    job->needed_count = 0;
    if (middle->count == 2) {
        job->needed[job->needed_count++] = (edge_pair){0, 1};
        return true;
    }
    bool few = middle->count <= MAX_DEGREE;
    for (uint16_t first = 0; few && first + 1 < middle->count; first++) {
        reach_around(job, middle->edges[first].to, node);
        for (uint16_t second = first + 1; few && second < middle->count; second++) {
            const mz_edge *edge = &middle->edges[second];
            if (has_other_way(job, edge->to, middle->edges[first].ticks + edge->ticks))
                continue;
            few = job->needed_count < (size_t)middle->count + MAX_NEW_EDGES;
            if (few)
                job->needed[job->needed_count++] = (edge_pair){first, second};
        }
        forget_reach(job);
    }
    return few;
}

static mz_edge *find_edge(const vertex *owner, uint32_t to) {
    for (mz_edge *edge = owner->edges; edge < owner->edges + owner->count; edge++)
        if (edge->to == to)
            return edge;
    return NULL;
}

static void add_shortcut(contraction *job, uint32_t middle, mz_edge first, mz_edge second) {
    const mz_edge there = {first.ticks + second.ticks, second.to, (uint32_t)job->shortcuts.count};
    const mz_edge back = {there.ticks, first.to, there.shortcut};
    mz_edge *known = find_edge(&job->vertices[first.to], second.to);
    if (known && known->ticks <= there.ticks)
        return;
    MZ_PUSH(job->scratch, job->shortcuts,
            (mz_shortcut){first.to, middle, {first.shortcut, second.shortcut}});
    if (known) {
        *known = there;
        *find_edge(&job->vertices[second.to], first.to) = back;
    } else {
        add_edge(job, first.to, there);
        add_edge(job, second.to, back);
    }
}

static void take_out(contraction *job, uint32_t node) {
    vertex *middle = &job->vertices[node];
    middle->taken = true;
    for (const mz_edge *edge = middle->edges; edge < middle->edges + middle->count; edge++) {
        vertex *neighbor = &job->vertices[edge->to];
        mz_edge *back = find_edge(neighbor, node);
        *back = neighbor->edges[--neighbor->count];
        neighbor->depth = (uint16_t)MZ_MAX(neighbor->depth, middle->depth + 1);
    }
    for (size_t i = 0; i < job->needed_count; i++)
        add_shortcut(job, node, middle->edges[job->needed[i].first],
                     middle->edges[job->needed[i].second]);
}

/* Lower goes sooner. Counting depth spreads the work over the map and keeps climbs short. */
static double urgency(const vertex *node, size_t shortcuts) {
    return 2.0 * (double)shortcuts / MZ_MAX(node->count, 1) + 0.25 * node->count + node->depth;
}

static void contract(contraction *job, uint32_t count, size_t effort) {
    mz_heap order = {0};
    for (uint32_t node = 0; node < count; node++)
        mz_heap_push(job->scratch, &order, urgency(&job->vertices[node], 0), node);
    while (order.count && job->work < effort) {
        const mz_keyed next = mz_heap_pop(&order);
        const vertex *node = &job->vertices[next.item];
        const size_t before = job->work;
        double key = urgency(node, 0);
        if (key <= next.key && plan_shortcuts(job, next.item)) {
            key = urgency(node, job->needed_count);
            if (key <= next.key + 1)
                take_out(job, next.item);
        }
        if (!node->taken && key > next.key)
            mz_heap_push(job->scratch, &order, key, next.item);
        job->work += 50;
        mz_spend(job->workspace, job->work - before);
    }
}

static void store(const contraction *job, mz_arena *arena, mz_graph *graph) {
    const uint32_t count = graph->corners.count;
    bool *in_core = MZ_NEW(arena, bool, count);
    uint32_t total = 0;
    for (uint32_t node = 0; node < count; node++) {
        graph->nodes[node].first_edge = total;
        total += job->vertices[node].count;
        in_core[node] = !job->vertices[node].taken;
    }
    graph->nodes[count].first_edge = total;
    mz_edge *edges = MZ_NEW(arena, mz_edge, total);
    for (uint32_t node = 0; node < count; node++)
        memcpy(edges + graph->nodes[node].first_edge, job->vertices[node].edges,
               job->vertices[node].count * sizeof *edges);
    graph->edges = edges;
    graph->in_core = in_core;
    graph->shortcuts =
        mz_alloc_copy(arena, job->shortcuts.items, job->shortcuts.count, sizeof(mz_shortcut));
}

void mz_contract(mazed_workspace *workspace, mz_arena *arena, mz_graph *graph, size_t effort) {
    const uint32_t count = graph->corners.count;
    contraction job = {.workspace = workspace,
                       .scratch = &workspace->arena,
                       .vertices = MZ_NEW(&workspace->arena, vertex, count),
                       .reach = MZ_NEW(&workspace->arena, double, count)};
    for (uint32_t node = 0; node < count; node++)
        job.reach[node] = INFINITY;
    MZ_PUSH(job.scratch, job.shortcuts, (mz_shortcut){0});
    gather_edges(&job, graph);
    contract(&job, count, effort);
    store(&job, arena, graph);
}

/*
 * Tarjan's search for cut cells, with every exit tied to a point above the entry. A branch that
 * has no way back to above the cell it hangs from holds no exit and has a single way in: it goes.
 * Moves count in both directions here, so what goes is useless on one-way boards too.
 */
#include "search/simple_paths.h"

#include "search/dijkstra.h"

typedef struct {
    uint32_t node;
    uint32_t lowest;  /* the earliest visit that its branch touches; 0 for an exit */
    uint32_t out, in; /* the moves still to try, in the graph and in the reversed one */
} frame;

typedef MZ_LIST(uint32_t) node_stack;

static frame frame_for(const mz_path_space *space, uint32_t node, uint32_t visit) {
    const bool symmetric = space->graph->ways == space->reversed->ways;
    return (frame){node, space->kinds[node] & MZ_IS_EXIT ? 0 : visit,
                   mz_moves_from(space->graph, node),
                   symmetric ? 0 : mz_moves_from(space->reversed, node)};
}

static void close_node(mz_graph *graph, mz_graph *other, uint32_t node) {
    for (unsigned left = graph->ways[node] & MZ_DIRECTIONS; left; left &= left - 1) {
        const int direction = mz_lowest_bit(left);
        other->ways[node + mz_offsets_of(graph, node)[direction]] &=
            (uint16_t) ~(1U << mz_opposite(direction));
    }
    graph->ways[node] &= (uint16_t)~MZ_OPEN;
}

static void cut_off_branch(const mz_path_space *space, node_stack *visited, uint32_t root) {
    for (uint32_t node = MZ_NO_NODE; node != root;) {
        node = visited->items[--visited->count];
        close_node(space->graph, space->reversed, node);
        if (space->graph->ways != space->reversed->ways)
            close_node(space->reversed, space->graph, node);
    }
}

static void prune_dead_ends(const mz_path_space *space) {
    mz_arena *arena = space->query->arena;
    uint32_t *visits = MZ_ZEROED(arena, uint32_t, mz_node_count(space->graph));
    uint32_t visit_count = visits[space->entry] = 1;
    MZ_LIST(frame) path = {0};
    node_stack visited = {0};
    MZ_PUSH(arena, path, frame_for(space, space->entry, 1));
    for (;;) {
        frame *top = &path.items[path.count - 1];
        mz_spend(space->query->workspace, 2);
        if (!top->out && !top->in) {
            if (--path.count == 0)
                return;
            if (top->lowest >= visits[top[-1].node])
                cut_off_branch(space, &visited, top->node);
            top[-1].lowest = MZ_MIN(top[-1].lowest, top->lowest);
            continue;
        }
        const uint32_t next = top->out ? mz_next_step(space->graph, top->node, &top->out).node
                                       : mz_next_step(space->reversed, top->node, &top->in).node;
        if (next == MZ_NO_NODE)
            continue;
        if (visits[next] || mz_ends_at(space, next)) {
            top->lowest = MZ_MIN(top->lowest, visits[next]);
        } else {
            visits[next] = ++visit_count;
            MZ_PUSH(arena, visited, next);
            MZ_PUSH(arena, path, frame_for(space, next, visit_count));
        }
    }
}

static void mark_exits(mz_path_space *space) {
    const mz_graph *graph = space->graph;
    mz_cell_list exits = {0};
    mz_cell_list on_page = {0};
    for (uint32_t page = 0; page < graph->page_count; page++) {
        mz_goal_cells_in(space->query, space->goals, mz_page_rect(graph, page), &on_page);
        for (size_t i = 0; i < on_page.count; i++) {
            space->kinds[mz_node_in(page, on_page.items[i])] = MZ_IS_EXIT;
            MZ_PUSH(graph->arena, exits, on_page.items[i]);
        }
    }
    space->exits = (mazed_cells){exits.items, exits.count};
}

void mz_confine_paths(mz_path_space *space, mz_graph *graph) {
    const mazed_journey *journey = &space->query->journey;
    space->graph = graph;
    space->reversed = mz_graph_seal(graph);
    space->kinds = MZ_ZEROED(graph->arena, uint8_t, mz_node_count(graph));
    space->entry = mz_node_at(graph, journey->entry);
    /* A door of several cells would otherwise give each path many endings. */
    space->exits_end = journey->exits.border || space->goals->cells.count == 1 ||
                       (journey->exits.doors && !graph->moves->board.thin_walls.shut);
    mark_exits(space);

    const mz_mark mark = mz_arena_mark(graph->arena);
    prune_dead_ends(space);
    mz_arena_release(graph->arena, mark);
}

const double *mz_ticks_to_exits(const mz_path_space *space) {
    const mz_dijkstra_plan plan = {
        .graph = space->reversed, .sources = space->exits, .enough_ticks = INFINITY};
    return MZ_BEST(mz_dijkstra, &plan).ticks;
}

bool mz_deliver_simple_path(const mz_path_space *space, mz_route route, uint32_t steps,
                            uint32_t exit, double ticks) {
    const mazed_cell end = mz_cell_of(space->graph, exit);
    const double cost = mazed_round_cost(ticks / MZ_STRAIGHT);
    if (cost > space->query->journey.max_cost)
        return true;
    if (!(space->kinds[exit] & MZ_IS_REACHED) && !space->goals->border) {
        const size_t listed = mz_next_within(space->goals->cells, mz_rect_at(end), 0);
        space->kinds[exit] |= MZ_IS_REACHED;
        space->reached[space->goals->owners[listed]] = true;
    }
    return mz_deliver(space->query, &(mazed_path){.exit = end,
                                                  .end = end,
                                                  .steps = steps,
                                                  .cost = cost,
                                                  .legs = route.items,
                                                  .leg_count = route.count});
}

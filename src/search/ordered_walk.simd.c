#include "search/ordered_walk.h"

typedef enum { GO_ON, GO_BACK, FINISHED } verdict;

typedef struct {
    uint32_t node;
    int32_t parent; /* its place in the visit order */
} pending;

typedef MZ_LIST(pending) pending_list;

typedef struct {
    mazed_workspace *workspace;
    mz_walk_plan plan;
    mz_graph *graph;
    mz_tree *tree;
    mz_walk_log log;
    mz_milestones milestones;
    MZ_LIST(mz_step) links; /* from the node at hand */
    uint32_t *links_tried;  /* by a cell's first arc: how far backtracking has got */

    /* What every step reads, kept at hand. */
    uint8_t *marks;
    const uint16_t *ways;
    uint8_t order[8];  /* the directions, as tried */
    uint32_t inner[8]; /* the graph's, in that order */
    uint32_t back[8];  /* by the direction that an inner node was entered in */
    uint32_t outer[8]; /* the same for the node at hand, if it is no inner one */
} walker;

static void catch_up_with_graph(walker *walk) {
    mz_tree_catch_up(walk->tree);
    walk->marks = walk->tree->marks;
    walk->ways = walk->graph->ways;
}

static verdict meet_goal(walker *walk, uint32_t node) {
    mz_task *task = walk->plan.task;
    const mazed_journey *journey = &task->query->journey;
    const size_t found = task->found;
    mz_arrival arrival = {.end = mz_cell_of(walk->graph, node),
                          .state = node,
                          .visits = (uint32_t)walk->log.visits,
                          .cost = -1};
    if (journey->has_max_cost) {
        const mz_milestone way =
            mz_measure_way(walk->workspace, walk->tree, &walk->milestones, node);
        arrival.cost = mazed_round_cost(way.ticks / MZ_STRAIGHT);
    }
    mz_arrive(task, arrival);
    /* Goals that are met too dearly get no path, so as many more are wanted. */
    if (arrival.cost > journey->max_cost)
        task->wanted += MZ_MIN(task->found - found, SIZE_MAX - task->wanted);
    if (walk->plan.exhaustive ? task->found >= task->wanted : mz_task_is_done(task))
        return FINISHED;
    return task->goals.border ? GO_BACK : GO_ON;
}

MZ_SPECIALIZED verdict visit(walker *walk, uint32_t node, int32_t parent) {
    mz_arena *arena = &walk->workspace->arena;
    mz_walk_log *log = &walk->log;
    if (log->visits++ < walk->plan.max_trace) {
        MZ_PUSH(arena, log->cells, mz_cell_of(walk->graph, node));
        MZ_PUSH(arena, log->parents, parent);
    } else if (walk->plan.traced_goals) {
        mz_require(walk->plan.task->found >= walk->plan.traced_goals, MAZED_TOO_LARGE);
    }
    mz_spend(walk->workspace, 2);
    if (MZ_UNLIKELY(walk->marks[node] & MZ_GOAL))
        return meet_goal(walk, node);
    return log->visits == walk->plan.most_visits ? FINISHED : GO_ON;
}

/* A node's offsets in the order tried, until the next call. */
MZ_SPECIALIZED const uint32_t *ordered_offsets(walker *walk, uint32_t node, int directions) {
    if (!MZ_UNLIKELY(walk->ways[node] >> MZ_CLASS_SHIFT))
        return walk->inner;
    if (MZ_UNLIKELY(!mz_is_resolved(walk->graph, node))) {
        mz_resolve(walk->graph, node);
        catch_up_with_graph(walk);
    }
    const uint32_t *offsets = mz_offsets_of(walk->graph, node);
    for (int i = 0; i < directions; i++)
        walk->outer[i] = offsets[walk->order[i]];
    return walk->outer;
}

/* Bit i says that the i-th direction to try leads to a node not seen yet. */
MZ_SPECIALIZED unsigned free_choices(const walker *walk, uint32_t node, const uint32_t *offsets,
                                     int directions) {
    const unsigned ways = walk->ways[node];
    const uint8_t *marks = walk->marks;
    unsigned choices = 0;
#pragma GCC unroll 8
    for (int i = 0; i < directions; i++) {
        const unsigned seen = marks[node + offsets[i]] / MZ_SEEN;
        choices |= (ways >> walk->order[i] & ~seen & 1) << i;
    }
    return choices;
}

static inline uint32_t enter(walker *walk, uint32_t from, const uint32_t *offsets, int choice) {
    const uint32_t node = from + offsets[choice];
    walk->marks[node] |= MZ_SEEN | walk->order[choice];
    return node;
}

static inline bool enter_by_link(walker *walk, mz_step step) {
    if (walk->marks[step.node] & MZ_SEEN)
        return false;
    walk->marks[step.node] |= MZ_SEEN | MZ_CAME_BY_LINK;
    mz_note_link(walk->tree, step.node, step.move);
    return true;
}

static uint32_t go_deeper_by_link(walker *walk, uint32_t from) {
    const mz_arcs arcs = walk->graph->moves->arcs[walk->graph->reversed];
    if (!walk->links_tried)
        walk->links_tried = MZ_ZEROED(walk->graph->arena, uint32_t, arcs.count);
    uint32_t *untried = &walk->links_tried[mz_first_arc(arcs, mz_cell_of(walk->graph, from))];
    *untried |= MZ_LINKED;
    for (;;) {
        const mz_step step = mz_next_link(walk->graph, from, untried);
        catch_up_with_graph(walk);
        if (step.node == MZ_NO_NODE || enter_by_link(walk, step))
            return step.node;
    }
}

static void list_links(walker *walk, uint32_t from) {
    uint32_t untried = MZ_LINKED;
    walk->links.count = 0;
    for (mz_step step; (step = mz_next_link(walk->graph, from, &untried)).node != MZ_NO_NODE;)
        MZ_PUSH(&walk->workspace->arena, walk->links, step);
    catch_up_with_graph(walk);
}

/* Returns MZ_NO_NODE where every way on has been seen. */
MZ_SPECIALIZED uint32_t go_deeper(walker *walk, uint32_t node, int directions) {
    const uint32_t *offsets = ordered_offsets(walk, node, directions);
    const unsigned choices = free_choices(walk, node, offsets, directions);
    if (choices)
        return enter(walk, node, offsets, mz_lowest_bit(choices));
    return MZ_UNLIKELY(walk->ways[node] & MZ_LINKED) ? go_deeper_by_link(walk, node) : MZ_NO_NODE;
}

/* The way back is in the marks, so backtracking needs no stack. */
MZ_SPECIALIZED void backtrack(walker *walk, uint32_t start, int directions) {
    const mz_walk_log *log = &walk->log;
    uint32_t node = start;
    int32_t place = 0;
    for (verdict next = visit(walk, start, -1); next != FINISHED;) {
        const uint32_t deeper = next == GO_ON ? go_deeper(walk, node, directions) : MZ_NO_NODE;
        if (deeper != MZ_NO_NODE) {
            next = visit(walk, node = deeper, place);
            place = (int32_t)log->visits - 1;
        } else if (node == start) {
            next = FINISHED;
        } else {
            const uint8_t mark = walk->marks[node];
            if (MZ_UNLIKELY((mark & MZ_CAME_BY_LINK) | walk->ways[node] >> MZ_CLASS_SHIFT))
                node = mz_state_before(walk->tree, node);
            else
                node += walk->back[mark & MZ_CAME_BY];
            place = log->visits <= walk->plan.max_trace ? log->parents.items[place] : 0;
            next = GO_ON;
            mz_spend(walk->workspace, 2);
        }
    }
}

/* Links come after the directions, so on a stack they go first and from the last one on. */
static void push_links(walker *walk, uint32_t from, pending_list *list, bool reversed) {
    list_links(walk, from);
    for (size_t i = 0; i < walk->links.count; i++) {
        const mz_step step = walk->links.items[reversed ? walk->links.count - 1 - i : i];
        if (enter_by_link(walk, step))
            MZ_PUSH(&walk->workspace->arena, *list,
                    (pending){step.node, (int32_t)walk->log.visits - 1});
    }
}

MZ_SPECIALIZED verdict expand(walker *walk, pending from, pending_list *list, bool reversed,
                              int directions) {
    const verdict next = visit(walk, from.node, from.parent);
    if (next != GO_ON)
        return next;
    const bool linked = walk->ways[from.node] & MZ_LINKED;
    if (MZ_UNLIKELY(linked && reversed))
        push_links(walk, from.node, list, true);
    MZ_RESERVE(&walk->workspace->arena, *list, 8);
    const uint32_t *offsets = ordered_offsets(walk, from.node, directions);
    for (unsigned choices = free_choices(walk, from.node, offsets, directions); choices;) {
        const int choice = reversed ? mz_highest_bit(choices) : mz_lowest_bit(choices);
        choices ^= 1U << choice;
        list->items[list->count++] =
            (pending){enter(walk, from.node, offsets, choice), (int32_t)walk->log.visits - 1};
    }
    if (MZ_UNLIKELY(linked && !reversed))
        push_links(walk, from.node, list, false);
    return GO_ON;
}

MZ_SPECIALIZED void use_stack(walker *walk, pending_list stack, int directions) {
    while (stack.count &&
           expand(walk, stack.items[--stack.count], &stack, true, directions) != FINISHED)
        continue;
}

MZ_SPECIALIZED void use_waves(walker *walk, pending_list wave, int directions) {
    pending_list following = {0};
    while (wave.count) {
        MZ_PUSH(&walk->workspace->arena, walk->log.waves, (uint32_t)wave.count);
        for (size_t i = 0; i < wave.count; i++)
            if (expand(walk, wave.items[i], &following, false, directions) == FINISHED)
                return;
        const pending_list spent = wave;
        wave = following;
        following = spent;
        following.count = 0;
    }
}

MZ_SPECIALIZED void walk_from(walker *walk, pending_list starts, int directions) {
    for (int i = 0, used = 0; i < 8; i++) {
        const uint8_t direction = walk->plan.directions.order[i];
        walk->back[i] = walk->graph->inner[mz_opposite(i)];
        if (direction < directions) {
            walk->order[used] = direction;
            walk->inner[used++] = walk->graph->inner[direction];
        }
    }
    if (walk->plan.order == MAZED_DFS)
        backtrack(walk, starts.items[0].node, directions);
    else if (walk->plan.order == MAZED_DFS_STACK)
        use_stack(walk, starts, directions);
    else
        use_waves(walk, starts, directions);
}

mz_walk_log MZ_KERNEL(mz_walk)(const mz_walk_plan *plan) {
    mz_graph *graph = plan->graph;
    assert(graph->starts.count > 0);
    walker walk = {.workspace = graph->obstacles->workspace,
                   .plan = *plan,
                   .graph = graph,
                   .tree = mz_tree_new(graph, 0)};
    walk.log.tree = walk.tree;
    if (plan->task)
        mz_tree_mark_goals(walk.tree, plan->task->query, &plan->task->goals);
    pending_list starts = {0};
    for (size_t i = 0; i < graph->starts.count; i++) {
        const uint32_t node = mz_open_node(graph, graph->starts.items[i]);
        catch_up_with_graph(&walk);
        walk.tree->marks[node] |= MZ_SEEN | MZ_SOURCE;
        MZ_PUSH(graph->arena, starts, (pending){node, -1});
    }
    if (mz_direction_count(graph->moves) == 4)
        walk_from(&walk, starts, 4);
    else
        walk_from(&walk, starts, 8);
    return walk.log;
}

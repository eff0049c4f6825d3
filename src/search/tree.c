#include "search/tree.h"

enum { MILESTONE_BITS = 7 }; /* one state in 128: short walks back, and a table that stays small */

mz_tree *mz_tree_new(const mz_graph *graph, int heading_bits) {
    mz_tree *tree = MZ_NEW(graph->arena, mz_tree, 1);
    const size_t arcs = graph->moves->arcs[MZ_INWARD].count;
    *tree = (mz_tree){.graph = graph,
                      .heading_bits = heading_bits,
                      .links = MZ_NEW(graph->arena, uint16_t, arcs << heading_bits)};
    return tree;
}

void mz_tree_catch_up(mz_tree *tree) {
    const mz_graph *graph = tree->graph;
    const size_t headings = (size_t)1 << tree->heading_bits;
    if (tree->capacity != graph->capacity) {
        mz_require(graph->capacity * headings * MZ_PAGE_NODES < UINT32_MAX, MAZED_NO_MEMORY);
        tree->marks = mz_graph_moved(graph, tree->marks, tree->pages, headings);
        tree->capacity = graph->capacity;
    }
    for (; tree->pages < graph->page_count; tree->pages++) {
        memset(tree->marks + tree->pages * headings * MZ_PAGE_NODES, 0, headings * MZ_PAGE_NODES);
        if (tree->goals)
            mz_goal_cells_in(tree->query, tree->goals, mz_page_rect(graph, tree->pages),
                             &tree->goal_cells);
        for (size_t i = 0; i < tree->goal_cells.count; i++) {
            const uint32_t node = mz_node_in(tree->pages, tree->goal_cells.items[i]);
            memset(tree->marks + node * headings, MZ_GOAL, headings);
        }
    }
}

static uint16_t *link_into(const mz_tree *tree, uint32_t state) {
    const mz_arcs inward = tree->graph->moves->arcs[!tree->graph->reversed];
    const mazed_cell cell = mz_cell_of(tree->graph, state >> tree->heading_bits);
    const size_t arc = mz_first_arc(inward, cell);
    assert(arc < inward.count && mz_same_cell(inward.items[arc].at, cell));
    return &tree->links[arc << tree->heading_bits | (state & ((1U << tree->heading_bits) - 1))];
}

void mz_note_link(mz_tree *tree, uint32_t state, int move) {
    *link_into(tree, state) = (uint16_t)move;
}

/* Goes to the state before, and returns the move that led from there. */
MZ_SPECIALIZED int step_back(const mz_tree *tree, uint32_t *state) {
    const mz_graph *graph = tree->graph;
    const uint32_t headings = (1U << tree->heading_bits) - 1;
    const uint32_t mark = tree->marks[*state];
    uint32_t node = *state >> tree->heading_bits;
    assert(!graph->reversed && !(mark & MZ_SOURCE));
    int move = (int)(headings ? *state & headings : mark & MZ_CAME_BY);
    if (MZ_UNLIKELY(mark & MZ_CAME_BY_LINK))
        move = *link_into(tree, *state);
    if (!mz_is_link(move) && mz_is_resolved(graph, node))
        node += mz_likely_offsets(graph, node)[mz_opposite(move)];
    else
        node =
            mz_node_at(graph, mz_follow(graph->moves, mz_cell_of(graph, node), mz_undoing(move)));
    *state = node << tree->heading_bits | (mark & headings);
    return move;
}

uint32_t mz_state_before(const mz_tree *tree, uint32_t state) {
    step_back(tree, &state);
    return state;
}

void mz_retrace(const mz_tree *tree, uint32_t state, mz_arena *arena, mz_route *route) {
    mz_route legs = *route;
    while (!(tree->marks[state] & MZ_SOURCE))
        mz_route_add(arena, &legs, step_back(tree, &state), 1);
    *route = legs;
}

/* No two states share a hash, as the factor is odd; the fold brings its best bits down. */
static inline uint32_t hash_of(uint32_t state) {
    const uint32_t product = (state + 1) * 0x9E3779B1;
    return product ^ product >> 16;
}

static bool always(const void *context, uint32_t item) {
    (void)context, (void)item;
    return true;
}

static mz_slot *slot_of(const mz_milestones *milestones, uint32_t state) {
    return mz_find_slot(milestones->by_state, hash_of(state), always, NULL);
}

static void make_room(mz_arena *arena, mz_milestones *milestones) {
    const size_t size = mz_slots_for(milestones->by_state, milestones->known.count);
    if (size != milestones->by_state.size)
        milestones->by_state =
            mz_rehashed(milestones->by_state, MZ_NEW(arena, mz_slot, size), size);
}

mz_milestone mz_measure_way(mazed_workspace *workspace, const mz_tree *tree,
                            mz_milestones *milestones, uint32_t state) {
    const size_t first_new = milestones->known.count;
    make_room(&workspace->arena, milestones);
    /* Each milestone passed first holds the stretch that lies between it and the one before. */
    mz_milestone stretch = {.state = state};
    mz_milestone total = {0};
    while (!(tree->marks[state] & MZ_SOURCE)) {
        const uint32_t node = state >> tree->heading_bits;
        stretch.ticks += mz_ticks_of(tree->graph, (mz_step){node, step_back(tree, &state)});
        stretch.steps++;
        if (hash_of(state) >> (32 - MILESTONE_BITS) != 0)
            continue;
        const uint32_t known = slot_of(milestones, state)->item;
        if (known != MZ_NO_ITEM) {
            total = milestones->known.items[known];
            break;
        }
        MZ_PUSH(&workspace->arena, milestones->known, stretch);
        mz_spend(workspace, stretch.steps);
        stretch = (mz_milestone){.state = state};
    }
    MZ_PUSH(&workspace->arena, milestones->known, stretch);
    make_room(&workspace->arena, milestones);
    for (size_t i = milestones->known.count; i-- > first_new;) {
        mz_milestone *passed = &milestones->known.items[i];
        total = *passed =
            (mz_milestone){passed->state, total.steps + passed->steps, total.ticks + passed->ticks};
        *slot_of(milestones, total.state) = (mz_slot){hash_of(total.state), (uint32_t)i};
    }
    return total;
}

#include "search/tree.h"

#include "grid/cost.h"

enum { FIRST_SLOTS = 256, MILESTONE_BITS = 7 }; /* one node in 128 is a milestone */

typedef struct {
    uint32_t node;
    mazed_cell cell;
} position;

static position position_of(const mz_tree *tree, uint32_t node) {
    return (position){node, mz_cell_in(tree->rect, node >> tree->heading_bits)};
}

/* Returns the direction of the step that is undone. */
static inline int step_back(const mz_tree *tree, position *at) {
    const uint32_t headings = (1U << tree->heading_bits) - 1;
    const uint32_t came_by = tree->marks[at->node] & MZ_CAME_BY;
    const int direction = (int)(headings ? at->node & headings : came_by);
    at->cell = mazed_advance(at->cell, direction, -1);
    at->node = mz_index_in(tree->rect, at->cell) << tree->heading_bits | (came_by & headings);
    return direction;
}

static void retrace(const void *context, const mz_hit *hit, mz_arena *arena, mz_route *route) {
    const mz_tree tree = *(const mz_tree *)context;
    for (position at = position_of(&tree, hit->node); !mz_same_cell(at.cell, tree.entry);)
        mz_route_add(arena, route, step_back(&tree, &at), 1);
}

mz_findings mz_findings_in(mz_arena *arena, mz_tree tree) {
    const mz_tree *copy = mz_alloc_copy(arena, &tree, 1, sizeof tree);
    return (mz_findings){.retrace = retrace, .context = copy, .tree = copy};
}

static inline uint64_t scatter(uint32_t node) {
    return (node + UINT64_C(1)) * 0x9E3779B97F4A7C15;
}

static mz_milestone *slot_of(const mz_milestones *known, uint32_t node) {
    size_t at = scatter(node) >> 24 & (known->size - 1);
    while (known->slots[at].node && known->slots[at].node != node + 1)
        at = (at + 1) & (known->size - 1);
    return &known->slots[at];
}

static void make_room(mz_arena *arena, mz_milestones *known, size_t extra) {
    const mz_milestones old = *known;
    known->size = MZ_MAX(known->size, FIRST_SLOTS);
    while (2 * (known->count + extra) > known->size)
        known->size *= 2;
    if (known->size == old.size)
        return;
    known->slots = MZ_ZEROED(arena, mz_milestone, known->size);
    for (size_t i = 0; i < old.size; i++)
        if (old.slots[i].node)
            *slot_of(known, old.slots[i].node - 1) = old.slots[i];
}

mz_milestone mz_measure_way(mazed_workspace *workspace, const mazed_terrain *terrain,
                            const mz_tree *tree, mz_milestones *known, uint32_t node) {
    make_room(&workspace->arena, known, 0);
    known->passed.count = 0;
    /* Each milestone passed first holds the stretch that lies between it and the one before. */
    mz_milestone stretch = {.node = node + 1};
    mz_milestone total = {0};
    for (position at = position_of(tree, node); !mz_same_cell(at.cell, tree->entry);) {
        const double price = mz_is_uniform(terrain) ? 1 : mz_price_at(terrain, at.cell);
        stretch.ticks += price * mz_step_ticks(step_back(tree, &at));
        stretch.steps++;
        if (scatter(at.node) >> (64 - MILESTONE_BITS) != 0)
            continue;
        total = *slot_of(known, at.node);
        if (total.node)
            break;
        MZ_PUSH(&workspace->arena, known->passed, stretch);
        mz_spend(workspace, stretch.steps);
        stretch = (mz_milestone){.node = at.node + 1};
    }
    MZ_PUSH(&workspace->arena, known->passed, stretch);
    make_room(&workspace->arena, known, known->passed.count);
    known->count += known->passed.count;
    for (size_t i = known->passed.count; i-- > 0;) {
        stretch = known->passed.items[i];
        total =
            (mz_milestone){stretch.node, total.steps + stretch.steps, total.ticks + stretch.ticks};
        *slot_of(known, total.node - 1) = total;
    }
    total.ticks *= mz_is_uniform(terrain) ? terrain->min_price : 1;
    return total;
}

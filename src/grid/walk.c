#include "grid/walk.h"

enum { ENTERED_BY = 7, MARKED = 8, EXIT = 16, RIM = 32 };

typedef enum { GO_ON, GO_BACK, FINISHED, ESCAPED } verdict;

typedef struct {
    uint32_t cell;
    int32_t parent; /* its place in the visit order */
} pending;

typedef MZ_LIST(pending) pending_list;

typedef struct {
    mazed_workspace *workspace;
    mz_walk_plan plan;
    mz_walk_log *log;
    uint8_t *marks;
    int32_t offsets[8]; /* by direction */
    uint8_t order[8];   /* the directions in use, as tried */
    int32_t ordered[8]; /* their offsets */
} walker;

static inline verdict visit(walker *walk, uint32_t cell, int32_t parent) {
    mz_arena *arena = &walk->workspace->arena;
    mz_walk_log *log = walk->log;
    if (log->visits++ < walk->plan.max_trace) {
        MZ_PUSH(arena, log->cells, mz_cell_in(walk->plan.rect, cell));
        MZ_PUSH(arena, log->parents, parent);
    } else {
        mz_require(log->exits.count >= walk->plan.traced_exits, MAZED_TOO_LARGE);
    }
    mz_spend(walk->workspace, 2);
    if (!MZ_UNLIKELY(walk->marks[cell] & (EXIT | RIM)))
        return GO_ON;
    if (walk->marks[cell] & RIM)
        return ESCAPED;
    MZ_PUSH(arena, log->exits,
            (mz_walk_exit){mz_cell_in(walk->plan.rect, cell), (uint32_t)log->visits});
    if (log->exits.count == walk->plan.stop_after)
        return FINISHED;
    return walk->plan.exits_absorb ? GO_BACK : GO_ON;
}

/* Bit i says that the i-th direction to try leads to an unmarked cell. */
MZ_SPECIALIZED unsigned free_choices(const walker *walk, uint32_t cell, int neighbors) {
    const unsigned moves = walk->plan.moves[cell];
    const uint8_t *here = walk->marks + cell;
    unsigned choices = 0;
#pragma GCC unroll 8
    for (int i = 0; i < neighbors; i++)
        choices |= (moves >> walk->order[i] & ~(here[walk->ordered[i]] / MARKED) & 1U) << i;
    return choices;
}

static inline uint32_t enter(walker *walk, uint32_t from, int choice) {
    const uint32_t cell = from + (uint32_t)walk->ordered[choice];
    walk->marks[cell] |= MARKED | walk->order[choice];
    return cell;
}

/* The way back is in the marks, so backtracking needs no stack. */
MZ_SPECIALIZED verdict backtrack(walker *walk, uint32_t entry, int neighbors) {
    const mz_walk_log *log = walk->log;
    uint32_t cell = entry;
    int32_t place = 0;
    verdict next = visit(walk, entry, -1);
    while (next <= GO_BACK) {
        const unsigned choices = next == GO_ON ? free_choices(walk, cell, neighbors) : 0;
        if (choices) {
            cell = enter(walk, cell, mz_lowest_bit(choices));
            next = visit(walk, cell, place);
            place = (int32_t)log->visits - 1;
        } else if (cell == entry) {
            next = FINISHED;
        } else {
            cell -= (uint32_t)walk->offsets[walk->marks[cell] & ENTERED_BY];
            place = log->visits <= walk->plan.max_trace ? log->parents.items[place] : 0;
            next = GO_ON;
            mz_spend(walk->workspace, 2);
        }
    }
    return next;
}

MZ_SPECIALIZED verdict expand(walker *walk, pending from, pending_list *list, bool reversed,
                              int neighbors) {
    const verdict next = visit(walk, from.cell, from.parent);
    if (next != GO_ON)
        return next;
    MZ_RESERVE(&walk->workspace->arena, *list, 8);
    for (unsigned choices = free_choices(walk, from.cell, neighbors); choices;) {
        const int choice = reversed ? mz_highest_bit(choices) : mz_lowest_bit(choices);
        choices ^= 1U << choice;
        list->items[list->count++] =
            (pending){enter(walk, from.cell, choice), (int32_t)walk->log->visits - 1};
    }
    return GO_ON;
}

MZ_SPECIALIZED verdict use_stack(walker *walk, uint32_t entry, int neighbors) {
    pending_list stack = {0};
    MZ_PUSH(&walk->workspace->arena, stack, (pending){entry, -1});
    while (stack.count) {
        const verdict next = expand(walk, stack.items[--stack.count], &stack, true, neighbors);
        if (next > GO_BACK)
            return next;
    }
    return FINISHED;
}

MZ_SPECIALIZED verdict use_waves(walker *walk, uint32_t entry, int neighbors) {
    mz_arena *arena = &walk->workspace->arena;
    pending_list wave = {0};
    pending_list following = {0};
    MZ_PUSH(arena, wave, (pending){entry, -1});
    while (wave.count) {
        MZ_PUSH(arena, walk->log->waves, (uint32_t)wave.count);
        for (size_t i = 0; i < wave.count; i++) {
            const verdict next = expand(walk, wave.items[i], &following, false, neighbors);
            if (next > GO_BACK)
                return next;
        }
        const pending_list spent = wave;
        wave = following;
        following = spent;
        following.count = 0;
    }
    return FINISHED;
}

MZ_SPECIALIZED verdict walk_from(walker *walk, uint32_t entry, int neighbors) {
    switch (walk->plan.order) {
    case MAZED_DFS:
        return backtrack(walk, entry, neighbors);
    case MAZED_DFS_STACK:
        return use_stack(walk, entry, neighbors);
    default:
        return use_waves(walk, entry, neighbors);
    }
}

bool mz_walk(mazed_workspace *workspace, const mz_walk_plan *plan, mz_walk_log *log) {
    const mazed_rect rect = plan->rect;
    const size_t margin = (size_t)rect.cols + 1;
    walker walk = {.workspace = workspace, .plan = *plan, .log = log};
    walk.marks = MZ_ZEROED(&workspace->arena, uint8_t, mz_area(rect) + 2 * margin) + margin;
    *log = (mz_walk_log){.marks = walk.marks};

    mz_step_offsets(rect, walk.offsets);
    for (int i = 0, used = 0; i < 8; i++) {
        const uint8_t direction = plan->directions.order[i];
        if (direction < plan->neighbors) {
            walk.order[used] = direction;
            walk.ordered[used++] = walk.offsets[direction];
        }
    }
    for (size_t i = 0; i < plan->exits.count; i++)
        walk.marks[mz_index_in(rect, plan->exits.items[i])] |= EXIT;
    for (size_t i = 0; i < plan->rim.count; i++)
        walk.marks[mz_index_in(rect, plan->rim.items[i])] |= RIM;

    const uint32_t entry = mz_index_in(rect, plan->entry);
    walk.marks[entry] |= MARKED;
    const verdict end =
        plan->neighbors == 4 ? walk_from(&walk, entry, 4) : walk_from(&walk, entry, 8);
    return end == FINISHED;
}

/*
 * Tarjan's search for cut cells, with every exit tied to a point above the entry. A branch that
 * has no way back to above the cell it hangs from holds no exit and has a single door: it goes.
 */
#include "search/network.h"

#include "grid/cost.h"
#include "grid/walk.h"

typedef struct {
    uint32_t cell;
    uint32_t lowest; /* the earliest visit that its branch touches; 0 for an exit */
    uint32_t untried;
} frame;

typedef MZ_LIST(uint32_t) cell_stack;

static void cut_off_branch(mz_network *network, cell_stack *visited, uint32_t root) {
    for (uint32_t cell = UINT32_MAX; cell != root;) {
        cell = visited->items[--visited->count];
        for (unsigned moves = network->moves[cell]; moves; moves &= moves - 1) {
            const int direction = mz_lowest_bit(moves);
            network->moves[mz_network_step(network, cell, direction)] &=
                (uint8_t) ~(1U << mz_opposite(direction));
        }
    }
}

static bool prune_dead_ends(mz_network *network) {
    mz_arena *arena = network->board->arena;
    uint32_t *visits = MZ_ZEROED(arena, uint32_t, mz_area(network->board->rect));
    uint32_t visit_count = visits[network->entry] = 1;
    MZ_LIST(frame) path = {0};
    cell_stack visited = {0};
    MZ_PUSH(arena, path, (frame){network->entry, 1, mz_network_onward(network, network->entry)});
    network->kinds[network->entry] |= MZ_IS_REACHED;
    for (;;) {
        frame *top = &path.items[path.count - 1];
        mz_spend(network->board->workspace, 2);
        if (!top->untried) {
            if (--path.count == 0)
                return true;
            if (top->lowest >= visits[top[-1].cell])
                cut_off_branch(network, &visited, top->cell);
            top[-1].lowest = MZ_MIN(top[-1].lowest, top->lowest);
            continue;
        }
        const uint32_t next = mz_network_step(network, top->cell, mz_lowest_bit(top->untried));
        top->untried &= top->untried - 1;
        const uint8_t kind = network->kinds[next] |= MZ_IS_REACHED;
        const unsigned onward = mz_network_onward(network, next);
        if (kind & MZ_IS_RIM)
            return false;
        if (visits[next] || !onward) {
            top->lowest = MZ_MIN(top->lowest, visits[next]);
        } else {
            visits[next] = ++visit_count;
            MZ_PUSH(arena, visited, next);
            MZ_PUSH(arena, path, (frame){next, kind & MZ_IS_EXIT ? 0 : visit_count, onward});
        }
    }
}

bool mz_network_build(mz_network *network, mz_trip *trip, const mz_board *board, bool heed_rim) {
    *network = (mz_network){
        .trip = trip,
        .board = board,
        .codes = mz_board_codes(board),
        .moves = mz_board_moves(board),
        .kinds = MZ_ZEROED(board->arena, uint8_t, mz_area(board->rect)),
        .entry = mz_index_in(board->rect, trip->asked.entry),
        .exits = mz_board_exits(board, trip->asked.exits, &trip->asked.entry),
    };
    network->exits_end = trip->asked.exits.border || trip->asked.exits.cells.count == 1;
    mz_step_offsets(board->rect, network->offsets);
    for (size_t i = 0; i < network->exits.count; i++)
        network->kinds[mz_index_in(board->rect, network->exits.items[i])] |= MZ_IS_EXIT;
    for (size_t i = 0; heed_rim && i < board->rim.count; i++)
        network->kinds[mz_index_in(board->rect, board->rim.items[i])] |= MZ_IS_RIM;

    const mz_mark mark = mz_arena_mark(board->arena);
    const bool contained = prune_dead_ends(network);
    mz_arena_release(board->arena, mark);
    return contained;
}

bool mz_network_deliver(const mz_network *network, mz_route route, uint32_t steps, uint32_t exit,
                        double ticks) {
    const mazed_cell end = mz_cell_in(network->board->rect, exit);
    return mz_trip_deliver(network->trip,
                           &(mazed_path){.exit = end,
                                         .end = end,
                                         .steps = steps,
                                         .cost = mazed_round_cost(ticks / MZ_STRAIGHT),
                                         .legs = route.items,
                                         .leg_count = route.count});
}

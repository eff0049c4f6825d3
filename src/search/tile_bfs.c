/*
 * Breadth-first search over bit tiles, for equal prices and straight steps. The front moves one
 * step a round, and two bits a cell say how it was entered.
 *
 * With one exit it becomes A*. A step toward the exit keeps the estimate and any other adds two,
 * so each round first follows steps toward the exit as far as they go, and open ground is crossed
 * in one round.
 */
#include "search/engines.h"

#include "grid/tiles.h"
#include "search/view.h"

#include <stdlib.h>
#include <string.h>

enum { STINT = 2048 }; /* tiles taken between looks at the queue's room */

typedef struct {
    uint64_t free;       /* open and not reached */
    uint64_t entered[2]; /* the two bits of the direction */
    uint64_t fresh[2];   /* reached and not gone on from, by the parity of the round */
} tile;

typedef struct {
    mazed_rect rect;
    mz_tiling tiling;
    tile *tiles;
    const uint64_t (*gates)[4]; /* by tile and direction; NULL when all are open */
    mazed_cell entry;
} tree;

typedef struct {
    uint64_t exits, rim;
} stops;

typedef struct {
    mazed_workspace *workspace;
    mz_arena *arena;
    mz_task *task;
    tree tree;
    uint8_t *has_stops; /* by tile */
    stops *stops;       /* meaningful where it has */
    uint32_t last_round;
    bool escaped;
} front;

/* Tiles with fresh cells, each as its number times two, plus the parity. */
typedef MZ_LIST(uint32_t) waiting_list;

static uint32_t tile_of(const tree *search, mazed_cell cell) {
    return mz_tile_at(search->tiling, cell.row - search->rect.top, cell.col - search->rect.left);
}

static uint64_t bit_of(const tree *search, mazed_cell cell) {
    return UINT64_C(1) << mz_tile_bit(cell.row - search->rect.top, cell.col - search->rect.left);
}

/* Walks back while cells were entered in a direction, short of `start`. Returns the steps. */
MZ_SPECIALIZED int walk_back(const tree *search, const tile **here, uint64_t *cell, int direction,
                             const tile *start, uint64_t start_cell) {
    const int back = mz_opposite(direction);
    for (int steps = 1;; steps++) {
        const uint64_t crossed = mz_tile_cross(*cell, back);
        *here += crossed ? (int32_t)mz_tile_next(search->tiling, 0, back) : 0;
        *cell = crossed | mz_tile_step(*cell, back);
        const uint64_t *entered = (*here)->entered;
        const uint64_t same =
            (direction & 1 ? entered[0] : ~entered[0]) & (direction & 2 ? entered[1] : ~entered[1]);
        if (!(*cell & same) || (*here == start && *cell == start_cell))
            return steps;
    }
}

static void retrace(const void *context, const mz_arrival *arrival, mz_arena *arena,
                    mz_route *route) {
    const tree *search = context;
    const tile *const start = &search->tiles[tile_of(search, search->entry)];
    const uint64_t start_cell = bit_of(search, search->entry);
    const tile *here = &search->tiles[tile_of(search, arrival->end)];
    mz_route legs = *route;
    for (uint64_t cell = bit_of(search, arrival->end); here != start || cell != start_cell;) {
#pragma GCC unroll 4
        for (int direction = MAZED_UP; direction <= MAZED_RIGHT; direction++) {
            if (direction == !!(here->entered[0] & cell) + 2 * !!(here->entered[1] & cell)) {
                const int steps = walk_back(search, &here, &cell, direction, start, start_cell);
                MZ_PUSH(arena, legs, (mazed_leg){(uint16_t)steps, (uint16_t)direction});
                break;
            }
        }
    }
    *route = legs;
}

static void place_stops(front *search, mazed_cells cells, bool rim) {
    for (size_t i = 0; i < cells.count; i++) {
        const uint32_t at = tile_of(&search->tree, cells.items[i]);
        if (!search->has_stops[at])
            search->stops[at] = (stops){0};
        search->has_stops[at] = true;
        *(rim ? &search->stops[at].rim : &search->stops[at].exits) |=
            bit_of(&search->tree, cells.items[i]);
    }
}

/* Notes the stops among a tile's new cells, and returns the cells to go on from. */
static uint64_t meet_stops(front *search, uint32_t at, uint64_t cells, uint32_t steps) {
    const stops here = search->stops[at];
    const mazed_rect rect = search->tree.rect;
    for (uint64_t exits = cells & here.exits; exits; exits &= exits - 1) {
        const mazed_cell local = mz_tile_cell(search->tree.tiling, at, mz_lowest_bit(exits));
        const mz_arrival arrival = {
            .end = mz_cell(rect.top + local.row, rect.left + local.col),
            .steps = steps,
            .cost = mazed_round_cost(steps * search->task->query->terrain->prices.least),
        };
        mz_arrive(search->task, arrival);
    }
    search->escaped |= (cells & here.rim) != 0;
    if (search->escaped || mz_task_is_done(search->task))
        search->last_round = steps;
    return search->task->goals.border ? cells & ~here.exits : cells;
}

/* Takes the free cells among those stepped on in each direction. */
MZ_SPECIALIZED uint64_t claim(tile *target, uint64_t up, uint64_t down, uint64_t left,
                              uint64_t right) {
    const uint64_t cells = (up | down | left | right) & target->free;
    target->free ^= cells;
    target->entered[0] |= (right | (down & ~left)) & cells;
    target->entered[1] |= (left | right) & cells;
    return cells;
}

MZ_SPECIALIZED uint64_t step_within(tile *here, const uint64_t from[4]) {
    return claim(
        here, mz_tile_step(from[MAZED_UP], MAZED_UP), mz_tile_step(from[MAZED_DOWN], MAZED_DOWN),
        mz_tile_step(from[MAZED_LEFT], MAZED_LEFT), mz_tile_step(from[MAZED_RIGHT], MAZED_RIGHT));
}

/* Returns the new end of the waiting list. */
static inline uint32_t *freshen(tile *tiles, uint32_t at, uint32_t parity, uint64_t cells,
                                uint32_t *end) {
    const uint64_t before = tiles[at].fresh[parity];
    tiles[at].fresh[parity] = before | cells;
    *end = 2 * at + parity;
    return end + ((cells != 0) & (before == 0));
}

MZ_SPECIALIZED uint32_t *step_across(tree search, uint32_t at, uint32_t parity,
                                     const uint64_t from[4], uint32_t *end) {
#pragma GCC unroll 4
    for (int direction = MAZED_UP; direction <= MAZED_RIGHT; direction++) {
        const uint32_t next = mz_tile_next(search.tiling, at, direction);
        uint64_t onto[4] = {0};
        onto[direction] = mz_tile_cross(from[direction], direction) & search.tiles[next].free;
        if (onto[direction])
            end = freshen(search.tiles, next, parity,
                          claim(&search.tiles[next], onto[0], onto[1], onto[2], onto[3]), end);
    }
    return end;
}

MZ_SPECIALIZED void pass_gates(const tree *search, uint32_t at, uint64_t from[4]) {
    for (int direction = MAZED_UP; search->gates && direction <= MAZED_RIGHT; direction++)
        from[direction] &= search->gates[at][direction];
}

MZ_SPECIALIZED uint32_t *step_everywhere(tree search, uint32_t at, uint32_t parity, uint64_t cells,
                                         uint32_t *end) {
    uint64_t from[4] = {cells, cells, cells, cells};
    pass_gates(&search, at, from);
    end = freshen(search.tiles, at, parity, step_within(&search.tiles[at], from), end);
    return step_across(search, at, parity, from, end);
}

/* One queue serves all rounds: a front may be so small that a loop for each would stall. */
MZ_SPECIALIZED void spread(front *search, waiting_list queue, bool gated) {
    tree ways = search->tree;
    ways.gates = gated ? ways.gates : NULL;
    const uint8_t *has_stops = search->has_stops;
    for (uint32_t round = 0; queue.count;) {
        const size_t stint = MZ_MAX(queue.count, MZ_MIN(STINT, 8 * ways.tiling.count));
        MZ_RESERVE(search->arena, queue, 5 * stint + 1);
        const uint32_t *next = queue.items;
        uint32_t *end = queue.items + queue.count;
        for (; next < end && next < queue.items + stint; next++) {
            const uint32_t at = *next / 2;
            const uint32_t parity = *next % 2;
            round += (round ^ parity) & 1;
            if (round > search->last_round)
                return;
            uint64_t cells = ways.tiles[at].fresh[parity];
            ways.tiles[at].fresh[parity] = 0;
            if (MZ_UNLIKELY(has_stops[at]) &&
                (cells & (search->stops[at].exits | search->stops[at].rim)))
                cells = meet_stops(search, at, cells, round);
            end = step_everywhere(ways, at, parity ^ 1, cells, end);
        }
        queue.count = (size_t)(end - next);
        memmove(queue.items, next, queue.count * sizeof *next);
        mz_spend(search->workspace, stint);
    }
}

/* The first `count` rows, or columns, of a tile; the count may be out of range. */
static inline uint64_t first_rows(int count) {
    const int half = 4 * MZ_MIN(MZ_MAX(count, 0), 8);
    return ~(~UINT64_C(0) << half << half);
}

static inline uint64_t first_cols(int count) {
    return ((UINT64_C(1) << MZ_MIN(MZ_MAX(count, 0), 8)) - 1) * MZ_TILE_LEFT_EDGE;
}

/* Follows steps toward the exit from a tile's fresh cells; returns all that it stood on there. */
static inline uint64_t press_on(const front *search, uint32_t at, waiting_list *stack) {
    const tree ways = search->tree;
    const mazed_cell exit = search->task->goals.cells.items[0];
    const mazed_cell corner = mz_tile_cell(ways.tiling, at, 0);
    const int row = exit.row - ways.rect.top - corner.row;
    const int col = exit.col - ways.rect.left - corner.col;
    uint64_t toward[4] = {~first_rows(row + 1), first_rows(row), ~first_cols(col + 1),
                          first_cols(col)};
    pass_gates(&ways, at, toward);
    tile here = ways.tiles[at];
    uint64_t cells = 0;
    for (uint64_t edge = here.fresh[0]; edge;) {
        cells |= edge;
        edge = step_within(&here, (uint64_t[]){edge & toward[0], edge & toward[1], edge & toward[2],
                                               edge & toward[3]});
    }
    here.fresh[0] = 0;
    ways.tiles[at] = here;
    MZ_RESERVE(search->arena, *stack, 5);
    const uint64_t from[4] = {cells & toward[0], cells & toward[1], cells & toward[2],
                              cells & toward[3]};
    stack->count =
        (size_t)(step_across(ways, at, 0, from, stack->items + stack->count) - stack->items);
    return cells;
}

static void spread_toward_exit(front *search, waiting_list stack) {
    typedef struct {
        uint64_t cells;
        uint32_t tile;
    } piece;
    mz_arena *arena = search->arena;
    const mazed_cell entry = search->tree.entry;
    const mazed_cell exit = search->task->goals.cells.items[0];
    MZ_LIST(piece) settled = {0};
    for (uint32_t steps = (uint32_t)(abs(exit.row - entry.row) + abs(exit.col - entry.col));
         stack.count && steps <= search->last_round; steps += 2) {
        for (settled.count = 0; stack.count;) {
            const uint32_t at = stack.items[--stack.count] / 2;
            const uint64_t cells = press_on(search, at, &stack);
            if (MZ_UNLIKELY(search->has_stops[at]))
                meet_stops(search, at, cells, steps);
            if (search->escaped || search->task->found)
                return;
            MZ_PUSH(arena, settled, (piece){cells, at});
            mz_spend(search->workspace, 8);
        }
        MZ_RESERVE(arena, stack, 5 * settled.count + 1);
        uint32_t *end = stack.items;
        for (size_t i = 0; i < settled.count; i++)
            end = step_everywhere(search->tree, settled.items[i].tile, 0, settled.items[i].cells,
                                  end);
        stack.count = (size_t)(end - stack.items);
    }
}

static const void *tiles_of_gates(mz_arena *arena, const mz_moves *moves, const mz_view *view) {
    const size_t count = mz_tiling_of(&view->open).count;
    uint64_t *records =
        memset(MZ_NEW(arena, uint64_t, 4 * count), 0xFF, 4 * count * sizeof *records);
    for (int direction = MAZED_UP; direction <= MAZED_RIGHT; direction++) {
        mz_plane gate = moves->gates[direction];
        if (gate.bits && !view->window.whole)
            gate = mz_plane_crop(arena, &gate, view->window.rect);
        if (gate.bits)
            mz_fill_tiles(records + direction, &gate, 4);
    }
    return records;
}

static mz_verdict search_view(mz_task *task, const mz_view *view) {
    const mz_query *query = task->query;
    const mazed_terrain *terrain = query->terrain;
    mz_arena *arena = query->arena;
    const mz_tiling tiling = mz_tiling_of(&view->open);
    tile *tiles = (tile *)mz_tiles_from_plane(arena, &view->open, sizeof(tile) / sizeof(uint64_t));
    const bool gated = !(task->traits & MZ_UNGATED);
    front search = {
        .workspace = query->workspace,
        .arena = arena,
        .task = task,
        .tree = {view->window.rect, tiling, tiles,
                 gated ? tiles_of_gates(arena, &terrain->moves, view) : NULL, query->journey.entry},
        .has_stops = MZ_ZEROED(arena, uint8_t, tiling.count),
        .stops = MZ_NEW(arena, stops, tiling.count),
        .last_round = mz_most_steps(query),
    };
    task->retrace = retrace;
    task->context = mz_alloc_copy(arena, &search.tree, 1, sizeof(tree));
    mz_cell_list ends = {0};
    mz_goal_cells_in(query, &task->goals, view->window.rect, &ends);
    place_stops(&search, (mazed_cells){ends.items, ends.count}, false);
    place_stops(&search, mz_window_rim(arena, &view->window, &terrain->grid), true);

    const uint32_t start = tile_of(&search.tree, search.tree.entry);
    tiles[start].fresh[0] = claim(&tiles[start], bit_of(&search.tree, search.tree.entry), 0, 0, 0);
    waiting_list waiting = {0};
    MZ_PUSH(arena, waiting, 2 * start);
    if (task->traits & MZ_ONE_END)
        spread_toward_exit(&search, waiting);
    else if (gated)
        spread(&search, waiting, true);
    else
        spread(&search, waiting, false);
    return search.escaped ? MZ_NEEDS_MORE : MZ_ANSWERED;
}

bool mz_run_tile_bfs(mz_task *task) {
    return mz_search_views(task, search_view);
}

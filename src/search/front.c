/*
 * Breadth-first search over bit tiles, for equal prices and straight steps. The front moves one
 * step a round; two more bits a cell say how it was entered, so the state is half a byte a cell.
 *
 * With one exit it becomes A*. A step toward the exit keeps the estimate and any other adds two,
 * so each round first follows steps toward the exit as far as they go, and open ground is crossed
 * in one round. In corridors that gains nothing, and the plain form is used.
 */
#include "search/engine.h"

#include "grid/tiles.h"

#include <stdlib.h>

typedef struct {
    uint64_t free;       /* open and not reached */
    uint64_t entered[2]; /* the two bits of the direction */
    uint64_t fresh;      /* reached and not yet settled; such a tile is waiting */
} tile;

typedef struct {
    uint64_t cells;
    uint32_t tile;
} piece;

typedef struct {
    mazed_rect rect;
    mz_tiling tiling;
    tile *tiles;
    mazed_cell entry;
} tree;

typedef struct {
    uint64_t exits, rim;
} stops;

typedef struct {
    const mz_board *board;
    const mz_task *task;
    mz_findings *findings;
    tree tree;
    MZ_LIST(uint32_t) waiting;
    MZ_LIST(piece) settled; /* in this round */
    uint8_t *has_stops;     /* by tile */
    stops *stops;           /* meaningful where it has */
    uint32_t round;
    bool escaped;
} front;

static uint32_t tile_of(const tree *search, mazed_cell cell) {
    return mz_tile_at(search->tiling, cell.row - search->rect.top, cell.col - search->rect.left);
}

static int bit_of(const tree *search, mazed_cell cell) {
    return mz_tile_bit(cell.row - search->rect.top, cell.col - search->rect.left);
}

static void retrace(const void *context, mazed_cell end, mz_arena *arena, mz_route *route) {
    const tree *search = context;
    while (!mz_same_cell(end, search->entry)) {
        const uint64_t *entered = search->tiles[tile_of(search, end)].entered;
        const int bit = bit_of(search, end);
        const int direction = (int)((entered[0] >> bit & 1) | (entered[1] >> bit & 1) << 1);
        mz_route_add(arena, route, direction, 1);
        end = mazed_advance(end, direction, -1);
    }
}

static void place_stops(front *search, mazed_cells cells, bool rim) {
    for (size_t i = 0; i < cells.count; i++) {
        const uint32_t at = tile_of(&search->tree, cells.items[i]);
        if (!search->has_stops[at])
            search->stops[at] = (stops){0};
        search->has_stops[at] = true;
        *(rim ? &search->stops[at].rim : &search->stops[at].exits) |=
            UINT64_C(1) << bit_of(&search->tree, cells.items[i]);
    }
}

/* Notes the stops among a tile's new cells, and returns the cells to go on from. */
static uint64_t meet_stops(front *search, uint32_t at, uint64_t cells) {
    const stops here = search->stops[at];
    const mazed_rect rect = search->tree.rect;
    search->escaped |= (cells & here.rim) != 0;
    for (uint64_t exits = cells & here.exits; exits; exits &= exits - 1) {
        const mazed_cell local = mz_tile_cell(search->tree.tiling, at, mz_lowest_bit(exits));
        const mz_hit hit = {
            .cell = mz_cell(rect.top + local.row, rect.left + local.col),
            .steps = search->round,
            .cost = mazed_round_cost(search->round * search->board->terrain->min_price),
        };
        MZ_PUSH(search->board->arena, search->findings->hits, hit);
    }
    return search->task->exits_absorb ? cells & ~here.exits : cells;
}

/* Takes the free cells among those stepped on. */
MZ_SPECIALIZED uint64_t claim(tile *target, uint64_t cells, int direction) {
    cells &= target->free;
    target->free ^= cells;
    if (direction & 1)
        target->entered[0] |= cells;
    if (direction & 2)
        target->entered[1] |= cells;
    return cells;
}

static inline void freshen(front *search, uint32_t at, uint64_t cells) {
    tile *target = &search->tree.tiles[at];
    search->waiting.items[search->waiting.count] = at;
    search->waiting.count += (cells != 0) & (target->fresh == 0);
    target->fresh |= cells;
}

MZ_SPECIALIZED void cross(front *search, uint32_t at, uint64_t cells, int direction) {
    const uint32_t next = mz_tile_next(search->tree.tiling, at, direction);
    const uint64_t crossed = mz_tile_cross(cells, direction) & search->tree.tiles[next].free;
    if (crossed)
        freshen(search, next, claim(&search->tree.tiles[next], crossed, direction));
}

/* One step in each direction, from the cells given for it. Returns those entered in this tile. */
MZ_SPECIALIZED uint64_t step_within(tile *here, const uint64_t from[4]) {
    uint64_t entered = 0;
#pragma GCC unroll 4
    for (int direction = MAZED_UP; direction <= MAZED_RIGHT; direction++)
        entered |= claim(here, mz_tile_step(from[direction], direction), direction);
    return entered;
}

MZ_SPECIALIZED void step_across(front *search, uint32_t at, const uint64_t from[4]) {
#pragma GCC unroll 4
    for (int direction = MAZED_UP; direction <= MAZED_RIGHT; direction++)
        cross(search, at, from[direction], direction);
}

static void advance(front *search) {
    MZ_RESERVE(search->board->arena, search->waiting, 5 * search->settled.count + 1);
    for (size_t i = 0; i < search->settled.count; i++) {
        const piece from = search->settled.items[i];
        const uint64_t everywhere[4] = {from.cells, from.cells, from.cells, from.cells};
        freshen(search, from.tile, step_within(&search->tree.tiles[from.tile], everywhere));
        step_across(search, from.tile, everywhere);
    }
    mz_spend(search->board->workspace, 2 * search->settled.count);
    search->settled.count = 0;
}

static void settle(front *search) {
    MZ_RESERVE(search->board->arena, search->settled, search->waiting.count);
    for (size_t i = 0; i < search->waiting.count; i++) {
        const uint32_t at = search->waiting.items[i];
        uint64_t cells = search->tree.tiles[at].fresh;
        search->tree.tiles[at].fresh = 0;
        if (MZ_UNLIKELY(search->has_stops[at]))
            cells = meet_stops(search, at, cells);
        search->settled.items[i] = (piece){cells, at};
    }
    search->settled.count = search->waiting.count;
    search->waiting.count = 0;
}

/* The first `count` rows, or columns, of a tile; the count may be out of range. */
static inline uint64_t first_rows(int count) {
    const int half = 4 * MZ_MIN(MZ_MAX(count, 0), 8);
    return ~(~UINT64_C(0) << half << half);
}

static inline uint64_t first_cols(int count) {
    return ((UINT64_C(1) << MZ_MIN(MZ_MAX(count, 0), 8)) - 1) * MZ_TILE_LEFT_EDGE;
}

static void settle_toward(front *search, mazed_cell exit) {
    mz_arena *arena = search->board->arena;
    while (search->waiting.count && !search->findings->hits.count) {
        const uint32_t at = search->waiting.items[--search->waiting.count];
        const mazed_cell corner = mz_tile_cell(search->tree.tiling, at, 0);
        const int row = exit.row - search->tree.rect.top - corner.row;
        const int col = exit.col - search->tree.rect.left - corner.col;
        const uint64_t toward[4] = {~first_rows(row + 1), first_rows(row), ~first_cols(col + 1),
                                    first_cols(col)};
        tile here = search->tree.tiles[at];
        uint64_t cells = 0;
        for (uint64_t edge = here.fresh; edge;) {
            cells |= edge;
            edge = step_within(&here, (uint64_t[]){edge & toward[0], edge & toward[1],
                                                   edge & toward[2], edge & toward[3]});
        }
        here.fresh = 0;
        search->tree.tiles[at] = here;
        if (MZ_UNLIKELY(search->has_stops[at]))
            meet_stops(search, at, cells);
        MZ_PUSH(arena, search->settled, (piece){cells, at});
        MZ_RESERVE(arena, search->waiting, 5);
        step_across(search, at,
                    (uint64_t[]){cells & toward[0], cells & toward[1], cells & toward[2],
                                 cells & toward[3]});
    }
}

bool mz_search_front(const mz_board *board, const mz_task *task, mz_findings *findings) {
    mz_arena *arena = board->arena;
    const mz_tiling tiling = mz_tiling_of(&board->open);
    tile *tiles = (tile *)mz_tiles_from_plane(arena, &board->open, sizeof(tile) / sizeof(uint64_t));
    front search = {
        .board = board,
        .task = task,
        .findings = findings,
        .tree = {board->rect, tiling, tiles, task->entry},
        .has_stops = MZ_ZEROED(arena, uint8_t, tiling.count),
        .stops = MZ_NEW(arena, stops, tiling.count),
    };
    *findings = (mz_findings){.retrace = retrace,
                              .tree = mz_alloc_copy(arena, &search.tree, 1, sizeof(tree))};
    place_stops(&search, task->exits, false);
    place_stops(&search, board->rim, true);

    const uint32_t start = tile_of(&search.tree, task->entry);
    MZ_RESERVE(arena, search.waiting, 64);
    freshen(&search, start,
            claim(&tiles[start], UINT64_C(1) << bit_of(&search.tree, task->entry), MAZED_UP));

    const bool aimed = task->aimed && !board->terrain->corridors;
    const mazed_cell exit = aimed ? task->exits.items[0] : task->entry;
    search.round = (uint32_t)(abs(exit.row - task->entry.row) + abs(exit.col - task->entry.col));
    for (; search.waiting.count; search.round += aimed ? 2 : 1) {
        if (aimed)
            settle_toward(&search, exit);
        else
            settle(&search);
        if (search.escaped || findings->hits.count >= task->wanted)
            break;
        advance(&search);
    }
    return !search.escaped;
}

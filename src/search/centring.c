/*
 * Three passes over a band of floor along the route: one finds the band, one measures how far each
 * of its cells is from its edge, and Dijkstra's search then crosses it at prices that fall with
 * that clearance. Clearance is that of a square, whose ridge runs straight through junctions.
 */
#include "search/centring.h"

#include "grid/geometry.h"
#include "search/heap.h"

#include <stdlib.h>

enum {
    MIN_WIDTH = 3,
    WIDTH_SAMPLES = 128,
    TILE_BITS = 4,
    TILE_SIDE = 1 << TILE_BITS,
    /* A cell's state is 0 outside the band; else its clearance, and how the search came to it. */
    CLEARANCE_MASK = 0xFFF,
    UNMEASURED = CLEARANCE_MASK,
    DIRECTION_SHIFT = 12,
    SETTLED = 0x8000,
};

typedef struct {
    mazed_workspace *workspace;
    const mz_plane *open;
    mz_arena *arena;
    uint16_t **tiles; /* of states, NULL where the band is not; with a rim of one tile */
    size_t tiles_across;
    mz_cell_list cells;
} band;

static inline uint16_t **tile_at(const band *strip, int row, int col) {
    return &strip->tiles[(size_t)((row + TILE_SIDE) >> TILE_BITS) * strip->tiles_across +
                         (size_t)((col + TILE_SIDE) >> TILE_BITS)];
}

static inline size_t place_in_tile(int row, int col) {
    return (size_t)((row & (TILE_SIDE - 1)) << TILE_BITS | (col & (TILE_SIDE - 1)));
}

static inline unsigned state_at(const band *strip, int row, int col) {
    const uint16_t *tile = *tile_at(strip, row, col);
    return tile ? tile[place_in_tile(row, col)] : 0;
}

static inline void set_state(const band *strip, int row, int col, unsigned state) {
    (*tile_at(strip, row, col))[place_in_tile(row, col)] = (uint16_t)state;
}

static inline void add_to_band(band *strip, int row, int col) {
    if (!mz_plane_get(strip->open, row, col) || state_at(strip, row, col))
        return;
    mz_arena *arena = strip->arena;
    uint16_t **tile = tile_at(strip, row, col);
    if (!*tile)
        *tile = MZ_ZEROED(arena, uint16_t, TILE_SIDE * TILE_SIDE);
    set_state(strip, row, col, UNMEASURED);
    MZ_PUSH(arena, strip->cells, mz_cell(row, col));
}

/* About the side of the largest square of floor that has a corner on the cell. */
static int width_at(const mz_plane *open, mazed_cell cell) {
    int widest = 1;
    for (int way = MAZED_UP_LEFT; way <= MAZED_DOWN_RIGHT; way++) {
        int side = 1;
        for (;; side++) {
            const int row = cell.row + side * mazed_row_step(way);
            const int col = cell.col + side * mazed_col_step(way);
            if (!mz_plane_get(open, row, cell.col) || !mz_plane_get(open, cell.row, col) ||
                !mz_plane_get(open, row, col))
                break;
        }
        widest = MZ_MAX(widest, side);
    }
    return widest;
}

static int compare_widths(const void *a, const void *b) {
    return MZ_COMPARE(*(const int *)a, *(const int *)b);
}

/* How many steps the band must reach from the route, or 0 if no corridor has a middle. */
static int band_depth(const mz_plane *open, mazed_cell at, const mz_route *route) {
    const size_t spacing = mz_route_steps(route) / WIDTH_SAMPLES + 1;
    int widths[WIDTH_SAMPLES];
    size_t count = 0;
    size_t ahead = 0; /* steps to the next sample */
    for (const mazed_leg *leg = route->items; leg < route->items + route->count; leg++) {
        for (; ahead < leg->steps; ahead += spacing)
            widths[count++] = width_at(open, mazed_advance(at, leg->direction, (int)ahead));
        ahead -= leg->steps;
        at = mazed_advance(at, leg->direction, leg->steps);
    }
    qsort(widths, count, sizeof *widths, compare_widths);
    if (count == 0 || widths[count - 1] < MIN_WIDTH)
        return 0;
    /* The far corner of a bend is two widths away. One hall must not set the price for all. */
    return 2 * MZ_MAX(widths[count * 9 / 10], MIN_WIDTH);
}

/* Returns the route's end. */
static mazed_cell lay_band(band *strip, mazed_cell at, const mz_route *route, int depth) {
    add_to_band(strip, at.row, at.col);
    for (const mazed_leg *leg = route->items; leg < route->items + route->count; leg++) {
        for (int step = 0; step < leg->steps; step++) {
            at = mazed_advance(at, leg->direction, 1);
            add_to_band(strip, at.row, at.col);
        }
    }
    for (size_t next = 0; depth > 0; depth--) {
        for (const size_t end = strip->cells.count; next < end; next++) {
            const mazed_cell cell = strip->cells.items[next];
            add_to_band(strip, cell.row - 1, cell.col);
            add_to_band(strip, cell.row + 1, cell.col);
            add_to_band(strip, cell.row, cell.col - 1);
            add_to_band(strip, cell.row, cell.col + 1);
            mz_spend(strip->workspace, 4);
        }
    }
    return at;
}

static inline bool is_on_edge(const band *strip, mazed_cell cell) {
    bool on_edge = false;
#pragma GCC unroll 8
    for (int way = 0; way < 8; way++)
        on_edge |= !state_at(strip, cell.row + mazed_row_step(way), cell.col + mazed_col_step(way));
    return on_edge;
}

/* Spreads inward from the edge, with the band's list of cells as the queue. */
static void measure_clearance(band *strip) {
    mazed_cell *queue = strip->cells.items;
    size_t count = 0;
    for (size_t i = 0; i < strip->cells.count; i++) {
        if (is_on_edge(strip, queue[i])) {
            set_state(strip, queue[i].row, queue[i].col, 1);
            queue[count++] = queue[i];
        }
        mz_spend(strip->workspace, 4);
    }
    for (size_t next = 0; next < count; next++) {
        const mazed_cell cell = queue[next];
        const unsigned further = MZ_MIN(state_at(strip, cell.row, cell.col) + 1, UNMEASURED - 1);
#pragma GCC unroll 8
        for (int way = 0; way < 8; way++) {
            const int row = cell.row + mazed_row_step(way);
            const int col = cell.col + mazed_col_step(way);
            if (state_at(strip, row, col) == UNMEASURED) {
                set_state(strip, row, col, further);
                queue[count++] = mz_cell(row, col);
            }
        }
        mz_spend(strip->workspace, 4);
    }
}

/*
 * A key is a whole cost times 8, plus the direction of the last step. A turn costs a quarter of a
 * step, which keeps a line straight where a corridor has two middle cells.
 */
static void cross_band(const band *strip, int neighbors, mazed_corners corners, mazed_cell start,
                       mazed_cell end) {
    enum { STRAIGHT = 12, DIAGONAL = 17, TURN = 3, SCALE = 1 << 20 };
    mz_arena *arena = strip->arena;
    mz_heap heap = {0};
    mz_heap_push(arena, &heap, 0, mz_cell_key(start));
    while (!(state_at(strip, end.row, end.col) & SETTLED)) {
        assert(heap.count > 0); /* the route itself lies in the band */
        const mz_keyed next = mz_heap_pop(&heap);
        const mazed_cell cell = mz_cell((int)(next.item >> 16), (int)(next.item & UINT16_MAX));
        const unsigned clearance = state_at(strip, cell.row, cell.col);
        if (clearance & SETTLED)
            continue;
        const int64_t key = (int64_t)next.key;
        const int heading = (int)(key & 7);
        set_state(strip, cell.row, cell.col, SETTLED | (unsigned)heading << DIRECTION_SHIFT);
        for (int way = 0; way < neighbors; way++) {
            const int down = mazed_row_step(way);
            const int right = mazed_col_step(way);
            const unsigned ahead = state_at(strip, cell.row + down, cell.col + right);
            if (!ahead || ahead & SETTLED ||
                (mz_is_diagonal(way) &&
                 !mz_can_step(strip->open, corners, cell.row, cell.col, down, right)))
                continue;
            const int64_t length =
                (mz_is_diagonal(way) ? DIAGONAL : STRAIGHT) + (way != heading && key ? TURN : 0);
            const int64_t price = (int64_t)((float)(length * SCALE) / (float)(ahead * ahead));
            mz_heap_push(arena, &heap, (double)(key - heading + 8 * price + way),
                         mz_cell_key(mazed_advance(cell, way, 1)));
        }
        mz_spend(strip->workspace, 16);
    }
}

typedef struct {
    band strip;
    int depth, neighbors;
    mazed_corners corners;
    mazed_cell start;
    mz_route *route;
} centring;

static void centre(void *context) {
    centring *job = context;
    band *strip = &job->strip;
    strip->tiles_across = (size_t)strip->open->cols / TILE_SIDE + 2;
    strip->tiles = MZ_ZEROED(strip->arena, uint16_t *,
                             ((size_t)strip->open->rows / TILE_SIDE + 2) * strip->tiles_across);
    const mazed_cell end = lay_band(strip, job->start, job->route, job->depth);
    measure_clearance(strip);
    cross_band(strip, job->neighbors, job->corners, job->start, end);

    job->route->count = 0;
    for (mazed_cell at = end; !mz_same_cell(at, job->start);) {
        const int heading = (int)(state_at(strip, at.row, at.col) >> DIRECTION_SHIFT & 7);
        mz_route_add(&strip->workspace->arena, job->route, heading, 1);
        at = mazed_advance(at, mz_opposite(heading), 1);
    }
    mz_route_reverse(job->route);
}

void mz_centre_route(mazed_workspace *workspace, const mz_plane *open, int neighbors,
                     mazed_corners corners, mazed_cell start, mz_route *route) {
    const int depth = band_depth(open, start, route);
    if (depth == 0)
        return;
    /* The route grows in the workspace's arena, so the band has its own. */
    mz_arena scratch = {.allocator = workspace->arena.allocator};
    centring job = {{workspace, open, .arena = &scratch}, depth, neighbors, corners, start, route};
    const mazed_status status = mz_try(centre, &job);
    mz_arena_clear(&scratch, 0);
    mz_check(status);
}

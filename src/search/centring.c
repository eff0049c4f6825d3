/*
 * A square is rolled along the route, always as large as the walls allow while it holds the route's
 * cell. Its centre then runs along the middle of the corridors, and straight through junctions. It
 * also pokes into side turnings, so Dijkstra's search picks the way among the cells that it tried.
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
};

/*
 * A cell's state is 0 until it is tried. Then it has its clearance: 1 beside a wall, 2 in the
 * middle of an open square of 3 by 3, and so on.
 */
enum {
    MAX_CLEARANCE = 0xFF,
    DIRECTION_SHIFT = 8, /* of the step by which the search came */
    QUEUED = 1 << 14,
    SETTLED = 1 << 15,
};

typedef struct {
    mazed_workspace *workspace;
    const mz_plane *open;
    int neighbors;
    mazed_corners corners;
    mazed_cell start;
    mz_route *route;

    mz_arena scratch;
    uint16_t **tiles; /* of states, NULL until needed; with a rim of one tile */
    size_t tiles_across;
    int largest; /* clearance that counts */
    mz_heap heap;
    mz_cell_list queued;
} centring;

static inline uint16_t **tile_at(const centring *job, int row, int col) {
    return &job->tiles[(size_t)((row + TILE_SIDE) >> TILE_BITS) * job->tiles_across +
                       (size_t)((col + TILE_SIDE) >> TILE_BITS)];
}

static inline size_t place_in_tile(int row, int col) {
    return (size_t)((row & (TILE_SIDE - 1)) << TILE_BITS | (col & (TILE_SIDE - 1)));
}

static inline int state_at(const centring *job, int row, int col) {
    const uint16_t *tile = *tile_at(job, row, col);
    return tile ? tile[place_in_tile(row, col)] : 0;
}

static inline uint16_t *state_of(centring *job, mazed_cell cell) {
    uint16_t **tile = tile_at(job, cell.row, cell.col);
    if (MZ_UNLIKELY(!*tile))
        *tile = MZ_ZEROED(&job->scratch, uint16_t, TILE_SIDE * TILE_SIDE);
    return *tile + place_in_tile(cell.row, cell.col);
}

static inline mazed_cell cell_of(mz_keyed entry) {
    return mz_cell((int)(entry.item >> 16), (int)(entry.item & UINT16_MAX));
}

static inline bool can_step(const centring *job, mazed_cell from, int way) {
    return mz_can_step(job->open, job->corners, from.row, from.col, mazed_row_step(way),
                       mazed_col_step(way));
}

static inline int square_distance(mazed_cell a, mazed_cell b) {
    return MZ_MAX(abs(a.row - b.row), abs(a.col - b.col));
}

static inline bool is_stretch_open(const mz_plane *open, int row, int first, int count) {
    for (; count > 0; first += 64, count -= 64)
        if (~mz_bits_from(mz_plane_row(open, row), first) & mz_bits_through(MZ_MIN(count, 64) - 1))
            return false;
    return true;
}

/* The rings inside this one are open, so it reaches no further than the plane's margin. */
static inline bool is_ring_open(const mz_plane *open, mazed_cell centre, int radius) {
    const int left = centre.col - radius;
    const int right = centre.col + radius;
    if (!is_stretch_open(open, centre.row - radius, left, 2 * radius + 1) ||
        !is_stretch_open(open, centre.row + radius, left, 2 * radius + 1))
        return false;
    for (int row = centre.row - radius + 1; row < centre.row + radius; row++)
        if (!mz_plane_get(open, row, left) || !mz_plane_get(open, row, right))
            return false;
    return true;
}

/* Tries an open cell. Its clearance is at most one less than `beside`, that of a neighbour. */
static inline int clearance_of(centring *job, mazed_cell cell, int beside) {
    uint16_t *state = state_of(job, cell);
    if (!*state) {
        int clearance = MZ_MAX(beside - 1, 1);
        while (clearance < job->largest && is_ring_open(job->open, cell, clearance))
            clearance++;
        *state = (uint16_t)clearance;
        mz_spend(job->workspace, (size_t)clearance);
    }
    return *state & MAX_CLEARANCE;
}

/* The largest square comes first, and then the one that is nearest to the goal. */
static inline void queue_centre(centring *job, mazed_cell centre, int clearance, mazed_cell goal) {
    const int away = abs(centre.row - goal.row) + abs(centre.col - goal.col);
    *state_of(job, centre) |= QUEUED;
    MZ_PUSH(&job->scratch, job->queued, centre);
    mz_heap_push(&job->scratch, &job->heap, away - clearance * 4 * (MAX_CLEARANCE + 2),
                 mz_cell_key(centre));
}

/* Moves a square that holds `held` until it holds `goal`, a step from there, and cannot grow. */
static mazed_cell roll(centring *job, mazed_cell centre, mazed_cell held, mazed_cell goal) {
    queue_centre(job, centre, clearance_of(job, centre, 1), goal);
    for (bool arrived = false; !arrived;) {
        assert(job->heap.count > 0); /* at worst it shrinks to `held`, and takes the route's step */
        centre = cell_of(mz_heap_pop(&job->heap));
        const int clearance = clearance_of(job, centre, 1);
        arrived = square_distance(centre, goal) < clearance;
        for (int way = 0; way < job->neighbors; way++) {
            if (!can_step(job, centre, way))
                continue;
            const mazed_cell next = mazed_advance(centre, way, 1);
            const int ahead = clearance_of(job, next, clearance);
            /* It may miss `held` by one, between the two halves of a diagonal step. */
            if (*state_of(job, next) & QUEUED ||
                (square_distance(next, held) > ahead && square_distance(next, goal) >= ahead))
                continue;
            queue_centre(job, next, ahead, goal);
            arrived &= ahead <= clearance;
        }
        mz_spend(job->workspace, 16);
    }
    for (size_t i = 0; i < job->queued.count; i++)
        *state_of(job, job->queued.items[i]) &= MAX_CLEARANCE;
    job->queued.count = job->heap.count = 0;
    return centre;
}

/* Tries the cells from a square's centre to a cell that it holds, by the roomier of two steps. */
static void walk_within(centring *job, mazed_cell at, mazed_cell end) {
    while (!mz_same_cell(at, end)) {
        const int here = clearance_of(job, at, 1);
        const mazed_cell down = mz_cell(at.row + MZ_COMPARE(end.row, at.row), at.col);
        const mazed_cell across = mz_cell(at.row, at.col + MZ_COMPARE(end.col, at.col));
        const bool is_roomier = clearance_of(job, down, here) > clearance_of(job, across, here);
        at = at.col == end.col || (at.row != end.row && is_roomier) ? down : across;
    }
}

/* Returns the route's end. */
static mazed_cell roll_along_route(centring *job) {
    mazed_cell at = job->start;
    mazed_cell centre = roll(job, at, at, at);
    for (size_t leg = 0; leg < job->route->count; leg++) {
        for (int step = 0; step < job->route->items[leg].steps; step++) {
            const mazed_cell next = mazed_advance(at, job->route->items[leg].direction, 1);
            if (square_distance(centre, next) >= clearance_of(job, centre, 1))
                centre = roll(job, centre, at, next);
            at = next;
        }
    }
    walk_within(job, centre, at);
    return at;
}

/*
 * Prices fall with the square of the clearance. A turn costs a quarter of a step, which keeps a
 * line straight where a corridor has two middles. A key is a whole cost times 8, plus the last
 * direction.
 */
static void search_tried_cells(centring *job, mazed_cell end) {
    enum { STRAIGHT = 12, DIAGONAL = 17, TURN = 3, SCALE = 1 << 18 };
    mz_heap_push(&job->scratch, &job->heap, 0, mz_cell_key(job->start));
    for (const uint16_t *last = state_of(job, end); !(*last & SETTLED);) {
        assert(job->heap.count > 0);
        const mz_keyed next = mz_heap_pop(&job->heap);
        const mazed_cell cell = cell_of(next);
        uint16_t *state = state_of(job, cell);
        if (*state & SETTLED)
            continue;
        const int64_t key = (int64_t)next.key;
        const int heading = (int)(key & 7);
        *state = (uint16_t)(SETTLED | heading << DIRECTION_SHIFT);
        for (int way = 0; way < job->neighbors; way++) {
            const int ahead =
                state_at(job, cell.row + mazed_row_step(way), cell.col + mazed_col_step(way));
            if (!ahead || ahead & SETTLED || (mz_is_diagonal(way) && !can_step(job, cell, way)))
                continue;
            const int length =
                (mz_is_diagonal(way) ? DIAGONAL : STRAIGHT) + (way != heading && key ? TURN : 0);
            const int price = length * SCALE / (ahead * ahead);
            mz_heap_push(&job->scratch, &job->heap, (double)(key - heading + 8 * price + way),
                         mz_cell_key(mazed_advance(cell, way, 1)));
        }
        mz_spend(job->workspace, 16);
    }
}

static void centre_route(void *context) {
    centring *job = context;
    job->tiles_across = (size_t)job->open->cols / TILE_SIDE + 2;
    job->tiles = MZ_ZEROED(&job->scratch, uint16_t *,
                           ((size_t)job->open->rows / TILE_SIDE + 2) * job->tiles_across);
    /* A short way across open ground is not led round by the middle of the field. */
    job->largest = (int)MZ_MIN(mz_route_steps(job->route) / 3 + 2, MAX_CLEARANCE);
    const mazed_cell end = roll_along_route(job);
    search_tried_cells(job, end);

    job->route->count = 0;
    for (mazed_cell at = end; !mz_same_cell(at, job->start);) {
        const int heading = state_at(job, at.row, at.col) >> DIRECTION_SHIFT & 7;
        mz_route_add(&job->workspace->arena, job->route, heading, 1);
        at = mazed_advance(at, mz_opposite(heading), 1);
    }
    mz_route_reverse(job->route);
}

/* Whether a cell, or one beside it, is the middle of an open square. */
static bool has_room(const mz_plane *open, mazed_cell cell) {
    for (int way = 0; way < 8; way++)
        if (mz_plane_get(open, cell.row + mazed_row_step(way), cell.col + mazed_col_step(way)) &&
            is_ring_open(open, mazed_advance(cell, way, 1), MIN_WIDTH / 2))
            return true;
    return false;
}

/* A look at some of the route, which spares a maze with a pixel for each cell all other work. */
static bool has_wide_corridors(const mz_plane *open, mazed_cell at, const mz_route *route) {
    const size_t spacing = mz_route_steps(route) / WIDTH_SAMPLES + 1;
    size_t ahead = 0; /* steps to the next sample */
    for (size_t i = 0; i < route->count; i++) {
        const mazed_leg leg = route->items[i];
        for (; ahead < leg.steps; ahead += spacing)
            if (has_room(open, mazed_advance(at, leg.direction, (int)ahead)))
                return true;
        ahead -= leg.steps;
        at = mazed_advance(at, leg.direction, leg.steps);
    }
    return false;
}

void mz_centre_route(mazed_workspace *workspace, const mz_plane *open, int neighbors,
                     mazed_corners corners, mazed_cell start, mz_route *route) {
    if (!has_wide_corridors(open, start, route))
        return;
    /* The route grows in the workspace's arena, so the rest has its own. */
    centring job = {workspace,
                    open,
                    neighbors,
                    corners,
                    start,
                    route,
                    .scratch.allocator = workspace->arena.allocator};
    const mazed_status status = mz_try(centre_route, &job);
    mz_arena_clear(&job.scratch, 0);
    mz_check(status);
}

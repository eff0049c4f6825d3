/*
 * Flood over bit tiles: grow the reached cells of one tile until they stop changing, pass its edges
 * on to its neighbours, repeat. A sector settles while it is in the cache, and only then passes on
 * what leaves it, over its rim or by a bridge. A broad front goes faster by rows (sweeps.h).
 */
#include "regions/fill.h"

#include "regions/sweeps.h"

#include <string.h>

#define ALL_CELLS (~UINT64_C(0))

enum {
    /* Most corridors have left their tile by then. Looking sooner costs more in wrong guesses. */
    BLIND_ROUNDS = 3,
    /* With so many tiles waiting, turning a sector into rows and back pays. */
    BROAD_FRONT = 4,
    TILE_WORK = 8, /* a visit, in the units of mz_spend */
};

typedef struct {
    mz_sectors *sectors;
    mz_sector *first, *last; /* of the queue */
    mz_diagonals diagonals;
} flood;

/* The cells of a tile that have a step in each direction, whatever lies there. */
typedef struct {
    uint64_t from[8];
    int directions;
    bool walled; /* the straight ones differ from tile to tile */
} tile_steps;

MZ_SPECIALIZED tile_steps steps_in(tile_steps steps, const mz_sector *sector, int tile) {
#pragma GCC unroll 8
    for (int direction = MAZED_UP; direction <= MAZED_RIGHT; direction++)
        steps.from[direction] = steps.walled ? sector->open_sides[direction][tile] : ALL_CELLS;
    return steps;
}

/* Moves cells by -1, 0 or 1 along an axis, and keeps those that land `onward` tiles along it. */
MZ_SPECIALIZED uint64_t moved(uint64_t cells, int back, int by, int onward) {
    const int direction = by < 0 ? back : mz_opposite(back);
    if (onward)
        return onward == by ? mz_tile_cross(cells, direction) : 0;
    return by ? mz_tile_step(cells, direction) : cells;
}

/* Where a step takes cells, in the tile `down` and `right` from theirs. */
MZ_SPECIALIZED uint64_t landing(uint64_t cells, int direction, int down, int right) {
    return moved(moved(cells, MAZED_LEFT, mazed_col_step(direction), right), MAZED_UP,
                 mazed_row_step(direction), down);
}

MZ_SPECIALIZED uint64_t stepped(uint64_t cells, int direction) {
    return landing(cells, direction, 0, 0);
}

/* For cells that are known to stay in their tile. */
MZ_SPECIALIZED uint64_t shifted(uint64_t cells, int direction, int count) {
    const int bits = count * (8 * mazed_row_step(direction) + mazed_col_step(direction));
    return bits > 0 ? cells << bits : cells >> -bits;
}

/* Where one step and two take cells; neither waits for the other. */
MZ_SPECIALIZED uint64_t strides(uint64_t cells, const uint64_t can_step[8], int direction) {
    const uint64_t once = can_step[direction];
    const uint64_t twice = once & shifted(once, direction, -1);
    return shifted(cells & once, direction, 1) | shifted(cells & twice, direction, 2);
}

/* To the right, an addition's carry runs the whole way. */
MZ_SPECIALIZED uint64_t widened(uint64_t cells, const uint64_t can_step[8]) {
    const uint64_t carries = can_step[MAZED_RIGHT];
    return cells | (((cells & carries) + carries) ^ carries) | strides(cells, can_step, MAZED_LEFT);
}

MZ_SPECIALIZED uint64_t heightened(uint64_t cells, const uint64_t can_step[8]) {
    return cells | strides(cells, can_step, MAZED_UP) | strides(cells, can_step, MAZED_DOWN);
}

MZ_SPECIALIZED uint64_t saturated(const mz_sector *sector, int tile, tile_steps steps) {
    const uint64_t members = sector->members[tile];
    uint64_t cells = sector->reached[tile];
    if (members == ALL_CELLS && !steps.walled)
        return members;
    uint64_t can_step[8] = {0};
#pragma GCC unroll 8
    for (int direction = 0; direction < steps.directions; direction++)
        can_step[direction] = steps.from[direction] & stepped(members, mz_opposite(direction));
    for (int round = 0; sector->corridors && round < BLIND_ROUNDS; round++)
        cells = heightened(widened(cells, can_step), can_step);
    for (;;) {
        uint64_t grown = heightened(widened(cells, can_step), can_step);
#pragma GCC unroll 8
        for (int direction = MAZED_UP_LEFT; direction < steps.directions; direction++)
            grown |= shifted(cells & can_step[direction], direction, 1);
        if (grown == cells)
            return cells;
        cells = grown;
    }
}

/* Where all steps take cells in the next tile in a direction. */
MZ_SPECIALIZED uint64_t spilled(uint64_t cells, tile_steps steps, int toward) {
    uint64_t landed = 0;
#pragma GCC unroll 8
    for (int direction = 0; direction < steps.directions; direction++)
        landed |= landing(cells & steps.from[direction], direction, mazed_row_step(toward),
                          mazed_col_step(toward));
    return landed;
}

/* Returns the tile as a set, if it gained a cell. */
static inline uint64_t reach(mz_sector *sector, int tile, uint64_t cells) {
    const uint64_t gained = cells & sector->members[tile] & ~sector->reached[tile];
    sector->reached[tile] |= gained;
    return (uint64_t)(gained != 0) << tile;
}

/* Passes a tile's cells to the sector `down` and `right` of its own. Returns the tiles woken. */
MZ_SPECIALIZED uint64_t pass_on(mz_sector *into, int down, int right, int tile, uint64_t cells,
                                tile_steps steps) {
    uint64_t woken = 0;
#pragma GCC unroll 8
    for (int toward = 0; toward < steps.directions; toward++) {
        const uint64_t givers = landing(ALL_CELLS, mz_opposite(toward), -down, -right);
        if (!givers)
            continue;
        /* A neighbour in another sector is given nothing, which takes no branch. */
        const int next = tile + 8 * mazed_row_step(toward) + mazed_col_step(toward) - 8 * right;
        woken |= reach(into, next & (MZ_SECTOR_TILES - 1),
                       spilled(cells, steps, toward) & -(givers >> tile & 1));
    }
    return woken;
}

/* Spreads within a sector. Returns the tiles that may have gained cells. */
MZ_SPECIALIZED uint64_t settle(const flood *fill, mz_sector *sector, tile_steps shared) {
    if (sector->solid) {
        memset(sector->reached, 0xFF, sizeof sector->reached);
        return ALL_CELLS;
    }
    /* Squeezes open up what would be corridors, as on a chessboard. */
    const bool roomy = !shared.walled && (!sector->corridors || shared.directions == 8);
    uint64_t visited = 0;
    for (uint64_t waiting = sector->waiting; waiting;) {
        visited |= waiting;
        if (roomy && mz_count_bits(waiting) >= BROAD_FRONT)
            return visited | mz_settle_by_rows(sector, waiting,
                                               shared.directions == 8 ? &fill->diagonals : NULL);
        const int tile = mz_lowest_bit(waiting);
        waiting &= waiting - 1;
        const tile_steps steps = steps_in(shared, sector, tile);
        const uint64_t cells = saturated(sector, tile, steps);
        sector->reached[tile] = cells;
        waiting |= pass_on(sector, 0, 0, tile, cells, steps);
    }
    return visited;
}

static inline void wake(flood *fill, mz_sector *sector, uint64_t tiles) {
    if (tiles && !sector->waiting) {
        sector->next = NULL;
        *(fill->first ? &fill->last->next : &fill->first) = sector;
        fill->last = sector;
    }
    sector->waiting |= tiles;
}

static void reach_cell(flood *fill, mazed_cell cell) {
    mz_sector *sector = mz_sector_at(fill->sectors, cell.row, cell.col);
    wake(fill, sector,
         reach(sector, mz_sector_tile(cell.row, cell.col),
               UINT64_C(1) << mz_tile_bit(cell.row, cell.col)));
}

MZ_SPECIALIZED void cross_rim(flood *fill, const mz_sector *sector, uint64_t visited,
                              tile_steps shared) {
    const mz_lattice *lattice = &fill->sectors->lattice;
#pragma GCC unroll 8
    for (int toward = 0; toward < shared.directions; toward++) {
        const int down = mazed_row_step(toward);
        const int right = mazed_col_step(toward);
        const int row = sector->corner.row + MZ_SECTOR_SIDE * down;
        const int col = sector->corner.col + MZ_SECTOR_SIDE * right;
        uint64_t tiles = visited & landing(ALL_CELLS, mz_opposite(toward), -down, -right);
        if (!tiles || (unsigned)row >= (unsigned)lattice->rows ||
            (unsigned)col >= (unsigned)lattice->cols)
            continue;
        mz_sector *into = mz_sector_at(fill->sectors, row, col);
        if (sector->solid && into->solid) /* any cell fills it */
            tiles &= -tiles;
        uint64_t woken = 0;
        for (; tiles; tiles &= tiles - 1) {
            const int tile = mz_lowest_bit(tiles);
            woken |= pass_on(into, down, right, tile, sector->reached[tile],
                             steps_in(shared, sector, tile));
        }
        wake(fill, into, woken);
    }
}

static void cross_bridges(flood *fill, mz_sector *sector) {
    mz_spend(fill->sectors->workspace, sector->bridges.count);
    for (size_t i = sector->bridges.count; i-- > 0;) {
        const mz_bridge bridge = sector->bridges.items[i];
        if (mz_tiles_hold(sector->reached, bridge.from)) {
            sector->bridges.items[i] = sector->bridges.items[--sector->bridges.count];
            reach_cell(fill, bridge.to);
        }
    }
}

MZ_SPECIALIZED void spread(flood *fill, int directions, bool walled) {
    tile_steps steps = {.directions = directions, .walled = walled};
    const mazed_hex hex = fill->sectors->lattice.hex;
    for (int direction = MAZED_UP_LEFT; direction < directions; direction++) {
        const uint64_t even_rows = UINT64_C(0x00FF00FF00FF00FF);
        uint64_t *from = fill->diagonals.from[direction];
        from[0] = mz_corner_neighbors(hex, 0, direction);
        from[1] = mz_corner_neighbors(hex, 1, direction);
        steps.from[direction] = (from[0] & even_rows) | (from[1] & ~even_rows);
    }
    while (fill->first) {
        mz_sector *sector = fill->first;
        fill->first = sector->next;
        /* Within a sector, only a squeeze lets a diagonal step get where straight ones cannot. */
        const uint64_t visited =
            directions == 8 && sector->squeezes
                ? settle(fill, sector, steps)
                : settle(fill, sector, (tile_steps){.directions = 4, .walled = walled});
        sector->waiting = 0;
        cross_rim(fill, sector, visited, steps);
        cross_bridges(fill, sector);
        mz_spend(fill->sectors->workspace, TILE_WORK * (size_t)mz_count_bits(visited));
    }
}

void MZ_KERNEL(mz_fill)(mz_sectors *sectors) {
    flood fill = {.sectors = sectors};
    reach_cell(&fill, sectors->query->entry);
    if (sectors->query->joining.board.thin_walls.shut)
        spread(&fill, 4, true);
    else if (sectors->neighbors == 8 || sectors->lattice.hex != MAZED_SQUARES)
        spread(&fill, 8, false);
    else
        spread(&fill, 4, false);
}

/*
 * Flood over bit tiles: grow the seeds of one tile until they stop changing, pass its edges on as
 * seeds of its neighbours, repeat. Open ground fills 64 cells at a time.
 */
#include "regions/fill.h"

#include "grid/tiles.h"

typedef struct {
    uint64_t dry;   /* members not reached yet */
    uint64_t seeds; /* reached, but not grown from; a tile with seeds is waiting */
} tile;

typedef MZ_LIST(uint32_t) tile_list;

typedef struct {
    mz_tiling tiling;
    tile *tiles;
    tile_list waiting;
} flood;

MZ_SPECIALIZED uint64_t widened(uint64_t cells) {
    return cells | mz_tile_step(cells, MAZED_LEFT) | mz_tile_step(cells, MAZED_RIGHT);
}

MZ_SPECIALIZED uint64_t heightened(uint64_t cells) {
    return cells | mz_tile_step(cells, MAZED_UP) | mz_tile_step(cells, MAZED_DOWN);
}

MZ_SPECIALIZED uint64_t grown(uint64_t cells, uint64_t ground, int neighbors) {
    return ground &
           (neighbors == 8 ? heightened(widened(cells)) : heightened(widened(cells) & ground));
}

MZ_SPECIALIZED uint64_t saturate(uint64_t cells, uint64_t ground, int neighbors) {
    if (ground == ~UINT64_C(0))
        return ground;
    for (;;) {
        const uint64_t once = grown(cells, ground, neighbors);
        cells = grown(once, ground, neighbors);
        if (cells == once)
            return cells;
    }
}

static inline void seed(flood *fill, uint32_t at, uint64_t cells) {
    tile *target = &fill->tiles[at];
    cells &= target->dry;
    fill->waiting.items[fill->waiting.count] = at;
    fill->waiting.count += (cells != 0) & (target->seeds == 0);
    target->dry ^= cells;
    target->seeds |= cells;
}

MZ_SPECIALIZED void spill(flood *fill, uint32_t at, uint64_t cells, int direction, int neighbors) {
    const uint32_t next = mz_tile_next(fill->tiling, at, direction);
    const uint64_t crossed = mz_tile_cross(cells, direction);
    if (neighbors == 4) {
        seed(fill, next, crossed);
    } else if (direction >= MAZED_LEFT) {
        seed(fill, next, heightened(crossed));
    } else {
        seed(fill, next, widened(crossed));
        seed(fill, next - 1, mz_tile_cross(crossed, MAZED_LEFT));
        seed(fill, next + 1, mz_tile_cross(crossed, MAZED_RIGHT));
    }
}

/* In waves, whose tiles do not wait for each other's results. */
MZ_SPECIALIZED void spread(mazed_workspace *workspace, flood fill, int neighbors) {
    tile_list wave = {0};
    while (fill.waiting.count) {
        const tile_list spent = wave;
        wave = fill.waiting;
        fill.waiting = spent;
        fill.waiting.count = 0;
        MZ_RESERVE(&workspace->arena, fill.waiting, 8 * wave.count + 1);
        for (size_t i = 0; i < wave.count; i++) {
            const uint32_t at = wave.items[i];
            tile *here = &fill.tiles[at];
            const uint64_t cells = saturate(here->seeds, here->dry | here->seeds, neighbors);
            *here = (tile){.dry = here->dry & ~cells};
            spill(&fill, at, cells, MAZED_UP, neighbors);
            spill(&fill, at, cells, MAZED_DOWN, neighbors);
            spill(&fill, at, cells, MAZED_LEFT, neighbors);
            spill(&fill, at, cells, MAZED_RIGHT, neighbors);
        }
        mz_spend(workspace, 4 * wave.count);
    }
}

void MZ_KERNEL(mz_keep_connected)(mazed_workspace *workspace, mz_plane *plane, int row, int col,
                                  int neighbors) {
    enum { RECORD_WORDS = sizeof(tile) / sizeof(uint64_t) };
    mz_arena *arena = &workspace->arena;
    const mz_mark mark = mz_arena_mark(arena);
    uint64_t *records = mz_tiles_from_plane(arena, plane, RECORD_WORDS);
    flood fill = {.tiling = mz_tiling_of(plane), .tiles = (tile *)records};
    MZ_RESERVE(arena, fill.waiting, 256);
    seed(&fill, mz_tile_at(fill.tiling, row, col), UINT64_C(1) << mz_tile_bit(row, col));
    if (neighbors == 4)
        spread(workspace, fill, 4);
    else
        spread(workspace, fill, 8);
    mz_tiles_subtract(plane, records, RECORD_WORDS);
    mz_arena_release(arena, mark);
}

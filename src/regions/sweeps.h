/*
 * Flood within one sector, a row of 64 cells at a time: sweep down, then up, until nothing changes.
 * A broad front crosses clutter in a few sweeps and with few branches; a corridor would take one
 * for each bend.
 */
#ifndef MAZED_REGIONS_SWEEPS_H
#define MAZED_REGIONS_SWEEPS_H

#include "regions/sectors.h"

#include <string.h>

typedef struct {
    uint64_t members[MZ_SECTOR_SIDE];
    uint64_t reached[MZ_SECTOR_SIDE];
} mz_sector_rows;

/* By direction, the cells of an even and of an odd row that have a diagonal step. */
typedef struct {
    uint64_t from[8][2];
} mz_diagonals;

/* To the right, an addition's carry runs the whole way. More strides left cost what they save. */
MZ_SPECIALIZED uint64_t mz_along_row(uint64_t cells, uint64_t members) {
    const uint64_t right = (cells + members) ^ members;
    const uint64_t left = cells >> 1 | (cells >> 2 & members >> 1);
    return cells | ((right | left) & members);
}

/* Sweeps `by` 1 or -1 from each waiting row for as long as cells are gained. Returns who gained. */
MZ_SPECIALIZED uint64_t mz_sweep(mz_sector_rows *rows, uint64_t waiting, int by,
                                 const mz_diagonals *diagonals) {
    const int leftward = by > 0 ? MAZED_DOWN_LEFT : MAZED_UP_LEFT;
    const int rightward = by > 0 ? MAZED_DOWN_RIGHT : MAZED_UP_RIGHT;
    uint64_t gained = 0;
    while (waiting) {
        int row = by > 0 ? mz_lowest_bit(waiting) : mz_highest_bit(waiting);
        uint64_t cells = 0;
        for (bool going = true; going && (unsigned)row < MZ_SECTOR_SIDE; row += by) {
            const uint64_t before = rows->reached[row];
            cells = mz_along_row(before | (cells & rows->members[row]), rows->members[row]);
            rows->reached[row] = cells;
            gained |= (uint64_t)(cells != before) << row;
            going = (gained | waiting) >> row & 1;
            waiting &= ~(UINT64_C(1) << row);
            if (diagonals)
                cells |= (cells & diagonals->from[leftward][row & 1]) >> 1 |
                         (cells & diagonals->from[rightward][row & 1]) << 1;
        }
    }
    return gained;
}

/* Spreads from the waiting tiles of a sector without thin walls. Returns the tiles that gained. */
MZ_SPECIALIZED uint64_t mz_settle_by_rows(mz_sector *sector, uint64_t tiles,
                                          const mz_diagonals *diagonals) {
    mz_sector_rows rows;
    memcpy(rows.members, sector->members, sizeof rows.members);
    memcpy(rows.reached, sector->reached, sizeof rows.reached);
    mz_swap_rows_and_tiles(rows.members);
    mz_swap_rows_and_tiles(rows.reached);
    uint64_t waiting = 0;
    for (int row = 0; row < MZ_SECTOR_SIDE; row += 8)
        waiting |= (uint64_t)(tiles >> row & 0xFF ? 0xFF : 0) << row;
    waiting |= mz_sweep(&rows, waiting, 1, diagonals);
    while (waiting)
        waiting = mz_sweep(&rows, mz_sweep(&rows, waiting, -1, diagonals), 1, diagonals);

    mz_swap_rows_and_tiles(rows.reached);
    uint64_t gained = 0;
    for (int tile = 0; tile < MZ_SECTOR_TILES; tile++)
        gained |= (uint64_t)(rows.reached[tile] != sector->reached[tile]) << tile;
    memcpy(sector->reached, rows.reached, sizeof rows.reached);
    return gained;
}

#endif

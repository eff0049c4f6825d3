/*
 * The grid as a flood sees it: sectors of 64 by 64 cells, each read when the flood first gets
 * there. A small flood therefore costs the same on any grid, and through any seam or link.
 *
 * A sector is 8 by 8 tiles (grid/tiles.h), so a set of its tiles is itself shaped like a tile.
 */
#ifndef MAZED_REGIONS_SECTORS_H
#define MAZED_REGIONS_SECTORS_H

#include "grid/bridges.h"
#include "grid/pack.h"
#include "grid/tiles.h"
#include "grid/transpose.h"
#include "mazed/regions.h"

enum { MZ_SECTOR_SIDE = 64, MZ_SECTOR_TILES = 64 };

typedef struct mz_sector {
    uint64_t members[MZ_SECTOR_TILES];
    uint64_t reached[MZ_SECTOR_TILES];       /* by tile; by row once it is summed up */
    uint64_t (*open_sides)[MZ_SECTOR_TILES]; /* by straight direction; with thin walls only */
    mz_bridge_list bridges;                  /* that start here, and have not been crossed */
    mazed_cell corner;
    bool solid;             /* all its cells are members, with no wall between them */
    bool corridors;         /* it has thin walls, or no 2 by 2 square of members */
    bool squeezes;          /* two of its members touch at a corner alone */
    uint64_t waiting;       /* the tiles with reached cells that have not spread yet */
    struct mz_sector *next; /* in the queue of those with waiting tiles */
} mz_sector;

/* What the query says of one cell: that a link starts there, or that it is shut. */
typedef struct mz_note {
    mazed_cell from, to;
    bool shut;
    const struct mz_note *next;
} mz_note;

typedef struct {
    mz_sector *sector; /* NULL until it is read */
    const mz_note *notes;
} mz_site;

/* A row of sectors. */
typedef struct {
    int sectors_read;
    mz_site sites[];
} mz_band;

typedef struct {
    mazed_workspace *workspace;
    const mazed_grid *grid;
    const mazed_flood_query *query;
    mz_lattice lattice;
    mz_selection selection;
    int neighbors;
    int band_count, band_width;
    mz_band **bands;              /* each NULL until it is needed */
    mz_sector *spare, *spare_end; /* room for the next to be read */
    int read_count;
    mz_plane packed; /* scratch for the sectors that are being read */
} mz_sectors;

/* With none read yet. Everything lives in the workspace's arena. */
mz_sectors mz_sectors_new(mazed_workspace *workspace, const mazed_grid *grid,
                          const mazed_flood_query *query);

mz_sector *mz_read_sector(mz_sectors *sectors, int row, int col);

/* The sector around a cell of the grid. */
static inline mz_sector *mz_sector_at(mz_sectors *sectors, int row, int col) {
    const mz_band *band = sectors->bands[(unsigned)row / MZ_SECTOR_SIDE];
    mz_sector *sector = band ? band->sites[(unsigned)col / MZ_SECTOR_SIDE].sector : NULL;
    return sector ? sector : mz_read_sector(sectors, row, col);
}

static inline int mz_sector_tile(int row, int col) {
    return (row & 0x38) | (col >> 3 & 7);
}

static inline void mz_swap_rows_and_tiles(uint64_t cells[MZ_SECTOR_TILES]) {
    for (int row = 0; row < MZ_SECTOR_SIDE; row += 8)
        mz_transpose_bytes(cells + row);
}

/* Whether a set of a sector's cells, by tile, holds a cell that lies in the sector. */
static inline bool mz_tiles_hold(const uint64_t tiles[MZ_SECTOR_TILES], mazed_cell cell) {
    return tiles[mz_sector_tile(cell.row, cell.col)] >> mz_tile_bit(cell.row, cell.col) & 1;
}

#endif

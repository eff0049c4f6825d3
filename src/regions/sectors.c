#include "regions/sectors.h"

#include "grid/transpose.h"

/* Packing a band in one stream costs about as much as picking this share of its sectors out of it. */
enum { BAND_SHARE = 8 };

static mz_band *band_at(mz_sectors *sectors, int row) {
    mz_band **band = &sectors->bands[row / MZ_SECTOR_SIDE];
    if (!*band)
        *band = mz_alloc_zeroed(&sectors->workspace->arena, 1,
                                sizeof **band + (size_t)sectors->band_width * sizeof(mz_site));
    return *band;
}

static mz_site *site_at(mz_sectors *sectors, mazed_cell cell) {
    return &band_at(sectors, cell.row)->sites[cell.col / MZ_SECTOR_SIDE];
}

static void add_note(mz_sectors *sectors, mz_note note) {
    mz_site *site = site_at(sectors, note.from);
    note.next = site->notes;
    site->notes = mz_alloc_copy(&sectors->workspace->arena, &note, 1, sizeof note);
}

mz_sectors mz_sectors_new(mazed_workspace *workspace, const mazed_grid *grid,
                          const mazed_flood_query *query) {
    const mazed_joining *joining = &query->joining;
    mz_sectors sectors = {
        .workspace = workspace,
        .grid = grid,
        .query = query,
        .lattice = mz_lattice_of(grid, &joining->board),
        .selection = {query->members, mazed_grid_at(grid, query->entry)},
        .neighbors = mz_connecting(query->neighbors, joining->cells_beside),
        .band_count = (grid->rows + MZ_SECTOR_SIDE - 1) / MZ_SECTOR_SIDE,
        .band_width = (grid->cols + MZ_SECTOR_SIDE - 1) / MZ_SECTOR_SIDE,
        .scratch = mz_plane_new(&workspace->arena, MZ_SECTOR_SIDE, MZ_SECTOR_SIDE),
    };
    sectors.bands = MZ_ZEROED(&workspace->arena, mz_band *, sectors.band_count);
    for (size_t i = 0; i < joining->blocked.count; i++)
        if (!mz_same_cell(joining->blocked.items[i], query->entry))
            add_note(&sectors, (mz_note){.from = joining->blocked.items[i], .shut = true});
    for (size_t i = 0; i < joining->board.notches.count; i++)
        add_note(&sectors, (mz_note){.from = joining->board.notches.items[i], .shut = true});
    for (size_t i = 0; i < joining->board.links.count; i++) {
        const mazed_link *link = &joining->board.links.items[i];
        add_note(&sectors, (mz_note){.from = link->from, .to = link->to});
        if (link->both_ways)
            add_note(&sectors, (mz_note){.from = link->to, .to = link->from});
    }
    return sectors;
}

static void cut_into_tiles(const mz_plane *plane, int word, uint64_t tiles[MZ_SECTOR_TILES]) {
    const int whole = plane->rows / 8 * 8;
    for (int row = 0; row < whole; row += 8)
        mz_transpose_bytes(mz_plane_row(plane, row) + word, mz_plane_stride(plane), tiles + row);
    for (int row = whole; row < MZ_SECTOR_SIDE; row++)
        tiles[row] = row < plane->rows ? mz_plane_row(plane, row)[word] : 0;
    if (whole < plane->rows)
        mz_transpose_bytes(tiles + whole, 1, tiles + whole);
}

static void pack_rect(const mz_sectors *sectors, mazed_rect rect, mz_plane *plane) {
    MZ_BEST(mz_pack_selected, sectors->workspace, sectors->grid, rect, sectors->selection, plane);
    /* The notches are among the notes, which spares each sector a look at them all. */
    mz_cut_to_outline(plane, rect, &(mazed_board){.outline = sectors->query->joining.board.outline});
}

static void read_members(mz_sectors *sectors, mazed_rect rect, mz_sector *sector) {
    mz_band *band = band_at(sectors, rect.top);
    if (!band->selected.bits && band->sectors_read++ * BAND_SHARE >= sectors->band_width) {
        band->selected = mz_plane_new(&sectors->workspace->arena, rect.rows, sectors->grid->cols);
        pack_rect(sectors, (mazed_rect){rect.top, 0, rect.rows, sectors->grid->cols}, &band->selected);
    }
    if (band->selected.bits) {
        cut_into_tiles(&band->selected, rect.left / MZ_SECTOR_SIDE, sector->members);
    } else {
        mz_plane plane = {sectors->scratch.bits, rect.rows, rect.cols, 1};
        pack_rect(sectors, rect, &plane);
        cut_into_tiles(&plane, 0, sector->members);
    }
}

static void read_open_sides(const mz_sectors *sectors, mazed_rect rect, mz_sector *sector) {
    mz_arena *arena = &sectors->workspace->arena;
    sector->open_sides = mz_alloc(arena, 4, sizeof *sector->open_sides);
    const mz_mark mark = mz_arena_mark(arena);
    mz_plane sides[4];
    mz_open_sides(sectors->workspace, arena, &sectors->query->joining.board, rect, sides);
    for (int direction = MAZED_UP; direction <= MAZED_RIGHT; direction++)
        cut_into_tiles(&sides[direction], 0, sector->open_sides[direction]);
    mz_arena_release(arena, mark);
}

static void heed_notes(mz_arena *arena, const mz_note *note, mz_sector *sector) {
    for (; note; note = note->next) {
        const mazed_cell cell = note->from;
        if (note->shut)
            sector->members[mz_sector_tile(cell.row, cell.col)] &=
                ~(UINT64_C(1) << mz_tile_bit(cell.row, cell.col));
        else
            MZ_PUSH(arena, sector->bridges, (mz_bridge){cell, note->to, MAZED_BY_LINK});
    }
}

mz_sector *mz_read_sector(mz_sectors *sectors, int row, int col) {
    mz_arena *arena = &sectors->workspace->arena;
    const mazed_board *board = &sectors->query->joining.board;
    mazed_rect rect = {.top = row - row % MZ_SECTOR_SIDE, .left = col - col % MZ_SECTOR_SIDE};
    rect.rows = MZ_MIN(MZ_SECTOR_SIDE, sectors->grid->rows - rect.top);
    rect.cols = MZ_MIN(MZ_SECTOR_SIDE, sectors->grid->cols - rect.left);

    mz_site *site = site_at(sectors, mz_cell(row, col));
    mz_sector *sector = site->sector = MZ_ZEROED(arena, mz_sector, 1);
    sector->corner = mz_cell(rect.top, rect.left);
    read_members(sectors, rect, sector);
    if (board->thin_walls.shut)
        read_open_sides(sectors, rect, sector);
    sector->bridges = mz_seam_bridges(arena, &sectors->lattice, board, sectors->neighbors, rect);
    heed_notes(arena, site->notes, sector);

    uint64_t in_all = ~UINT64_C(0);
    for (int tile = 0; tile < MZ_SECTOR_TILES; tile++)
        in_all &= sector->members[tile];
    sector->solid = !~in_all && !sector->open_sides;
    return sector;
}

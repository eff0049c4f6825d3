#include "regions/sectors.h"

#include <string.h>

enum {
    /* A sector alone misses the cache on each row, so past this share of a band all of it is read.
     */
    BAND_SHARE = 8,
    /* Room for sectors doubles up to here. Past it, a whole huge page faults in sooner. */
    FEW_SECTORS = 255,
};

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

/* One word of each row, and zeros below the plane. */
static void copy_rows(const mz_plane *plane, int word, uint64_t rows[MZ_SECTOR_SIDE]) {
    const mz_plane from = *plane;
    for (int row = 0; row < from.rows; row++)
        rows[row] = mz_plane_row(&from, row)[word];
    memset(rows + from.rows, 0, (size_t)(MZ_SECTOR_SIDE - from.rows) * sizeof *rows);
}

static void read_open_sides(const mz_sectors *sectors, mazed_rect rect, mz_sector *sector) {
    mz_arena *arena = &sectors->workspace->arena;
    sector->open_sides = mz_alloc(arena, 4, sizeof *sector->open_sides);
    const mz_mark mark = mz_arena_mark(arena);
    mz_plane sides[4];
    mz_open_sides(sectors->workspace, arena, &sectors->query->joining.board, rect, sides);
    for (int direction = MAZED_UP; direction <= MAZED_RIGHT; direction++) {
        copy_rows(&sides[direction], 0, sector->open_sides[direction]);
        mz_swap_rows_and_tiles(sector->open_sides[direction]);
    }
    mz_arena_release(arena, mark);
}

static void heed_notes(mz_arena *arena, const mz_note *note, mz_sector *sector) {
    for (; note; note = note->next) {
        const mazed_cell cell = note->from;
        if (note->shut)
            sector->members[cell.row % MZ_SECTOR_SIDE] &=
                ~(UINT64_C(1) << cell.col % MZ_SECTOR_SIDE);
        else
            MZ_PUSH(arena, sector->bridges, (mz_bridge){cell, note->to, MAZED_BY_LINK});
    }
}

static void survey_shape(mz_sector *sector) {
    const uint64_t *rows = sector->members;
    uint64_t gaps = ~rows[0];
    uint64_t squares = 0;
    uint64_t chequers = 0;
    for (int row = 1; row < MZ_SECTOR_SIDE; row++) {
        const uint64_t pairs = rows[row] & rows[row - 1];
        const uint64_t changes = rows[row] ^ rows[row - 1];
        gaps |= ~rows[row];
        squares |= pairs & pairs >> 1;
        chequers |= changes & changes >> 1 & (rows[row] ^ rows[row] >> 1);
    }
    sector->solid = !gaps && !sector->open_sides;
    sector->corridors = !squares || sector->open_sides;
    sector->squeezes = chequers;
}

static mz_sector *new_sector(mz_sectors *sectors) {
    if (sectors->spare == sectors->spare_end) {
        const int unread = sectors->band_count * sectors->band_width - sectors->read_count;
        const int to_a_page = (int)(mz_fill_huge_pages(1) / sizeof(mz_sector));
        const int wanted = sectors->read_count < FEW_SECTORS ? sectors->read_count + 1 : to_a_page;
        const int count = MZ_MIN(wanted, unread);
        sectors->spare = MZ_NEW(&sectors->workspace->arena, mz_sector, count);
        sectors->spare_end = sectors->spare + count;
    }
    sectors->read_count++;
    return memset(sectors->spare++, 0, sizeof(mz_sector));
}

static mz_sector *make_sector(mz_sectors *sectors, mazed_rect rect, const mz_plane *packed,
                              int word, const mz_note *notes) {
    mz_arena *arena = &sectors->workspace->arena;
    const mazed_board *board = &sectors->query->joining.board;
    mz_sector *sector = new_sector(sectors);
    sector->corner = mz_cell(rect.top, rect.left);
    /* The members stay by row until the end. */
    copy_rows(packed, word, sector->members);
    if (board->thin_walls.shut)
        read_open_sides(sectors, rect, sector);
    sector->bridges = mz_seam_bridges(arena, &sectors->lattice, board, sectors->neighbors, rect);
    heed_notes(arena, notes, sector);
    survey_shape(sector);
    if (!sector->solid)
        mz_swap_rows_and_tiles(sector->members);
    return sector;
}

/* The selected cells of part of a band, in scratch. */
static mz_plane pack_rect(mz_sectors *sectors, mazed_rect rect) {
    const int words = (rect.cols + 63) / 64;
    if (words > sectors->packed.words)
        sectors->packed = mz_plane_new(&sectors->workspace->arena,
                                       MZ_MIN(MZ_SECTOR_SIDE, sectors->grid->rows), rect.cols);
    mz_plane plane = {sectors->packed.bits, rect.rows, rect.cols, words};
    MZ_BEST(mz_pack_selected, sectors->workspace, sectors->grid, rect, sectors->selection, &plane);
    /* The notches are among the notes, which spares each sector a look at them all. */
    const mazed_board outlined = {.outline = sectors->query->joining.board.outline};
    mz_cut_to_outline(&plane, rect, &outlined);
    return plane;
}

static mazed_rect rect_of(const mazed_grid *grid, int top, int first, int count) {
    const int left = first * MZ_SECTOR_SIDE;
    return (mazed_rect){top, left, MZ_MIN(MZ_SECTOR_SIDE, grid->rows - top),
                        MZ_MIN(count * MZ_SECTOR_SIDE, grid->cols - left)};
}

mz_sector *mz_read_sector(mz_sectors *sectors, int row, int col) {
    mz_band *band = band_at(sectors, row);
    const bool whole = band->sectors_read++ * BAND_SHARE >= sectors->band_width;
    const int top = row - row % MZ_SECTOR_SIDE;
    const int first = whole ? 0 : col / MZ_SECTOR_SIDE;
    const mz_plane packed =
        pack_rect(sectors, rect_of(sectors->grid, top, first, whole ? sectors->band_width : 1));
    for (int word = 0; word < packed.words; word++) {
        mz_site *site = &band->sites[first + word];
        if (!site->sector)
            site->sector = make_sector(sectors, rect_of(sectors->grid, top, first + word, 1),
                                       &packed, word, site->notes);
    }
    return band->sites[col / MZ_SECTOR_SIDE].sector;
}

#include "regions/flooded.h"

#include <string.h>

/* The sectors that were read, row by row. */
typedef struct {
    const mz_sector **items;
    size_t count;
} sector_list;

static sector_list turn_tiles_into_rows(const mz_sectors *sectors) {
    sector_list list = {
        .items = MZ_NEW(&sectors->workspace->arena, const mz_sector *, sectors->read_count)};
    for (int band = 0; band < sectors->band_count; band++) {
        for (int at = 0; sectors->bands[band] && at < sectors->band_width; at++) {
            mz_sector *sector = sectors->bands[band]->sites[at].sector;
            if (!sector)
                continue;
            if (!sector->solid)
                mz_swap_rows_and_tiles(sector->reached);
            list.items[list.count++] = sector;
        }
    }
    return list;
}

/* `before` is the rows of the sector to the left. */
static void add_sector(mazed_region *region, const mz_sector *sector, const uint64_t *before) {
    const uint64_t *rows = sector->reached;
    uint64_t columns = 0;
    uint32_t size = 0;
    uint32_t runs = 0;
    for (int row = 0; row < MZ_SECTOR_SIDE; row++) {
        columns |= rows[row];
        size += mz_count_bits(rows[row]);
        runs += mz_count_bits(rows[row] & ~(rows[row] << 1 | before[row] >> 63));
    }
    if (!size)
        return;
    int top = 0;
    int bottom = MZ_SECTOR_SIDE - 1;
    while (!rows[top])
        top++;
    while (!rows[bottom])
        bottom--;
    const mazed_cell corner = sector->corner;
    const mazed_cell first = mz_cell(corner.row + top, corner.col + mz_lowest_bit(rows[top]));
    if (mz_cell_key(first) < mz_cell_key(region->first))
        region->first = first;
    region->top_left = mz_cell(region->first.row,
                               MZ_MIN(region->top_left.col, corner.col + mz_lowest_bit(columns)));
    region->bottom_right =
        mz_cell(MZ_MAX(region->bottom_right.row, corner.row + bottom),
                MZ_MAX(region->bottom_right.col, corner.col + mz_highest_bit(columns)));
    region->size += size;
    region->run_count += runs;
}

static mazed_region measure(sector_list list, mazed_cell entry) {
    static const uint64_t no_rows[MZ_SECTOR_SIDE];
    mazed_region region = {.first = entry, .top_left = entry, .bottom_right = entry};
    for (size_t i = 0; i < list.count; i++) {
        const mazed_cell corner = list.items[i]->corner;
        const bool adjoins = i > 0 && list.items[i - 1]->corner.row == corner.row &&
                             list.items[i - 1]->corner.col + MZ_SECTOR_SIDE == corner.col;
        add_sector(&region, list.items[i], adjoins ? list.items[i - 1]->reached : no_rows);
    }
    return region;
}

/* Lists the runs of one row of a band's sectors, and returns their end. */
static mazed_run *list_row(mazed_run *out, const mz_sector *const *band, size_t count, int row) {
    int last_end = -1;
    for (size_t i = 0; i < count; i++) {
        const mazed_cell corner = band[i]->corner;
        const uint64_t cells = band[i]->reached[row];
        uint64_t lasts = cells & ~(cells >> 1);
        for (uint64_t firsts = cells & ~(cells << 1); firsts; firsts &= firsts - 1) {
            const int first = corner.col + mz_lowest_bit(firsts);
            if (first != last_end)
                (out++)->first = mz_cell(corner.row + row, first);
            last_end = corner.col + mz_lowest_bit(lasts) + 1;
            lasts &= lasts - 1;
            out[-1].length = (uint16_t)(last_end - out[-1].first.col);
        }
    }
    return out;
}

static mazed_run *list_runs(mazed_workspace *workspace, sector_list list, size_t count) {
    mazed_run *const runs = MZ_NEW(&workspace->arena, mazed_run, count);
    mazed_run *out = runs;
    for (size_t first = 0, end = 0; first < list.count; first = end) {
        while (end < list.count && list.items[end]->corner.row == list.items[first]->corner.row)
            end++;
        for (int row = 0; row < MZ_SECTOR_SIDE; row++)
            out = list_row(out, list.items + first, end - first, row);
        mz_spend(workspace, (end - first) * MZ_SECTOR_SIDE * 8);
    }
    assert(out == runs + count);
    return runs;
}

static inline uint64_t reverse_bits_in_bytes(uint64_t word) {
    word = (word & 0x5555555555555555) << 1 | (word >> 1 & 0x5555555555555555);
    word = (word & 0x3333333333333333) << 2 | (word >> 2 & 0x3333333333333333);
    return (word & 0x0F0F0F0F0F0F0F0F) << 4 | (word >> 4 & 0x0F0F0F0F0F0F0F0F);
}

static const uint8_t *pack_mask(const mz_sectors *sectors, sector_list list) {
    const mazed_grid *grid = sectors->grid;
    const size_t row_bytes = ((size_t)grid->cols + 7) / 8;
    uint8_t *mask = MZ_ZEROED(&sectors->workspace->arena, uint8_t,
                              row_bytes * (size_t)grid->rows + sizeof(uint64_t));
    for (size_t i = 0; i < list.count; i++) {
        const mz_sector *sector = list.items[i];
        uint64_t words[MZ_SECTOR_SIDE];
        for (int row = 0; row < MZ_SECTOR_SIDE; row++)
            words[row] = reverse_bits_in_bytes(sector->reached[row]);
        uint8_t *out = mask + sector->corner.row * row_bytes + sector->corner.col / 8;
        const int rows = MZ_MIN(MZ_SECTOR_SIDE, grid->rows - sector->corner.row);
        /* A row's last word overlaps the next row, which it must leave as it is. */
        for (int row = 0; row < rows; row++, out += row_bytes) {
            uint64_t word;
            memcpy(&word, out, sizeof word);
            word |= words[row];
            memcpy(out, &word, sizeof word);
        }
    }
    return mask;
}

void MZ_KERNEL(mz_sum_up_flood)(const mz_sectors *sectors, mazed_flood_result *result) {
    const mazed_flood_query *query = sectors->query;
    const sector_list list = turn_tiles_into_rows(sectors);
    mazed_region *region = &result->region;
    *region = measure(list, query->entry);
    if (query->max_runs) {
        mz_require(region->run_count <= query->max_runs, MAZED_TOO_LARGE);
        region->runs = list_runs(sectors->workspace, list, region->run_count);
    }
    if (query->mask)
        result->mask = pack_mask(sectors, list);
}

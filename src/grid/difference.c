#include "grid/difference.h"

#include <string.h>

enum {
    LARGE_SHARE = 32, /* of the cells: past it, an index is better built anew than repaired */
    ALWAYS_FEW = 16,  /* so that small grids can be repaired too */
};

static bool have_same_board(const mz_moves *one, const mz_moves *other) {
    const mz_lattice *a = &one->lattice;
    const mz_lattice *b = &other->lattice;
    /* Diagonals drop out of use by themselves where no block is open. */
    const bool same_steps =
        one->directions == other->directions ||
        (one->corners == MAZED_CORNERS_AVOID && ((one->traits | other->traits) & MZ_CORRIDORS));
    bool same = a->rows == b->rows && a->cols == b->cols && a->hex == b->hex &&
                a->wrap_x == b->wrap_x && a->wrap_y == b->wrap_y && same_steps &&
                one->corners == other->corners && one->diagonal_ticks == other->diagonal_ticks &&
                !one->sides[MAZED_UP].bits == !other->sides[MAZED_UP].bits &&
                one->board.links.count == other->board.links.count;
    for (size_t i = 0; same && i < one->board.links.count; i++) {
        const mazed_link *link = &one->board.links.items[i];
        const mazed_link *twin = &other->board.links.items[i];
        same = mz_same_cell(link->from, twin->from) && mz_same_cell(link->to, twin->to) &&
               link->cost == twin->cost;
    }
    return same;
}

/* Whether cells with equal codes have equal prices in both. */
static bool agree_on_codes(const mz_prices *one, const mz_prices *other) {
    const uint32_t shared = MZ_MIN(one->codes.code_count, other->codes.code_count);
    return one->codes.wide == other->codes.wide &&
           memcmp(one->by_code, other->by_code, shared * sizeof(double)) == 0;
}

static uint64_t differing_prices(const mazed_terrain *before, const mazed_terrain *after,
                                 mazed_cell first, bool codes_agree) {
    const mazed_grid *codes = &after->prices.codes;
    const size_t size = codes->wide ? sizeof(uint32_t) : 1;
    const size_t at = mz_index_in(mz_whole(codes), first) * size;
    const int count = MZ_MIN(64, codes->cols - first.col);
    if (codes_agree && memcmp((const char *)before->prices.codes.codes + at,
                              (const char *)codes->codes + at, (size_t)count * size) == 0)
        return 0;
    uint64_t bits = 0;
    for (int i = 0; i < count; i++) {
        const mazed_cell cell = mz_cell(first.row, first.col + i);
        bits |= (uint64_t)(mz_price_at(before, cell) != mz_price_at(after, cell)) << i;
    }
    return bits;
}

bool mz_find_changes(mazed_workspace *workspace, const mazed_terrain *before,
                     const mazed_terrain *after, bool with_prices, mazed_cells *changed) {
    const mz_moves *old = &before->moves;
    const mz_moves *now = &after->moves;
    if (!have_same_board(old, now))
        return false;
    const bool codes_agree = with_prices && agree_on_codes(&before->prices, &after->prices);
    const int side_count = now->sides[MAZED_UP].bits ? 4 : 0;
    mz_cell_list found = {0};
    for (int row = 0; row < now->open.rows; row++) {
        for (int word = 0; word < now->open.words; word++) {
            const ptrdiff_t at = row * mz_plane_stride(&now->open) + word;
            uint64_t bits = old->open.bits[at] ^ now->open.bits[at];
            for (int side = 0; side < side_count; side++)
                bits |= old->sides[side].bits[at] ^ now->sides[side].bits[at];
            if (with_prices)
                bits |= now->open.bits[at] &
                        differing_prices(before, after, mz_cell(row, word * 64), codes_agree);
            for (; bits; bits &= bits - 1)
                MZ_PUSH(&workspace->arena, found, mz_cell(row, word * 64 + mz_lowest_bit(bits)));
        }
        mz_spend(workspace, (size_t)now->open.words * 8);
        if (found.count > mazed_grid_size(&after->grid) / LARGE_SHARE + ALWAYS_FEW)
            return false;
    }
    *changed = (mazed_cells){found.items, found.count};
    return true;
}

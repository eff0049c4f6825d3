/* Works out the ways of a page's nodes from bit planes, a row of 32 at a time. */
#include "grid/graph.h"

#include <simde/x86/avx2.h>
#include <string.h>

enum { FRAMED = MZ_PAGE_SIDE + 2 };

/* A page with a frame of its neighbours: a cell is bit `col + 1` of `rows[row + 1]`. */
typedef struct {
    uint64_t rows[FRAMED];
} patch;

/* From the standing room if `gate` is NULL. */
static void read_patch(const mz_graph *graph, const mz_plane *gate, mazed_rect page, patch *out) {
    const mazed_rect framed = {page.top - 1, page.left - 1, page.rows + 2, page.cols + 2};
    uint64_t words[2 * FRAMED] = {0};
    const mz_plane plane = {words, framed.rows, framed.cols, 1};
    if (gate)
        mz_read_plane(gate, graph->moves->covered, &graph->moves->lattice, framed, &plane);
    else
        mz_read_room(graph->obstacles, framed, &plane);
    for (int row = 0; row < FRAMED; row++)
        out->rows[row] = *mz_plane_row(&plane, row);
}

static inline uint32_t shifted(const patch *cells, int row, mz_shift shift) {
    return (uint32_t)(cells->rows[row + 1 + shift.down] >> (1 + shift.right));
}

/* Pages start on even rows and columns, so parity within one is that of the grid. */
static inline uint32_t pushed_in_row(mazed_hex hex, int row) {
    return (mz_is_pushed(hex, row, 0) ? 0x55555555 : 0) |
           (mz_is_pushed(hex, row, 1) ? 0xAAAAAAAA : 0);
}

/* By row: the cells that have a move in a direction. */
static void find_movers(const mz_graph *graph, mazed_rect page, const patch *open, int direction,
                        uint32_t movers[MZ_PAGE_SIDE]) {
    const mz_moves *moves = graph->moves;
    const mz_plane *gate = &moves->gates[graph->reversed ? mz_opposite(direction) : direction];
    const patch *from = open;
    const patch *to = open;
    patch gated;
    if (gate->bits) {
        read_patch(graph, gate, page, &gated);
        for (int row = 0; row < FRAMED; row++)
            gated.rows[row] &= open->rows[row];
        *(graph->reversed ? &to : &from) = &gated;
    }
    const mazed_hex hex = moves->lattice.hex;
    const mz_shift shift = mz_shift_of(hex, false, direction);
    for (int row = 0; row < MZ_PAGE_SIDE; row++)
        movers[row] = shifted(to, row, shift);
    if (hex != MAZED_SQUARES) {
        const mz_shift other = mz_shift_of(hex, true, direction);
        const uint32_t pushed[2] = {pushed_in_row(hex, 0), pushed_in_row(hex, 1)};
        for (int row = 0; row < MZ_PAGE_SIDE; row++)
            movers[row] ^= (movers[row] ^ shifted(to, row, other)) & pushed[row % 2];
    } else if (mz_is_diagonal(direction)) {
        for (int row = 0; row < MZ_PAGE_SIDE; row++)
            movers[row] &= (uint32_t)mz_corner_allows(
                moves->corners, shifted(open, row, (mz_shift){shift.down, 0}),
                shifted(open, row, (mz_shift){0, shift.right}));
    }
    for (int row = 0; row < MZ_PAGE_SIDE; row++)
        movers[row] &= shifted(from, row, (mz_shift){0});
}

/* A byte for each of 32 bits: `value` where the bit is set. */
static inline simde__m256i spread_bits(uint32_t bits, int value) {
    const simde__m256i own_byte =
        simde_mm256_set_epi64x(0x0303030303030303, 0x0202020202020202, 0x0101010101010101, 0);
    const simde__m256i own_bit = simde_mm256_set1_epi64x((int64_t)UINT64_C(0x8040201008040201));
    const simde__m256i bytes =
        simde_mm256_shuffle_epi8(simde_mm256_set1_epi32((int32_t)bits), own_byte);
    const simde__m256i set = simde_mm256_cmpeq_epi8(simde_mm256_and_si256(bytes, own_bit), own_bit);
    return simde_mm256_and_si256(set, simde_mm256_set1_epi8((int8_t)value));
}

/* The upper byte of the ways of a row's nodes. Of a page one cell wide, the first column counts. */
static inline simde__m256i upper_bytes(mazed_hex hex, mazed_rect page, int row, uint32_t open) {
    const int unit = 1 << (MZ_CLASS_SHIFT - 8);
    const int row_class = row == 0 ? MZ_FIRST_ROW : row == page.rows - 1 ? MZ_LAST_ROW : 0;
    const simde__m256i col_class =
        simde_mm256_or_si256(spread_bits(1, MZ_FIRST_COL * unit),
                             spread_bits(1U << (page.cols - 1) & ~1U, MZ_LAST_COL * unit));
    const simde__m256i rest = simde_mm256_or_si256(
        spread_bits(pushed_in_row(hex, row), MZ_PUSHED * unit), spread_bits(open, MZ_OPEN >> 8));
    return simde_mm256_add_epi8(simde_mm256_add_epi8(col_class, rest),
                                simde_mm256_set1_epi8((int8_t)(row_class * unit)));
}

void MZ_KERNEL(mz_list_ways)(const mz_graph *graph, mazed_rect page, uint16_t *ways) {
    const unsigned directions = graph->moves->directions;
    const uint32_t inside = (uint32_t)mz_bits_through(page.cols - 1);
    patch open;
    read_patch(graph, NULL, page, &open);
    uint32_t movers[8][MZ_PAGE_SIDE];
    for (unsigned left = directions; left; left &= left - 1)
        find_movers(graph, page, &open, mz_lowest_bit(left), movers[mz_lowest_bit(left)]);

    for (int row = 0; row < page.rows; row++, ways += MZ_PAGE_SIDE) {
        simde__m256i lower = simde_mm256_setzero_si256();
#pragma GCC unroll 8
        for (int direction = 0; direction < 8; direction++)
            if (directions >> direction & 1)
                lower = simde_mm256_or_si256(
                    lower, spread_bits(movers[direction][row] & inside, 1 << direction));
        const simde__m256i upper = upper_bytes(graph->moves->lattice.hex, page, row,
                                               shifted(&open, row, (mz_shift){0}) & inside);
        const simde__m256i first = simde_mm256_unpacklo_epi8(lower, upper);
        const simde__m256i second = simde_mm256_unpackhi_epi8(lower, upper);
        simde_mm256_storeu_si256(ways, simde_mm256_permute2x128_si256(first, second, 0x20));
        simde_mm256_storeu_si256(ways + 16, simde_mm256_permute2x128_si256(first, second, 0x31));
    }
    memset(ways, 0, (size_t)(MZ_PAGE_SIDE - page.rows) * MZ_PAGE_SIDE * sizeof *ways);
}

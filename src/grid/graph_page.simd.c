/* Works out the ways of a page's nodes from bit planes, a row of 32 at a time. */
#include "grid/graph.h"

#include <simde/x86/avx2.h>
#include <string.h>

/* From the standing room if `gate` is NULL. */
static void read_rows(const mz_graph *graph, const mz_plane *gate, mazed_rect rect,
                      uint64_t *rows) {
    uint64_t words[2 * MZ_FRAME_SIDE];
    const mz_plane plane = {words, rect.rows, rect.cols, 1};
    if (gate)
        mz_read_plane(gate, &graph->moves->lattice, rect, &plane);
    else
        mz_read_room(graph->obstacles, rect, &plane);
    for (int row = 0; row < MZ_FRAME_SIDE; row++)
        rows[row] = row < rect.rows ? *mz_plane_row(&plane, row) : 0;
}

static void read_frame(const mz_graph *graph, mazed_rect page, mz_frame *frame) {
    const mazed_rect rect = {page.top - 1, page.left - 1, page.rows + 2, page.cols + 2};
    if (graph->read_frame) {
        *frame = (mz_frame){0};
        graph->read_frame(graph->source, rect, frame);
        return;
    }
    read_rows(graph, NULL, rect, frame->open);
    frame->gated = 0;
    for (int direction = 0; direction < 8; direction++) {
        if (graph->moves->gates[direction].bits) {
            read_rows(graph, &graph->moves->gates[direction], rect, frame->gates[direction]);
            frame->gated |= 1U << direction;
        }
    }
}

/* For each cell in a row of the page, the bit of a frame's plane that lies so far from it. */
static inline uint32_t shifted(const uint64_t *rows, int row, mz_shift shift) {
    return (uint32_t)(rows[row + 1 + shift.down] >> (1 + shift.right));
}

/* Pages start on even rows and columns, so parity within one is that of the grid. */
static inline uint32_t pushed_in_row(mazed_hex hex, int row) {
    return (mz_is_pushed(hex, row, 0) ? 0x55555555 : 0) |
           (mz_is_pushed(hex, row, 1) ? 0xAAAAAAAA : 0);
}

/* By row: the cells that have a move in a direction. */
static void find_movers(const mz_graph *graph, const mz_frame *frame, int direction,
                        uint32_t movers[MZ_PAGE_SIDE]) {
    const mz_moves *moves = graph->moves;
    const int gate = graph->reversed ? mz_opposite(direction) : direction;
    const uint64_t *open = frame->open;
    const uint64_t *from = open;
    const uint64_t *to = open;
    uint64_t passable[MZ_FRAME_SIDE];
    if (frame->gated >> gate & 1) {
        for (int row = 0; row < MZ_FRAME_SIDE; row++)
            passable[row] = frame->gates[gate][row] & open[row];
        *(graph->reversed ? &to : &from) = passable;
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
    mz_frame frame;
    read_frame(graph, page, &frame);
    uint32_t movers[8][MZ_PAGE_SIDE];
    for (unsigned left = directions; left; left &= left - 1)
        find_movers(graph, &frame, mz_lowest_bit(left), movers[mz_lowest_bit(left)]);

    for (int row = 0; row < page.rows; row++, ways += MZ_PAGE_SIDE) {
        simde__m256i lower = simde_mm256_setzero_si256();
#pragma GCC unroll 8
        for (int direction = 0; direction < 8; direction++)
            if (directions >> direction & 1)
                lower = simde_mm256_or_si256(
                    lower, spread_bits(movers[direction][row] & inside, 1 << direction));
        const simde__m256i upper = upper_bytes(graph->moves->lattice.hex, page, row,
                                               shifted(frame.open, row, (mz_shift){0}) & inside);
        const simde__m256i first = simde_mm256_unpacklo_epi8(lower, upper);
        const simde__m256i second = simde_mm256_unpackhi_epi8(lower, upper);
        simde_mm256_storeu_si256(ways, simde_mm256_permute2x128_si256(first, second, 0x20));
        simde_mm256_storeu_si256(ways + 16, simde_mm256_permute2x128_si256(first, second, 0x31));
    }
    memset(ways, 0, (size_t)(MZ_PAGE_SIDE - page.rows) * MZ_PAGE_SIDE * sizeof *ways);
}

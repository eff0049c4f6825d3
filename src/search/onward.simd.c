#include "search/onward.h"

#include <string.h>

enum { NEVER = MZ_BLOCK_SETS }; /* a block that no node has */

/* Those that hold the neighbour in a direction. */
static unsigned blocks_toward(int direction) {
    static const uint8_t blocks[8] = {0x3, 0xC, 0x5, 0xA, 0x1, 0x2, 0x4, 0x8};
    return blocks[direction];
}

/* In half cells, a step is the same from a pushed hex as from any other. */
static mz_shift in_half_cells(mazed_hex hex, int direction) {
    const mz_shift one = mz_shift_of(hex, false, direction);
    const mz_shift other = mz_shift_of(hex, true, direction);
    return (mz_shift){one.down + other.down, one.right + other.right};
}

/* Whether two steps end no more than one shortest step from where they began. */
static bool is_sharp_turn(const mz_moves *moves, int first, int second) {
    const mz_shift one = in_half_cells(moves->lattice.hex, first);
    const mz_shift other = in_half_cells(moves->lattice.hex, second);
    return abs(one.down + other.down) + abs(one.right + other.right) < 4;
}

/* The blocks that must be even for the second of two steps to be of no use. */
static unsigned blocks_to_skip(const mz_moves *moves, int first, int second) {
    const int back = mz_opposite(first);
    if (second == back || (mz_has(moves, MZ_UNGATED) && is_sharp_turn(moves, first, second)))
        return 0;
    const unsigned behind = blocks_toward(back);
    const unsigned ahead = blocks_toward(second);
    if (second == first || (mz_has(moves, MZ_STRAIGHT_ONLY) && second >= MAZED_LEFT))
        return NEVER;
    if (behind & ahead)
        return behind & ahead;
    if (!mz_is_diagonal(second))
        return NEVER;
    /* The other way runs along one side of the node, through two blocks. */
    for (int side = MAZED_UP;; side++)
        if ((blocks_toward(side) & ahead) && (blocks_toward(side) & behind))
            return blocks_toward(side);
}

static void list_worth(const mz_moves *moves, int direction, uint16_t worth[MZ_BLOCK_SETS]) {
    for (unsigned left = moves->directions; left; left &= left - 1) {
        const int next = mz_lowest_bit(left);
        const uint16_t needed = (uint16_t)blocks_to_skip(moves, direction, next);
        const uint16_t bit = (uint16_t)(1 << next);
        for (int even = 0; even < MZ_BLOCK_SETS; even++)
            worth[even] ^= needed & (uint16_t)~even ? 0 : bit;
    }
}

void MZ_KERNEL(mz_start_onward)(mz_onward *onward, mz_graph *graph) {
    const mz_moves *moves = graph->moves;
    /* Free cells and other diagonals make other ties. */
    const bool has_blocks = mz_has(moves, MZ_SQUARE | MZ_OCTILE) && !mz_has(moves, MZ_CORRIDORS) &&
                            graph->prices->least > 0;
    static uint8_t no_blocks;
    const uint32_t stride = mz_has(moves, MZ_STRAIGHT_ONLY) ? sizeof *graph->ways : 1;
    *onward = (mz_onward){.graph = graph,
                          .pages = has_blocks ? 0 : UINT32_MAX,
                          .blocks = &no_blocks,
                          .stride = has_blocks ? stride : 0};
    for (int how = 0; how < MZ_HOWS; how++)
        for (int even = 0; even < MZ_BLOCK_SETS; even++)
            onward->worth[how][even] = (uint16_t)(~(unsigned)MZ_DIRECTIONS | moves->directions);
    for (unsigned left = moves->directions; left; left &= left - 1) {
        const int direction = mz_lowest_bit(left);
        list_worth(moves, direction, onward->worth[direction]);
        for (int pushed = 0; pushed < 2; pushed++) {
            const mz_shift shift = mz_shift_of(moves->lattice.hex, pushed, direction);
            onward->inner[pushed][direction] =
                mz_entry((uint32_t)(shift.down * MZ_PAGE_SIDE + shift.right), (uint32_t)direction);
        }
    }
}

/* The steps that the cell in one corner of a block has within it. */
static inline uint8_t steps_within(unsigned directions, int vertical, int level) {
    return (uint8_t)(directions &
                     (1U << vertical | 1U << level | 1U << mz_diagonal_between(vertical, level)));
}

enum { SIDE = MZ_PAGE_SIDE, LAST_CORNER = MZ_PAGE_NODES - SIDE - 1 };

/* By a block's top left node: 1 if it allows every step. */
static void find_whole_blocks(const uint16_t *ways, unsigned directions, uint8_t *restrict even) {
    const uint8_t steps[4] = {steps_within(directions, MAZED_DOWN, MAZED_RIGHT),
                              steps_within(directions, MAZED_DOWN, MAZED_LEFT),
                              steps_within(directions, MAZED_UP, MAZED_RIGHT),
                              steps_within(directions, MAZED_UP, MAZED_LEFT)};
    uint8_t shut[MZ_PAGE_NODES + 1];
    for (int at = 0; at < MZ_PAGE_NODES; at++)
        shut[at] = (uint8_t)~ways[at];
    shut[MZ_PAGE_NODES] = 0;
    for (int at = 0; at <= LAST_CORNER; at++)
        even[at] = !(uint8_t)((shut[at] & steps[0]) | (shut[at + 1] & steps[1]) |
                              (shut[at + SIDE] & steps[2]) | (shut[at + SIDE + 1] & steps[3]));
    for (int at = SIDE - 1; at <= LAST_CORNER; at += SIDE)
        even[at] = 0;
}

static void keep_blocks_of_one_price(const uint8_t *page_codes, uint8_t *restrict even) {
    uint8_t codes[MZ_PAGE_NODES + 1] = {0};
    memcpy(codes, page_codes, MZ_PAGE_NODES);
    for (int at = 0; at <= LAST_CORNER; at++)
        even[at] &= (codes[at] == codes[at + 1]) & (codes[at] == codes[at + SIDE]) &
                    (codes[at] == codes[at + SIDE + 1]);
}

static inline uint8_t blocks_around(const uint8_t *even) {
    return (uint8_t)(even[-SIDE - 1] * (1 << MAZED_UP_LEFT) + even[-SIDE] * (1 << MAZED_UP_RIGHT) +
                     even[-1] * (1 << MAZED_DOWN_LEFT) + even[0] * (1 << MAZED_DOWN_RIGHT));
}

static void find_on_page(const mz_onward *onward, size_t first) {
    const mz_graph *graph = onward->graph;
    uint16_t *ways = graph->ways + first;
    uint8_t framed[SIDE + 1 + MZ_PAGE_NODES] = {0};
    uint8_t *even = framed + SIDE + 1;
    assert(!graph->codes.wide);
    find_whole_blocks(ways, graph->moves->directions, even);
    if (graph->codes.codes)
        keep_blocks_of_one_price((const uint8_t *)graph->codes.codes + first, even);
    uint8_t *blocks = onward->blocks;
    if (onward->stride == 1)
        for (size_t at = 0; at < MZ_PAGE_NODES; at++)
            blocks[first + at] = blocks_around(even + at);
    else
        for (size_t at = 0; at < MZ_PAGE_NODES; at++)
            ways[at] |= blocks_around(even + at);
}

void MZ_KERNEL(mz_find_even_blocks)(mz_onward *onward) {
    const mz_graph *graph = onward->graph;
    if (onward->capacity != graph->capacity)
        onward->blocks = onward->stride == 1
                             ? mz_graph_moved(graph, onward->blocks, onward->pages, 1)
                             : (void *)graph->ways;
    onward->capacity = graph->capacity;
    for (; onward->pages < graph->page_count; onward->pages++)
        find_on_page(onward, (size_t)onward->pages * MZ_PAGE_NODES);
}

/*
 * Two sweeps give each cell its height: how far the nearest wall of its own column is. Along a row,
 * a cell's square is then the least of height² + offset² over all columns.
 *
 * The column that gives the least never moves left as the cell moves right. So it is looked for at
 * the start of each block only, by bisection between the blocks already done, and a block's cells
 * try together just the columns from its own to the next one's. A row thus tries each column about
 * once, however far the walls are.
 */
#include "grid/distance_transform.h"

#include <simde/x86/avx2.h>
#include <string.h>

enum {
    LANES = 8,
    BLOCK = 2 * LANES, /* a vector of heights, or two of squares */
};

typedef struct {
    int cols, blocks, reach;
    int margin;               /* columns on either side that repeat those across the seam */
    uint16_t *heights;        /* by column */
    uint32_t *height_squares; /* by column, from `-margin` */
    uint32_t *offset_squares; /* by offset, negative ones too */
    int *nearest;             /* by block, and one more: the column that gives its start's least */
    uint32_t *squares;
} row_state;

static row_state new_row_state(mz_arena *arena, int cols, const mz_transform *transform) {
    row_state row = {.cols = cols, .blocks = (cols + BLOCK - 1) / BLOCK, .reach = transform->reach};
    row.margin = transform->wrap_x ? MZ_MIN(row.reach, cols) : 0;
    const int width = row.blocks * BLOCK;
    row.heights = MZ_NEW(arena, uint16_t, width);
    row.nearest = MZ_NEW(arena, int, row.blocks + 1);
    row.squares = MZ_NEW(arena, uint32_t, width);
    row.height_squares = MZ_NEW(arena, uint32_t, cols + 2 * row.margin + BLOCK) + row.margin;
    const int farthest = row.reach + BLOCK;
    row.offset_squares = MZ_NEW(arena, uint32_t, 2 * farthest + 1) + farthest;
    for (int offset = -farthest; offset <= farthest; offset++)
        row.offset_squares[offset] = (uint32_t)(offset * offset);
    return row;
}

/* One more than the heights in the row before, up to the reach, or 0 on a wall. */
static void step_heights(const row_state *row, const uint64_t *open, const uint16_t *before,
                         uint16_t *heights) {
    const simde__m256i lane_bits = simde_mm256_setr_epi16(1, 2, 4, 8, 16, 32, 64, 128, 256, 512,
                                                          1024, 2048, 4096, 8192, 16384, INT16_MIN);
    const simde__m256i reach = simde_mm256_set1_epi16((int16_t)row->reach);
    for (int col = 0, end = row->cols; col < end; col += BLOCK) {
        const simde__m256i bits = simde_mm256_set1_epi16((int16_t)(open[col / 64] >> col % 64));
        const simde__m256i is_open =
            simde_mm256_cmpeq_epi16(simde_mm256_and_si256(bits, lane_bits), lane_bits);
        const simde__m256i higher =
            simde_mm256_add_epi16(simde_mm256_loadu_si256(before + col), simde_mm256_set1_epi16(1));
        simde_mm256_storeu_si256(
            heights + col, simde_mm256_and_si256(is_open, simde_mm256_min_epu16(higher, reach)));
    }
}

/* The heights just before a sweep's first row: out of reach, but for walls across a seam. */
static void start_sweep(const row_state *row, const mz_plane *open, bool wraps, bool downward,
                        uint16_t *heights) {
    for (int col = 0; col < row->blocks * BLOCK; col++)
        heights[col] = (uint16_t)row->reach;
    for (int left = wraps ? MZ_MIN(row->reach, open->rows) : 0; left > 0; left--)
        step_heights(row, mz_plane_row(open, downward ? open->rows - left : left - 1), heights,
                     heights);
}

/* For each cell, how far the nearest wall below it is. */
static const uint16_t *sweep_upward(mazed_workspace *workspace, const row_state *row,
                                    const mz_plane *open, bool wraps) {
    const size_t width = (size_t)row->blocks * BLOCK;
    uint16_t *const depths = MZ_NEW(&workspace->arena, uint16_t, width * ((size_t)open->rows + 1));
    uint16_t *below = depths + width * (size_t)open->rows;
    start_sweep(row, open, wraps, false, below);
    for (int at = open->rows - 1; at >= 0; at--, below -= width) {
        step_heights(row, mz_plane_row(open, at), below, below - width);
        mz_spend(workspace, (size_t)row->blocks);
    }
    return depths;
}

static void square_heights(const row_state *row, const uint16_t *restrict depths) {
    uint16_t *restrict heights = row->heights;
    uint32_t *restrict squares = row->height_squares;
    const int cols = row->cols;
    const int margin = row->margin;
    for (int col = 0, end = row->blocks * BLOCK; col < end; col++) {
        heights[col] = MZ_MIN(heights[col], depths[col]);
        squares[col] = (uint32_t)heights[col] * heights[col];
    }
    memcpy(squares - margin, squares + cols - margin, (size_t)margin * sizeof *squares);
    memcpy(squares + cols, squares, (size_t)margin * sizeof *squares);
    /* Vectors read on past the last column, where they must find no wall. */
    for (int col = cols + margin; col < cols + margin + BLOCK; col++)
        squares[col] = row->offset_squares[row->reach];
}

static inline simde__m256i least_in_all_lanes(simde__m256i lanes) {
    lanes = simde_mm256_min_epu32(lanes, simde_mm256_permute2x128_si256(lanes, lanes, 1));
    lanes = simde_mm256_min_epu32(lanes, simde_mm256_shuffle_epi32(lanes, 0x4E));
    return simde_mm256_min_epu32(lanes, simde_mm256_shuffle_epi32(lanes, 0xB1));
}

/* A column that gives a cell its least square, knowing that one lies from `low` to `high`. */
static inline int nearest_column(const row_state *row, int col, int low, int high) {
    low = MZ_MAX(low, col - row->heights[col]);
    high = MZ_MIN(high, col + row->heights[col]);
    simde__m256i least = simde_mm256_set1_epi32(-1);
    simde__m256i found_from = simde_mm256_setzero_si256();
    for (int from = low; from <= high; from += LANES) {
        const simde__m256i sums =
            simde_mm256_add_epi32(simde_mm256_loadu_si256(row->height_squares + from),
                                  simde_mm256_loadu_si256(row->offset_squares + (from - col)));
        least = simde_mm256_min_epu32(least, sums);
        found_from = simde_mm256_blendv_epi8(found_from, simde_mm256_set1_epi32(from),
                                             simde_mm256_cmpeq_epi32(least, sums));
    }
    int froms[LANES];
    simde_mm256_storeu_si256(froms, found_from);
    const int lane = mz_lowest_bit((uint32_t)simde_mm256_movemask_ps(
        simde_mm256_castsi256_ps(simde_mm256_cmpeq_epi32(least, least_in_all_lanes(least)))));
    return froms[lane] + lane;
}

static void find_nearest_columns(const row_state *row) {
    int *nearest = row->nearest;
    const int blocks = row->blocks;
    const int last = row->cols - 1;
    nearest[blocks] = nearest_column(row, last, -row->margin, last + row->margin);
    nearest[0] = nearest_column(row, 0, -row->margin, last + row->margin);
    for (int stride = 1 << mz_highest_bit((uint64_t)blocks); stride > 0; stride /= 2)
        for (int block = stride; block < blocks; block += 2 * stride)
            nearest[block] = nearest_column(row, block * BLOCK, nearest[block - stride],
                                            nearest[MZ_MIN(block + stride, blocks)]);
}

static inline uint64_t lanes_above(simde__m256i squares, simde__m256i bound) {
    return (uint32_t)simde_mm256_movemask_ps(
        simde_mm256_castsi256_ps(simde_mm256_cmpgt_epi32(squares, bound)));
}

static void solve_blocks(row_state row, uint32_t too_near, uint64_t *open) {
    const simde__m256i bound = simde_mm256_set1_epi32((int)too_near);
    for (int block = 0, col = 0; block < row.blocks; block++, col += BLOCK) {
        /* In the last block both ends may be one cell, with its ties settled differently. */
        const int low = MZ_MIN(row.nearest[block], row.nearest[block + 1]);
        const int high = row.nearest[block + 1];
        simde__m256i left = simde_mm256_set1_epi32(-1);
        simde__m256i right = left;
        for (int from = low; from <= high; from++) {
            const simde__m256i height = simde_mm256_set1_epi32((int)row.height_squares[from]);
            const uint32_t *offsets = row.offset_squares + (col - from);
            left = simde_mm256_min_epu32(
                left, simde_mm256_add_epi32(height, simde_mm256_loadu_si256(offsets)));
            right = simde_mm256_min_epu32(
                right, simde_mm256_add_epi32(height, simde_mm256_loadu_si256(offsets + LANES)));
        }
        simde_mm256_storeu_si256(row.squares + col, left);
        simde_mm256_storeu_si256(row.squares + col + LANES, right);
        const uint64_t clear = lanes_above(left, bound) | lanes_above(right, bound) << LANES;
        open[col / 64] &= ~((clear ^ UINT16_MAX) << col % 64);
    }
}

void MZ_KERNEL(mz_transform_distances)(mazed_workspace *workspace, mz_plane *open,
                                       const mz_transform *transform) {
    assert(transform->reach >= 1 && transform->reach <= MZ_MAX_REACH);
    const row_state row = new_row_state(&workspace->arena, open->cols, transform);
    const uint16_t *depths = sweep_upward(workspace, &row, open, transform->wrap_y);
    start_sweep(&row, open, transform->wrap_y, true, row.heights);
    for (int at = 0; at < open->rows; at++, depths += row.blocks * BLOCK) {
        step_heights(&row, mz_plane_row(open, at), row.heights, row.heights);
        square_heights(&row, depths);
        find_nearest_columns(&row);
        solve_blocks(row, transform->too_near, mz_plane_row(open, at));
        if (transform->take_row)
            transform->take_row(transform->context, at, row.squares);
        mz_spend(workspace, (size_t)open->cols);
    }
}

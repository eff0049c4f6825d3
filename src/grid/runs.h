/* Connected groups of cells, found by union-find over their horizontal runs. */
#ifndef MAZED_GRID_RUNS_H
#define MAZED_GRID_RUNS_H

#include "base/simd.h"
#include "base/workspace.h"
#include "grid/bridges.h"
#include "mazed/terrain.h"

/* A plane whose set cells are numbered. */
typedef struct {
    mz_plane plane;
    uint32_t *before; /* for each word, laid out as the plane: the set cells ahead of it */
    uint32_t count;
} mz_numbered;

static inline mz_numbered mz_number_by_rows(mz_arena *arena, mz_plane plane) {
    const ptrdiff_t words = plane.rows * mz_plane_stride(&plane);
    mz_numbered numbered = {plane, MZ_NEW(arena, uint32_t, words), 0};
    for (ptrdiff_t word = 0; word < words; word++) {
        numbered.before[word] = numbered.count;
        numbered.count += mz_count_bits(plane.bits[word]);
    }
    return numbered;
}

/* In strips one word wide, each from top to bottom, so that near cells have near numbers. */
static inline mz_numbered mz_number_in_strips(mz_arena *arena, mz_plane plane) {
    const ptrdiff_t stride = mz_plane_stride(&plane);
    mz_numbered numbered = {plane, MZ_NEW(arena, uint32_t, plane.rows * stride), 0};
    for (int strip = 0; strip < plane.words; strip++) {
        for (ptrdiff_t word = strip; word < plane.rows * stride; word += stride) {
            numbered.before[word] = numbered.count;
            numbered.count += mz_count_bits(plane.bits[word]);
        }
    }
    return numbered;
}

/* The number of a set cell or, row by row, of the last one before a cell. */
static inline uint32_t mz_number_at(const mz_numbered *numbered, int row, int col) {
    const ptrdiff_t word = row * mz_plane_stride(&numbered->plane) + (col >> 6);
    return numbered->before[word] +
           mz_count_bits(numbered->plane.bits[word] & mz_bits_through(col & 63)) - 1;
}

/* The set cells, row by row. */
static inline mazed_cells mz_numbered_cells(mz_arena *arena, const mz_numbered *numbered) {
    const mz_plane *plane = &numbered->plane;
    mazed_cell *cells = MZ_NEW(arena, mazed_cell, numbered->count);
    size_t count = 0;
    for (int row = 0; row < plane->rows; row++)
        for (int word = 0; word < plane->words; word++)
            for (uint64_t bits = mz_plane_row(plane, row)[word]; bits; bits &= bits - 1)
                cells[count++] = mz_cell(row, word * 64 + mz_lowest_bit(bits));
    return (mazed_cells){cells, count};
}

typedef struct {
    mz_plane members;
    /* By direction (left and upward): where a cell may join that neighbour. No bits: anywhere. */
    mz_plane joins[8];
    int neighbors;
    mz_bridge_list bridges; /* each joins its ends, if both are members */
} mz_grouping;

/*
 * How members join on a board, links going both ways. With `kinds`, only those with equal codes in
 * it do. What that takes is left in the workspace's arena.
 */
mz_grouping mz_grouping_on(mazed_workspace *workspace, mz_plane members, const mazed_board *board,
                           int neighbors, const mazed_grid *kinds);

static inline bool mz_joins_members(const mz_grouping *grouping, mz_bridge bridge) {
    return mz_plane_get(&grouping->members, bridge.from.row, bridge.from.col) &&
           mz_plane_get(&grouping->members, bridge.to.row, bridge.to.col);
}

/* Where the cells of a word may join their neighbour in a direction. */
static inline uint64_t mz_joins_at(const mz_grouping *grouping, int direction, ptrdiff_t word) {
    const uint64_t *bits = grouping->joins[direction].bits;
    return bits ? bits[word] : ~UINT64_C(0);
}

typedef struct {
    mz_numbered starts;
    /* By run; groups are numbered by their first cells. One before and eight after may be read. */
    uint32_t *groups;
    uint32_t group_count;
    bool bridged; /* a group may skip rows */
} mz_runs;

static inline uint32_t mz_group_at(const mz_runs *runs, mazed_cell member) {
    return runs->groups[mz_number_at(&runs->starts, member.row, member.col)];
}

MZ_DECLARE_KERNEL(mz_runs, mz_group_runs, mazed_workspace *workspace, mz_arena *arena,
                  const mz_grouping *grouping);

/* The groups of open cells that a walker connects, were every step and link to go both ways. */
mz_runs mz_find_components(mazed_workspace *workspace, mz_arena *arena, const mz_plane *open,
                           const mazed_board *board, int neighbors, mazed_corners corners);

#endif

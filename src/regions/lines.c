#include "regions/lines.h"

/* The members that join the member before them in a direction, seams aside. */
static mz_plane continuations(mz_arena *arena, const mz_grouping *grouping, int direction) {
    const mz_plane *members = &grouping->members;
    const ptrdiff_t stride = mz_plane_stride(members);
    const mz_plane plane = mz_plane_new(arena, members->rows, members->cols);
    for (ptrdiff_t word = 0; word < members->rows * stride; word++) {
        const uint64_t *here = members->bits + word;
        const uint64_t before = direction == MAZED_RIGHT ? mz_left_of(here) : here[-stride];
        plane.bits[word] = *here & before & mz_joins_at(grouping, mz_opposite(direction), word);
    }
    return plane;
}

static bool holds(const mz_plane *plane, mazed_cell cell) {
    return mz_plane_get(plane, cell.row, cell.col);
}

/* The next cell of a line, which at the grid's edge lies across the seam. */
static mazed_cell next_cell(const mz_plane *plane, mazed_cell cell, int direction) {
    const mazed_cell next = mazed_advance(cell, direction, 1);
    return mz_cell(next.row == plane->rows ? 0 : next.row, next.col == plane->cols ? 0 : next.col);
}

static void add_line_over_seam(const mz_line_cells *lines, const mz_plane *continues,
                               mz_bridge seam, uint32_t min_line) {
    const int direction = lines->direction;
    uint32_t length = 2;
    mazed_cell first = seam.from;
    for (; holds(continues, first); length++)
        first = mazed_advance(first, direction, -1);
    /* A ring is the line from edge to edge, which needs no seam. */
    if (mz_same_cell(first, seam.to))
        return;
    mazed_cell last = seam.to;
    for (; holds(continues, mazed_advance(last, direction, 1)); length++)
        last = mazed_advance(last, direction, 1);
    for (mazed_cell cell = first; length >= min_line && !mz_same_cell(cell, last);) {
        mz_plane_set(&lines->leading, cell.row, cell.col);
        cell = next_cell(continues, cell, direction);
        mz_plane_set(&lines->following, cell.row, cell.col);
    }
}

static mz_line_cells find_lines(mazed_workspace *workspace, const mz_grouping *grouping,
                                int direction, uint32_t min_line) {
    mz_arena *arena = &workspace->arena;
    const mz_plane continues = continuations(arena, grouping, direction);
    const mazed_rect whole = {0, 0, continues.rows, continues.cols};
    mz_line_cells lines = {direction, mz_plane_new(arena, whole.rows, whole.cols),
                           mz_plane_crop(arena, &continues, whole)};
    const int steps = (int)MZ_MIN(min_line - 1, MAZED_MAX_SIDE);
    mz_plane_erode(&lines.following, direction, steps);
    mz_plane_dilate(&lines.following, direction, steps);
    const ptrdiff_t stride = mz_plane_stride(&continues);
    for (ptrdiff_t word = 0; word < whole.rows * stride; word++) {
        const uint64_t *here = lines.following.bits + word;
        lines.leading.bits[word] = direction == MAZED_RIGHT ? mz_right_of(here) : here[stride];
    }
    for (size_t i = 0; i < grouping->bridges.count; i++) {
        const mz_bridge bridge = grouping->bridges.items[i];
        if (bridge.direction == direction && mz_joins_members(grouping, bridge)) {
            add_line_over_seam(&lines, &continues, bridge, min_line);
            mz_spend(workspace, (size_t)(direction == MAZED_RIGHT ? whole.cols : whole.rows));
        }
    }
    return lines;
}

static uint64_t cells_at(const mz_line_cells *lines, ptrdiff_t word) {
    return lines->leading.bits[word] | lines->following.bits[word];
}

mz_lines mz_keep_lines(mazed_workspace *workspace, mz_grouping *grouping, uint32_t min_line) {
    const mz_lines lines = {find_lines(workspace, grouping, MAZED_RIGHT, min_line),
                            find_lines(workspace, grouping, MAZED_DOWN, min_line)};
    const mz_plane *members = &grouping->members;
    const ptrdiff_t words = members->rows * mz_plane_stride(members);
    for (ptrdiff_t word = 0; min_line > 1 && word < words; word++)
        members->bits[word] &= cells_at(&lines.across, word) | cells_at(&lines.down, word);
    return lines;
}

/* Where lines begin. With a `min_line` of 1, a lone cell is a line too. */
static uint64_t firsts_at(const mz_line_cells *lines, ptrdiff_t word, uint32_t min_line) {
    return ~lines->following.bits[word] & (min_line > 1 ? lines->leading.bits[word] : ~UINT64_C(0));
}

static mazed_line line_from(const mz_line_cells *lines, mazed_cell first) {
    mazed_line line = {first, 1, (uint16_t)lines->direction};
    for (mazed_cell cell = first; holds(&lines->leading, cell); line.length++)
        cell = next_cell(&lines->leading, cell, lines->direction);
    return line;
}

typedef struct {
    mazed_line line;
    uint32_t region;
} owned_line;

static void hand_out(mz_arena *arena, const owned_line *found, size_t found_count,
                     mazed_region *regions, uint32_t count) {
    for (size_t i = 0; i < found_count; i++)
        regions[found[i].region].line_count++;
    mazed_line *room = MZ_NEW(arena, mazed_line, found_count);
    for (uint32_t i = 0; i < count; i++) {
        regions[i].lines = room;
        room += regions[i].line_count;
        regions[i].line_count = 0;
    }
    for (size_t i = 0; i < found_count; i++) {
        mazed_region *region = &regions[found[i].region];
        region->lines[region->line_count++] = found[i].line;
    }
}

void mz_list_lines(mazed_workspace *workspace, const mz_lines *lines, const mz_grouping *grouping,
                   uint32_t min_line, const mz_runs *runs, mazed_region *regions, uint32_t count) {
    mz_arena *arena = &workspace->arena;
    const mz_plane *members = &grouping->members;
    const ptrdiff_t stride = mz_plane_stride(members);
    int rows = 0;
    for (uint32_t i = 0; i < count; i++)
        rows = MZ_MAX(rows, regions[i].bottom_right.row + 1);

    MZ_LIST(owned_line) found = {0};
    for (ptrdiff_t word = 0; word < rows * stride; word++) {
        const uint64_t rightward = members->bits[word] & firsts_at(&lines->across, word, min_line);
        const uint64_t downward = members->bits[word] & firsts_at(&lines->down, word, min_line);
        for (uint64_t firsts = rightward | downward; firsts; firsts &= firsts - 1) {
            const int bit = mz_lowest_bit(firsts);
            const mazed_cell first = mz_cell((int)(word / stride), (int)(word % stride) * 64 + bit);
            const uint32_t region = mz_group_at(runs, first);
            if (region < count && (rightward >> bit & 1))
                MZ_PUSH(arena, found, (owned_line){line_from(&lines->across, first), region});
            if (region < count && (downward >> bit & 1))
                MZ_PUSH(arena, found, (owned_line){line_from(&lines->down, first), region});
        }
        mz_spend(workspace, 1 + mz_count_bits(members->bits[word]));
    }
    hand_out(arena, found.items, found.count, regions, count);
}

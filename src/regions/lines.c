#include "regions/lines.h"

#include "grid/geometry.h"

/* The members that continue a line of at least `min_line` cells in a direction. */
static mz_plane continuations(mz_arena *arena, const mz_grouping *grouping, int direction,
                              uint32_t min_line) {
    const mz_plane *members = &grouping->members;
    const ptrdiff_t stride = mz_plane_stride(members);
    const uint64_t *repeats = grouping->repeats[mz_opposite(direction)].bits;
    mz_plane plane = mz_plane_new(arena, members->rows, members->cols);
    for (ptrdiff_t word = 0; word < members->rows * stride; word++) {
        const uint64_t *here = members->bits + word;
        const uint64_t before = direction == MAZED_RIGHT ? mz_left_of(here) : here[-stride];
        plane.bits[word] = *here & before & (repeats ? repeats[word] : ~UINT64_C(0));
    }
    const int length = (int)MZ_MIN(min_line - 1, MAZED_MAX_SIDE);
    mz_plane_erode(&plane, direction, length);
    mz_plane_dilate(&plane, direction, length);
    return plane;
}

mz_lines mz_keep_lines(mz_arena *arena, mz_grouping *grouping, uint32_t min_line) {
    const mz_lines lines = {continuations(arena, grouping, MAZED_RIGHT, min_line),
                            continuations(arena, grouping, MAZED_DOWN, min_line)};
    const mz_plane *members = &grouping->members;
    const ptrdiff_t stride = mz_plane_stride(members);
    for (ptrdiff_t word = 0; min_line > 1 && word < members->rows * stride; word++) {
        const uint64_t *across = lines.across.bits + word;
        const uint64_t *down = lines.down.bits + word;
        members->bits[word] &= *across | mz_right_of(across) | *down | down[stride];
    }
    return lines;
}

static mazed_line line_from(const mz_plane *continues, mazed_cell first, int direction) {
    int length = 1;
    while (mz_plane_get(continues, first.row + length * mazed_row_step(direction),
                        first.col + length * mazed_col_step(direction)))
        length++;
    return (mazed_line){first, (uint16_t)length, (uint16_t)direction};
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
    const uint64_t single = min_line == 1 ? ~UINT64_C(0) : 0;
    int rows = 0;
    for (uint32_t i = 0; i < count; i++)
        rows = MZ_MAX(rows, regions[i].bottom_right.row + 1);

    MZ_LIST(owned_line) found = {0};
    for (ptrdiff_t word = 0; word < rows * stride; word++) {
        const uint64_t *across = lines->across.bits + word;
        const uint64_t *down = lines->down.bits + word;
        const uint64_t rightward = members->bits[word] & ~*across & (mz_right_of(across) | single);
        const uint64_t downward = members->bits[word] & ~*down & (down[stride] | single);
        for (uint64_t firsts = rightward | downward; firsts; firsts &= firsts - 1) {
            const int bit = mz_lowest_bit(firsts);
            const mazed_cell first = mz_cell((int)(word / stride), (int)(word % stride) * 64 + bit);
            const uint32_t region = mz_group_at(runs, first);
            if (region < count && (rightward >> bit & 1))
                MZ_PUSH(arena, found,
                        (owned_line){line_from(&lines->across, first, MAZED_RIGHT), region});
            if (region < count && (downward >> bit & 1))
                MZ_PUSH(arena, found,
                        (owned_line){line_from(&lines->down, first, MAZED_DOWN), region});
        }
        mz_spend(workspace, 16);
    }
    hand_out(arena, found.items, found.count, regions, count);
}

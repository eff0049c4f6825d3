#include "grid/runs.h"

static mz_plane find_starts(mz_arena *arena, const mz_grouping *grouping) {
    const mz_plane *members = &grouping->members;
    const mz_plane starts = mz_plane_new(arena, members->rows, members->cols);
    for (ptrdiff_t word = 0; word < members->rows * mz_plane_stride(members); word++) {
        const uint64_t *here = members->bits + word;
        starts.bits[word] = *here & ~(mz_left_of(here) & mz_joins_at(grouping, MAZED_LEFT, word));
    }
    return starts;
}

/* A parent never comes after its child, so a group's root is its first run. */
static uint32_t root_of(uint32_t *parents, uint32_t run) {
    for (; parents[run] != run; run = parents[run])
        parents[run] = parents[parents[run]];
    return run;
}

/* A run of the row in hand is mostly one step from its root, and one of the row above two. */
static inline void join(uint32_t *parents, uint32_t run, uint32_t earlier) {
    uint32_t own = parents[run];
    uint32_t other = parents[parents[earlier]];
    if (MZ_UNLIKELY((parents[own] ^ own) | (parents[other] ^ other))) {
        own = root_of(parents, own);
        other = root_of(parents, other);
    }
    parents[MZ_MAX(own, other)] = MZ_MIN(own, other);
    parents[run] = MZ_MIN(own, other);
}

/* Joins the runs of the cells in `contacts` with those one row up and `shift` columns across. */
MZ_SPECIALIZED void join_contacts(const mz_runs *runs, ptrdiff_t word, uint64_t contacts,
                                  int shift) {
    const ptrdiff_t above = word - mz_plane_stride(&runs->starts.plane);
    const uint64_t *starts = runs->starts.plane.bits;
    uint32_t *parents = runs->groups;
    const uint64_t own_starts = starts[word];
    const uint32_t own_base = runs->starts.before[word] - 1;
    uint64_t other_starts = starts[above];
    uint32_t other_base = runs->starts.before[above] - 1;
    if (shift < 0) {
        other_starts <<= 1;
    } else if (shift > 0) {
        other_base += (uint32_t)(other_starts & 1);
        other_starts = mz_right_of(starts + above);
    }
    for (; contacts; contacts &= contacts - 1) {
        const uint64_t through = contacts ^ (contacts - 1);
        join(parents, own_base + mz_count_bits(own_starts & through),
             other_base + mz_count_bits(other_starts & through));
    }
}

/* Two runs are joined where they begin to touch: once, unless thin walls stand between them. */
static inline void join_with_row_above(const mz_runs *runs, const mz_grouping *grouping,
                                       ptrdiff_t word) {
    const ptrdiff_t stride = mz_plane_stride(&grouping->members);
    const uint64_t *here = grouping->members.bits + word;
    const uint64_t *starts = runs->starts.plane.bits + word;
    const uint64_t up = *here & here[-stride] & mz_joins_at(grouping, MAZED_UP, word);
    const uint64_t *up_joins = grouping->joins[MAZED_UP].bits;
    const uint64_t after_wall = up_joins ? ~mz_left_of(up_joins + word) : 0;
    join_contacts(runs, word, up & (*starts | starts[-stride] | after_wall), 0);
    if (grouping->neighbors == 4)
        return;

    const uint64_t ends = *here & (~mz_right_of(here) | mz_right_of(starts));
    const uint64_t up_left = mz_left_of(here - stride) & mz_joins_at(grouping, MAZED_UP_LEFT, word);
    const uint64_t up_right =
        mz_right_of(here - stride) & mz_joins_at(grouping, MAZED_UP_RIGHT, word);
    join_contacts(runs, word, *starts & up_left & ~up, -1);
    join_contacts(runs, word, ends & up_right & ~up, 1);
}

static void join_bridges(const mz_runs *runs, const mz_grouping *grouping) {
    for (size_t i = 0; i < grouping->bridges.count; i++) {
        const mz_bridge bridge = grouping->bridges.items[i];
        if (mz_joins_members(grouping, bridge))
            join(runs->groups, mz_number_at(&runs->starts, bridge.from.row, bridge.from.col),
                 mz_number_at(&runs->starts, bridge.to.row, bridge.to.col));
    }
}

/* Turns parents into the numbers of their groups, in place: a parent's turn has always come. */
static uint32_t number_groups(uint32_t *parents, uint32_t run_count) {
    uint32_t group_count = 0;
    for (uint32_t run = 0; run < run_count; run++) {
        const uint32_t parent = parents[run];
        /* A root is its own parent, and reads this back: no branch tells it from the others. */
        parents[run] = group_count;
        parents[run] = parents[parent];
        group_count += parent == run;
    }
    return group_count;
}

mz_runs MZ_KERNEL(mz_group_runs)(mazed_workspace *workspace, mz_arena *arena,
                                 const mz_grouping *grouping) {
    mz_runs runs = {.starts = mz_number_by_rows(arena, find_starts(arena, grouping))};
    runs.groups = MZ_NEW(arena, uint32_t, 1 + (size_t)runs.starts.count + 8) + 1;
    const mz_plane *members = &grouping->members;
    uint32_t run = 0;
    for (int row = 0; row < members->rows; row++) {
        const ptrdiff_t first = row * mz_plane_stride(members);
        for (const uint32_t end = runs.starts.before[first + members->words]; run < end; run++)
            runs.groups[run] = run;
        for (int word = 0; row > 0 && word < members->words; word++)
            join_with_row_above(&runs, grouping, first + word);
        mz_spend(workspace, (size_t)members->words * 8); /* contacts to a word, about */
    }
    join_bridges(&runs, grouping);
    runs.bridged = grouping->bridges.count > 0;
    runs.group_count = number_groups(runs.groups, runs.starts.count);
    return runs;
}

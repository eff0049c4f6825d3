#include "regions/measure.h"

#include "grid/geometry.h"
#include "regions/spans.h"

#include <simde/x86/avx2.h>

/* Reads a row's runs and returns their groups. */
static inline const uint32_t *read_row(mazed_workspace *workspace, mz_spans *spans,
                                       const mz_plane *members, const mz_runs *runs, int row) {
    mz_read_spans(spans, members, &runs->starts.plane, row);
    mz_spend(workspace, spans->count + (size_t)members->words);
    return runs->groups + runs->starts.before[row * mz_plane_stride(members)];
}

void MZ_KERNEL(mz_drop_small_groups)(mazed_workspace *workspace, const mz_plane *members,
                                     mz_runs *runs, uint32_t min_size) {
    const mz_mark mark = mz_arena_mark(&workspace->arena);
    uint32_t *sizes = MZ_ZEROED(&workspace->arena, uint32_t, runs->group_count);
    mz_spans spans = mz_spans_new(&workspace->arena, members->cols);
    for (int row = 0; row < members->rows; row++) {
        const uint32_t *groups = read_row(workspace, &spans, members, runs, row);
        for (size_t i = 0; i < spans.count; i++)
            sizes[groups[i]] += mz_span_length(&spans, i);
    }
    uint32_t *const numbers = sizes;
    uint32_t kept = 0;
    for (uint32_t group = 0; group < runs->group_count; group++) {
        const bool large = sizes[group] >= min_size;
        numbers[group] = large ? kept : MZ_NO_REGION;
        kept += large;
    }
    for (uint32_t run = 0; run < runs->starts.count; run++)
        runs->groups[run] = numbers[runs->groups[run]];
    runs->group_count = kept;
    mz_arena_release(&workspace->arena, mark);
}

/* Whether only a thin wall parts a run from one of its own group. A region has them as one. */
static inline bool goes_on(const mz_spans *spans, const uint32_t *groups, size_t i) {
    return i > 0 && spans->firsts[i] == spans->lasts[i - 1] + 1 && groups[i] == groups[i - 1];
}

static void list_group_runs(mazed_workspace *workspace, const mz_plane *members,
                            const mz_runs *runs, mazed_region *regions, uint32_t count,
                            size_t max_runs) {
    size_t left = 0;
    for (uint32_t i = 0; i < count; i++)
        left += regions[i].run_count;
    mz_require(left <= max_runs, MAZED_TOO_LARGE);
    mazed_run *room = MZ_NEW(&workspace->arena, mazed_run, left);
    for (uint32_t i = 0; i < count; i++) {
        regions[i].runs = room;
        room += regions[i].run_count;
        regions[i].run_count = 0;
    }
    mz_spans spans = mz_spans_new(&workspace->arena, members->cols);
    for (int row = 0; left > 0; row++) {
        const uint32_t *groups = read_row(workspace, &spans, members, runs, row);
        for (size_t i = 0; i < spans.count; i++) {
            if (groups[i] >= count)
                continue;
            mazed_region *region = &regions[groups[i]];
            if (!goes_on(&spans, groups, i))
                region->runs[region->run_count++] = (mazed_run){mz_cell(row, spans.firsts[i]), 0};
            region->runs[region->run_count - 1].length += mz_span_length(&spans, i);
            left -= !goes_on(&spans, groups, i);
        }
    }
}

/* Takes in a stretch of a row's runs, from `i`, that share a group; returns where it ends. */
static inline size_t add_runs(mazed_region *region, const mz_spans *spans, const uint32_t *groups,
                              size_t i, int row) {
    const size_t start = i;
    uint32_t size = mz_span_length(spans, i);
    uint32_t gaps = 0;
    while (++i < spans->count && groups[i] == groups[start]) {
        size += mz_span_length(spans, i);
        gaps += spans->firsts[i] != spans->lasts[i - 1] + 1;
    }
    if (region->size == 0)
        region->first = region->top_left = mz_cell(row, spans->firsts[start]);
    region->size += size;
    region->run_count += gaps + 1;
    region->top_left.col = MZ_MIN(region->top_left.col, spans->firsts[start]);
    region->bottom_right = mz_cell(row, MZ_MAX(region->bottom_right.col, spans->lasts[i - 1]));
    return i;
}

mazed_region *MZ_KERNEL(mz_measure_groups)(mazed_workspace *workspace, const mz_plane *members,
                                           const mz_runs *runs, uint32_t count, size_t max_runs) {
    mazed_region *regions = MZ_ZEROED(&workspace->arena, mazed_region, count);
    mz_spans spans = mz_spans_new(&workspace->arena, members->cols);
    for (int row = 0; row < members->rows && count > 0; row++) {
        const uint32_t *groups = read_row(workspace, &spans, members, runs, row);
        bool any = false;
        for (size_t i = 0; i < spans.count;) {
            any |= groups[i] < count;
            i = groups[i] < count ? add_runs(&regions[groups[i]], &spans, groups, i, row) : i + 1;
        }
        /* Once all have begun, a row without any of them is below them all, bridges aside. */
        if (!any && regions[count - 1].size && !runs->bridged)
            break;
    }
    if (max_runs)
        list_group_runs(workspace, members, runs, regions, count, max_runs);
    return regions;
}

/* For eight cells whose runs start at the bits of the index, a byte each: the starts so far. */
static void count_starts(uint64_t counts[256]) {
    counts[0] = 0;
    for (unsigned starts = 1; starts < 256; starts++)
        counts[starts] = counts[starts & (starts - 1)] +
                         (UINT64_C(0x0101010101010101) << 8 * mz_lowest_bit(starts));
}

/* Eight cells lie in eight runs at most, so one vector of groups and a shuffle label them. */
uint32_t *MZ_KERNEL(mz_label_cells)(mazed_workspace *workspace, const mz_plane *members,
                                    const mz_runs *runs) {
    const size_t cols = (size_t)members->cols;
    uint32_t *const labels = MZ_NEW(&workspace->arena, uint32_t, (size_t)members->rows * cols + 8);
    uint64_t counts[256];
    count_starts(counts);
    const simde__m256i lane_bits = simde_mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
    const uint32_t *latest = runs->groups - 1;
    for (int row = 0; row < members->rows; row++) {
        const uint8_t *cells = (const uint8_t *)mz_plane_row(members, row);
        const uint8_t *starts = (const uint8_t *)mz_plane_row(&runs->starts.plane, row);
        uint32_t *out = labels + (size_t)row * cols;
        for (size_t at = 0; at < (cols + 7) / 8; at++, out += 8) {
            const unsigned started = starts[at];
            const simde__m256i places =
                simde_mm256_cvtepu8_epi32(simde_mm_cvtsi64_si128((int64_t)counts[started & ~1U]));
            const simde__m256i groups = simde_mm256_permutevar8x32_epi32(
                simde_mm256_loadu_si256(latest + (started & 1)), places);
            const simde__m256i is_member = simde_mm256_cmpeq_epi32(
                simde_mm256_and_si256(simde_mm256_set1_epi8((int8_t)cells[at]), lane_bits),
                lane_bits);
            /* Subtracting all ones adds 1, which also turns MZ_NO_REGION into 0. */
            simde_mm256_storeu_si256(
                out, simde_mm256_and_si256(simde_mm256_sub_epi32(groups, is_member), is_member));
            latest += mz_count_bits(started);
        }
        mz_spend(workspace, cols / 8);
    }
    return labels;
}

#include "grid/pack.h"

#include <simde/x86/avx2.h>
#include <string.h>

/* A set of byte values: bit `value / 16 % 8` of `rows[value / 128][value % 16]`. */
typedef struct {
    simde__m256i rows[2];
} byte_set;

static byte_set byte_set_of(const mazed_grid *grid, mz_selection selection) {
    bool members[256] = {0};
    if (selection.members)
        memcpy(members, selection.members, MZ_MIN(grid->code_count, sizeof members));
    else if (selection.only < sizeof members)
        members[selection.only] = true;
    byte_set set;
    for (int half = 0; half < 2; half++) {
        simde__m128i row = simde_mm_setzero_si128();
        for (int bit = 7; bit >= 0; bit--)
            row = simde_mm_or_si128(simde_mm_add_epi8(row, row),
                                    simde_mm_loadu_si128(members + 128 * half + 16 * bit));
        set.rows[half] = simde_mm256_broadcastsi128_si256(row);
    }
    return set;
}

static inline uint32_t members_of_32(const byte_set *set, const uint8_t *codes) {
    const simde__m256i bytes = simde_mm256_loadu_si256(codes);
    const simde__m256i flipped = simde_mm256_xor_si256(bytes, simde_mm256_set1_epi8(INT8_MIN));
    const simde__m256i row = simde_mm256_or_si256(simde_mm256_shuffle_epi8(set->rows[0], bytes),
                                                  simde_mm256_shuffle_epi8(set->rows[1], flipped));
    const simde__m256i high =
        simde_mm256_and_si256(simde_mm256_srli_epi16(bytes, 4), simde_mm256_set1_epi8(7));
    const simde__m256i bit = simde_mm256_shuffle_epi8(
        simde_mm256_set1_epi64x((int64_t)UINT64_C(0x8040201008040201)), high);
    return (uint32_t)simde_mm256_movemask_epi8(
        simde_mm256_cmpeq_epi8(simde_mm256_and_si256(row, bit), bit));
}

static inline uint32_t equal_of_32(const uint8_t *a, const uint8_t *b) {
    return (uint32_t)simde_mm256_movemask_epi8(
        simde_mm256_cmpeq_epi8(simde_mm256_loadu_si256(a), simde_mm256_loadu_si256(b)));
}

static inline uint64_t bits_of_flags(const uint8_t flags[64]) {
    const uint8_t zeros[32] = {0};
    return ~(equal_of_32(flags, zeros) | (uint64_t)equal_of_32(flags + 32, zeros) << 32);
}

/* For wide codes, and the grid's last few. The compiler makes vectors of what it can. */
static uint64_t select_one_by_one(const mazed_grid *grid, size_t index, int count,
                                  mz_selection selection) {
    uint8_t flags[64] = {0};
    for (int i = 0; i < count; i++) {
        const uint32_t code = mazed_grid_code(grid, index + (size_t)i);
        flags[i] = selection.members ? selection.members[code] : code == selection.only;
    }
    return bits_of_flags(flags);
}

void MZ_KERNEL(mz_pack_selected)(mazed_workspace *workspace, const mazed_grid *grid,
                                 mazed_rect rect, mz_selection selection, mz_plane *plane) {
    const byte_set set = byte_set_of(grid, selection);
    const uint8_t *codes = grid->codes;
    const size_t vector_end = grid->wide ? 0 : mazed_grid_size(grid);
    const size_t cols = (size_t)grid->cols;
    const mz_plane out = *plane;
    const uint64_t last_mask = mz_plane_last_mask(&out);
    mz_spend(workspace, (size_t)rect.rows * (size_t)out.words);
    for (int row = 0; row < rect.rows; row++) {
        uint64_t *bits = mz_plane_row(&out, row);
        size_t index = (size_t)(rect.top + row) * cols + (size_t)rect.left;
        for (int word = 0; word < out.words; word++, index += 64) {
            if (MZ_UNLIKELY(index + 64 > vector_end)) {
                const int count = MZ_MIN(64, rect.cols - word * 64);
                bits[word] = select_one_by_one(grid, index, count, selection);
                mz_spend(workspace, 16);
            } else {
                bits[word] = members_of_32(&set, codes + index) |
                             (uint64_t)members_of_32(&set, codes + index + 32) << 32;
            }
        }
        bits[out.words - 1] &= last_mask;
    }
}

static uint64_t compare_one_by_one(const mazed_grid *grid, size_t index, int count, size_t back) {
    uint8_t flags[64] = {0};
    for (size_t at = MZ_MAX(index, back); at < index + (size_t)count; at++)
        flags[at - index] = mazed_grid_code(grid, at) == mazed_grid_code(grid, at - back);
    return bits_of_flags(flags);
}

void MZ_KERNEL(mz_pack_repeats)(mazed_workspace *workspace, const mazed_grid *grid, int direction,
                                mz_plane *plane) {
    const size_t back =
        (size_t)(-mazed_row_step(direction) * grid->cols - mazed_col_step(direction));
    const uint8_t *codes = grid->codes;
    const size_t vector_end = grid->wide ? 0 : mazed_grid_size(grid);
    const int words = plane->words;
    for (int row = 0; row < grid->rows; row++) {
        uint64_t *bits = mz_plane_row(plane, row);
        size_t index = (size_t)row * (size_t)grid->cols;
        for (int word = 0; word < words; word++, index += 64) {
            if (index >= back && index + 64 <= vector_end)
                bits[word] = equal_of_32(codes + index, codes + index - back) |
                             (uint64_t)equal_of_32(codes + index + 32, codes + index + 32 - back)
                                 << 32;
            else
                bits[word] =
                    compare_one_by_one(grid, index, MZ_MIN(64, grid->cols - word * 64), back);
        }
        bits[words - 1] &= mz_plane_last_mask(plane);
        mz_spend(workspace, (size_t)words);
    }
}

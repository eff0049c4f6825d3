#include "grid/moves.h"

#include <simde/x86/avx2.h>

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

static inline void moves_of_word(const uint64_t *here, ptrdiff_t stride, mazed_corners corners,
                                 uint64_t moves[8]) {
    const uint64_t up = moves[MAZED_UP] = here[-stride];
    const uint64_t down = moves[MAZED_DOWN] = here[stride];
    const uint64_t left = moves[MAZED_LEFT] = mz_left_of(here);
    const uint64_t right = moves[MAZED_RIGHT] = mz_right_of(here);
    moves[MAZED_UP_LEFT] = mz_left_of(here - stride) & mz_corner_allows(corners, up, left);
    moves[MAZED_UP_RIGHT] = mz_right_of(here - stride) & mz_corner_allows(corners, up, right);
    moves[MAZED_DOWN_LEFT] = mz_left_of(here + stride) & mz_corner_allows(corners, down, left);
    moves[MAZED_DOWN_RIGHT] = mz_right_of(here + stride) & mz_corner_allows(corners, down, right);
}

uint8_t *MZ_KERNEL(mz_list_moves)(mazed_workspace *workspace, const mz_plane *open, int neighbors,
                                  mazed_corners corners) {
    const size_t cols = (size_t)open->cols;
    /* Each row's last store spills into the next row, which is written later. */
    uint8_t *list = MZ_NEW(&workspace->arena, uint8_t, (size_t)open->rows * cols + 64);
    for (int row = 0; row < open->rows; row++) {
        const uint64_t *here = mz_plane_row(open, row);
        uint8_t *out = list + (size_t)row * cols;
        for (int word = 0; word < open->words; word++, here++) {
            uint64_t moves[8];
            moves_of_word(here, mz_plane_stride(open), corners, moves);
            for (int shift = 0; shift < 64; shift += 32, out += 32) {
                simde__m256i bytes = simde_mm256_setzero_si256();
                for (int direction = 0; direction < neighbors; direction++) {
                    const uint32_t bits = (uint32_t)((moves[direction] & *here) >> shift);
                    bytes = simde_mm256_or_si256(bytes, spread_bits(bits, 1 << direction));
                }
                simde_mm256_storeu_si256(out, bytes);
            }
        }
        mz_spend(workspace, (size_t)open->words * 4);
    }
    return list;
}

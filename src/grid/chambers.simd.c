#include "grid/chambers.h"

#include "base/workspace.h"

#include <simde/x86/avx2.h>
#include <string.h>

#define EVEN_BITS UINT64_C(0x5555555555555555)

enum {
    BATCH = 32, /* chambers of a row that are made at once */
    STRIPS_PER_BATCH = BATCH / MZ_STRIP,
    BAND = 128, /* rows that are made together, so that both rows and strips stay in the cache */
    SAMPLED_ROWS = 8, /* enough to tell a maze from open ground */
};

static bool are_all_walls(const mz_plane *open, int first_row, int first_col) {
    uint64_t any = 0;
    for (int row = first_row; row < open->rows && !(any & EVEN_BITS << first_col); row += 2) {
        const uint64_t *words = mz_plane_row(open, row);
        for (int word = 0; word < open->words; word++)
            any |= words[word];
    }
    return !(any & EVEN_BITS << first_col);
}

static mz_chambers place_chambers(const mz_floor_plan *plan) {
    const mazed_rect rect = plan->rect;
    bool gated = false;
    for (int direction = MAZED_UP; direction <= MAZED_RIGHT; direction++)
        gated |= plan->gates[direction].bits != NULL;
    for (int parity = 0; !gated && parity < 4; parity++) {
        const int top = parity / 2;
        const int left = parity % 2;
        if (are_all_walls(&plan->open, !top, !left))
            return (mz_chambers){.pitch = 2, .top = rect.top + top, .left = rect.left + left};
    }
    return (mz_chambers){.pitch = 1, .top = rect.top, .left = rect.left};
}

/* By direction, the cells of a word from which the next chamber can be reached. */
MZ_SPECIALIZED void find_ways(const mz_floor_plan *plan, int row, int word, int pitch,
                              uint64_t ways[4]) {
    const ptrdiff_t stride = mz_plane_stride(&plan->open);
    const uint64_t *here = mz_plane_row(&plan->open, row) + word;
    ways[MAZED_UP] = here[-stride];
    ways[MAZED_DOWN] = here[stride];
    ways[MAZED_LEFT] = mz_left_of(here);
    ways[MAZED_RIGHT] = mz_right_of(here);
    if (pitch == 2) {
        ways[MAZED_UP] &= row > 0 ? here[-2 * stride] : 0;
        ways[MAZED_DOWN] &= row + 1 < plan->open.rows ? here[2 * stride] : 0;
        ways[MAZED_LEFT] &= here[0] << 2 | here[-1] >> 62;
        ways[MAZED_RIGHT] &= here[0] >> 2 | here[1] << 62;
    }
#pragma GCC unroll 4
    for (int direction = MAZED_UP; pitch == 1 && direction <= MAZED_RIGHT; direction++) {
        const mz_plane *gate = &plan->gates[direction];
        if (gate->bits)
            ways[direction] &=
                mz_bits_from(mz_plane_row(gate, plan->rect.top + row) + word, plan->rect.left);
    }
}

mz_chambers MZ_KERNEL(mz_survey_chambers)(const mz_floor_plan *plan) {
    mz_chambers chambers = place_chambers(plan);
    const int pitch = chambers.pitch;
    const int top = chambers.top - plan->rect.top;
    const int rows = (plan->rect.rows - top + pitch - 1) / pitch;
    chambers.strip_size = (uint32_t)rows * MZ_STRIP;
    chambers.count = (size_t)rows * (size_t)(plan->open.words * 64 / pitch);

    const uint64_t columns =
        pitch == 1 ? ~UINT64_C(0) : EVEN_BITS << (chambers.left - plan->rect.left);
    size_t open = 1;
    size_t passages = 0;
    /* The stride is odd, so as not to fall in with a pattern of the walls. */
    for (int row = top; row < plan->rect.rows; row += (rows / SAMPLED_ROWS | 1) * pitch) {
        for (int word = 0; word < plan->open.words; word++) {
            const uint64_t here = mz_plane_row(&plan->open, row)[word] & columns;
            uint64_t ways[4];
            find_ways(plan, row, word, pitch, ways);
            open += mz_count_bits(here);
            passages +=
                mz_count_bits(here & ways[MAZED_DOWN]) + mz_count_bits(here & ways[MAZED_RIGHT]);
        }
    }
    chambers.passages_each = (double)passages / (double)open;
    return chambers;
}

/* Turns every bit, or every other, into a byte of all ones or none. */
MZ_SPECIALIZED simde__m256i bits_to_bytes(uint64_t bits, int pitch) {
    const int64_t ones = 0x0101010101010101;
    const int64_t halves = 0x0101010100000000;
    const simde__m256i sources =
        pitch == 1 ? simde_mm256_setr_epi64x(0, ones, 2 * ones, 3 * ones)
                   : simde_mm256_setr_epi64x(halves, halves + 2 * ones, halves + 4 * ones,
                                             halves + 6 * ones);
    const simde__m256i chosen = simde_mm256_set1_epi64x(
        (int64_t)(pitch == 1 ? UINT64_C(0x8040201008040201) : UINT64_C(0x4010040140100401)));
    const simde__m256i spread =
        simde_mm256_shuffle_epi8(simde_mm256_set1_epi64x((int64_t)bits), sources);
    return simde_mm256_cmpeq_epi8(simde_mm256_and_si256(spread, chosen), chosen);
}

/* Writes the bytes of the chambers from one bit of those words on. */
MZ_SPECIALIZED void write_batch(uint8_t *out, size_t strip_size, const uint64_t ways[4], int first,
                                int pitch) {
    simde__m256i bytes = simde_mm256_set1_epi64x((int64_t)MZ_LAST_IN_STRIP << 8 * (MZ_STRIP - 1) |
                                                 MZ_FIRST_IN_STRIP);
#pragma GCC unroll 4
    for (int direction = MAZED_UP; direction <= MAZED_RIGHT; direction++) {
        const simde__m256i open = bits_to_bytes(ways[direction] >> first, pitch);
        const simde__m256i bit = simde_mm256_set1_epi8((int8_t)(1 << direction));
        bytes = simde_mm256_or_si256(bytes, simde_mm256_and_si256(open, bit));
    }
    uint64_t pieces[STRIPS_PER_BATCH];
    simde_mm256_storeu_si256(pieces, bytes);
    for (size_t i = 0; i < STRIPS_PER_BATCH; i++)
        memcpy(out + i * strip_size, &pieces[i], MZ_STRIP);
}

MZ_SPECIALIZED void make_band(mz_floor_plan plan, mz_chambers chambers, int first_row, int end_row,
                              int pitch) {
    const size_t strip_size = chambers.strip_size;
    const size_t batch_size = STRIPS_PER_BATCH * strip_size;
    const int top = chambers.top - plan.rect.top;
    const int left = chambers.left - plan.rect.left;
    for (int word = 0; word < plan.open.words; word++) {
        uint8_t *strips = chambers.bytes + (size_t)(word * 2 / pitch) * batch_size;
        for (int row = first_row; row < end_row; row++) {
            uint64_t ways[4];
            find_ways(&plan, top + row * pitch, word, pitch, ways);
            uint8_t *out = strips + (size_t)row * MZ_STRIP;
            write_batch(out, strip_size, ways, left, pitch);
            if (pitch == 1)
                write_batch(out + batch_size, strip_size, ways, BATCH, pitch);
        }
    }
}

void MZ_KERNEL(mz_make_chambers)(mazed_workspace *workspace, const mz_floor_plan *plan,
                                 mz_chambers *chambers) {
    const int rows = (int)(chambers->strip_size / MZ_STRIP);
    chambers->bytes = MZ_NEW(&workspace->arena, uint8_t, chambers->count);
    for (int row = 0; row < rows; row += BAND) {
        const int end = MZ_MIN(row + BAND, rows);
        if (chambers->pitch == 1)
            make_band(*plan, *chambers, row, end, 1);
        else
            make_band(*plan, *chambers, row, end, 2);
        mz_spend(workspace, (size_t)plan->open.words * (size_t)(end - row));
    }
}

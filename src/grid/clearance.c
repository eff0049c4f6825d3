#include "grid/clearance.h"

#include "grid/board.h"
#include "grid/distance_transform.h"

#include <math.h>
#include <string.h>

enum {
    BYTE_CODES = UINT8_MAX + 1,
    /* Enough for every pair on a small map, and little to clear. */
    FEW_SLOTS = 1 << 12,
    /* With more slots than a share of the cells, the cache would outweigh the prices it saves. */
    CELLS_A_SLOT = 8,
};

/* The new code of the cells that share an old one and a distance. */
typedef struct {
    uint32_t old_code, square, code;
} cache_slot;

/*
 * Gives a code to each pair of an old code and a distance as it is met. A pair that has lost its
 * slot in the cache merely gets another code, so at worst each cell has its own.
 */
typedef struct {
    mz_arena *scratch, *kept;
    mazed_grid old;
    const double *old_prices;
    mazed_keep_away keep_away;
    uint32_t too_near, far; /* the last square without room, and the first without surcharge */
    cache_slot *cache;
    size_t slot_mask;
    MZ_LIST(double) prices;
    uint32_t *row_codes;
    uint8_t *bytes; /* in scratch, until the codes outgrow them */
    uint32_t *wide;
} recoding;

/* The largest square whose root is at most `distance`, short of the reach's own. */
static uint32_t square_within(double distance, int reach) {
    return (uint32_t)(distance < reach ? mz_squared_reach(distance) : reach * reach - 1);
}

static uint32_t add_price(recoding *job, uint32_t old_code, uint32_t square) {
    if (square <= job->too_near)
        return 0;
    const double nearness = square < job->far ? 1 - sqrt(square) / job->keep_away.distance : 0;
    MZ_PUSH(job->scratch, job->prices, job->old_prices[old_code] + job->keep_away.cost * nearness);
    return (uint32_t)job->prices.count - 1;
}

MZ_SPECIALIZED void look_up_row(recoding *job, size_t first, const uint32_t *squares, bool wide) {
    const mazed_grid old = {.codes = job->old.codes, .wide = wide};
    cache_slot *const cache = job->cache;
    uint32_t *const codes = job->row_codes;
    const uint32_t far = job->far;
    const size_t slot_mask = job->slot_mask;
    /* Odd, so that old codes fall on different slots however the mask cuts. */
    const size_t slots_a_code = (far + 1) | 1;
    for (size_t col = 0, cols = (size_t)job->old.cols; col < cols; col++) {
        const uint32_t old_code = mazed_grid_code(&old, first + col);
        const uint32_t square = MZ_MIN(squares[col], far);
        cache_slot *slot = &cache[(old_code * slots_a_code + square) & slot_mask];
        if (MZ_UNLIKELY(slot->old_code != old_code || slot->square != square))
            *slot = (cache_slot){old_code, square, add_price(job, old_code, square)};
        codes[col] = slot->code;
    }
}

static void recode_row(void *context, int row, const uint32_t *squares) {
    recoding *job = context;
    const size_t cols = (size_t)job->old.cols;
    const size_t first = (size_t)row * cols;
    if (job->old.wide)
        look_up_row(job, first, squares, true);
    else
        look_up_row(job, first, squares, false);

    uint8_t *restrict bytes = job->bytes;
    const uint32_t *restrict codes = job->row_codes;
    if (job->prices.count <= BYTE_CODES) {
        for (size_t col = 0; col < cols; col++)
            bytes[first + col] = (uint8_t)codes[col];
        return;
    }
    if (!job->wide) {
        job->wide = MZ_NEW(job->kept, uint32_t, mazed_grid_size(&job->old));
        for (size_t cell = 0; cell < first; cell++)
            job->wide[cell] = bytes[cell];
    }
    memcpy(job->wide + first, codes, cols * sizeof *codes);
}

static void start_recoding(recoding *job) {
    const size_t cells = mazed_grid_size(&job->old);
    const size_t pairs = job->old.code_count * ((size_t)job->far + 2);
    const size_t wanted = MZ_MIN(pairs, MZ_MAX(cells / CELLS_A_SLOT, FEW_SLOTS));
    job->slot_mask = mz_bits_through(mz_highest_bit(wanted));
    /* An empty slot says that a wall has code 0, as every cell without room does. */
    job->cache = MZ_ZEROED(job->scratch, cache_slot, job->slot_mask + 1);
    job->row_codes = MZ_NEW(job->scratch, uint32_t, job->old.cols);
    job->bytes = MZ_NEW(job->scratch, uint8_t, cells);
}

static void finish_recoding(recoding *job, mazed_grid *codes, const double **prices) {
    if (!job->prices.count)
        MZ_PUSH(job->scratch, job->prices, 1);
    codes->wide = job->wide;
    codes->codes =
        job->wide ? job->wide : mz_alloc_copy(job->kept, job->bytes, mazed_grid_size(codes), 1);
    codes->code_count = (uint32_t)job->prices.count;
    *prices = mz_alloc_copy(job->kept, job->prices.items, job->prices.count, sizeof **prices);
}

void mz_apply_clearance(mazed_workspace *workspace, mz_arena *kept, const mazed_rules *rules,
                        mz_plane *open, mazed_grid *codes, const double **prices) {
    /* No open cell is nearer to a wall than 1, or than the radius. */
    const bool surcharged =
        rules->keep_away.distance > MZ_MAX(rules->radius, 1) && rules->keep_away.cost > 0;
    if (!surcharged && rules->radius < 1)
        return;
    const double farthest = surcharged ? rules->keep_away.distance : rules->radius;
    const int reach = (int)fmin(farthest, hypot(open->rows, open->cols)) + 1;
    mz_require(reach <= MZ_MAX_REACH, MAZED_INVALID);

    mz_arena *scratch = &workspace->arena;
    const mz_mark mark = mz_arena_mark(scratch);
    mz_transform transform = {.wrap_x = rules->board.wrap_x,
                              .wrap_y = rules->board.wrap_y,
                              .reach = reach,
                              .too_near = square_within(rules->radius, reach)};
    recoding job;
    if (surcharged) {
        assert(kept != scratch);
        job = (recoding){.scratch = scratch,
                         .kept = kept,
                         .old = *codes,
                         .old_prices = *prices,
                         .keep_away = rules->keep_away,
                         .too_near = transform.too_near,
                         .far = square_within(farthest, reach) + 1};
        start_recoding(&job);
        transform.take_row = recode_row;
        transform.context = &job;
    }
    MZ_BEST(mz_transform_distances, workspace, open, &transform);
    if (surcharged)
        finish_recoding(&job, codes, prices);
    mz_arena_release(scratch, mark);
}

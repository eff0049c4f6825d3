#include "formats/picture/cracks.h"

#include <math.h>
#include <stdlib.h>

enum {
    FEWEST_TONES = 8, /* a picture with fewer was not smoothed, and each of its gaps is meant */
    THIN_WALL = 3,    /* pixels; a thicker one does not fade */
    LONGEST_SEAL = 4, /* from wall to wall */
};

typedef struct {
    const maze_body *body;
    const mz_plane *sealed;
    int reach;
} sealing;

/* No speck of noise, and no arrow that comes in from the paper. */
static bool is_wall(const sealing *job, uint32_t number) {
    const piece *part = &job->body->walls.items[number];
    return piece_length(part) >= job->body->corridor &&
           overhang(part, &job->body->shape.bounds) <= 1;
}

static void seal(const sealing *job, mazed_cell from, int down, int right) {
    const int steps = MZ_MAX(abs(down), abs(right));
    for (int step = 1; step < steps; step++) {
        const int row = from.row + (int)lround((double)down * step / steps);
        const int col = from.col + (int)lround((double)right * step / steps);
        if (hull_holds(&job->body->shape, row, col) &&
            !mz_plane_get(&job->body->walls.plane, row, col))
            mz_plane_set(job->sealed, row, col);
    }
}

static void seal_around(const sealing *job, mazed_cell from, uint32_t own) {
    const piece_set *walls = &job->body->walls;
    const int left = MZ_MAX(from.col - job->reach, 0);
    const int right = MZ_MIN(from.col + job->reach, walls->plane.cols - 1);
    const int bottom = MZ_MIN(from.row + job->reach, walls->plane.rows - 1);
    for (int row = MZ_MAX(from.row - job->reach, 0); row <= bottom; row++) {
        const uint64_t near =
            mz_bits_from(mz_plane_row(&walls->plane, row), left) & mz_bits_through(right - left);
        for (uint64_t starts = near & ~(near << 1); starts; starts &= starts - 1) {
            const int col = left + mz_lowest_bit(starts);
            const uint32_t other = piece_at(walls, row, col);
            if (other != own && is_wall(job, other))
                seal(job, from, row - from.row, col - from.col);
        }
    }
}

void seal_cracks(const surveyor *survey, const maze_body *body, const mz_plane *sealed) {
    const sealing job = {body, sealed, (int)MZ_MIN(body->corridor / 2.5, LONGEST_SEAL)};
    if (job.reach < 2 || survey->grid->code_count < FEWEST_TONES ||
        pitch_of(body) - body->corridor > THIN_WALL)
        return;
    for (int row = body->shape.bounds.top; row <= body->shape.bounds.bottom; row++) {
        run_cursor run = {.row = row};
        while (next_run(&body->walls, &run)) {
            if (!is_wall(&job, run.piece))
                continue;
            seal_around(&job, mz_cell(row, run.first), run.piece);
            if (run.end - 1 > run.first)
                seal_around(&job, mz_cell(row, run.end - 1), run.piece);
        }
        mz_spend(survey->workspace, (size_t)body->walls.plane.words + 32 * (size_t)run.seen);
    }
}

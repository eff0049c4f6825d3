/* The connected pieces of a plane: of walls, of floor, or of one colour. */
#ifndef MAZED_FORMATS_PICTURE_PIECES_H
#define MAZED_FORMATS_PICTURE_PIECES_H

#include "grid/runs.h"

/* What each step of a survey works with. */
typedef struct {
    mazed_workspace *workspace;
    mz_arena *arena; /* scratch memory, freed when the survey ends */
    const mazed_grid *grid;
} surveyor;

typedef struct {
    uint32_t size;
    int top, left, bottom, right; /* inclusive */
} piece;

typedef struct {
    mz_plane plane;
    mz_runs runs;
    piece *items; /* by their first cells */
    uint32_t count;
} piece_set;

static inline int piece_rows(const piece *part) {
    return part->bottom - part->top + 1;
}

static inline int piece_cols(const piece *part) {
    return part->right - part->left + 1;
}

static inline int piece_length(const piece *part) {
    return MZ_MAX(piece_rows(part), piece_cols(part));
}

static inline double piece_box_area(const piece *part) {
    return (double)piece_rows(part) * piece_cols(part);
}

/* How far a piece stands out of these bounds. */
static inline int overhang(const piece *part, const piece *bounds) {
    return MZ_MAX(MZ_MAX(bounds->top - part->top, part->bottom - bounds->bottom),
                  MZ_MAX(bounds->left - part->left, part->right - bounds->right));
}

/* The number of the piece that holds a set cell. */
static inline uint32_t piece_at(const piece_set *pieces, int row, int col) {
    return mz_group_at(&pieces->runs, mz_cell(row, col));
}

/* The cells whose codes are true in `members`. */
mz_plane select_pixels(const surveyor *survey, const bool *members);
mz_plane inverse_of(const surveyor *survey, const mz_plane *plane);
size_t count_pixels(const mz_plane *plane);

/* How much of the picture's own edge is set, from 0 to 1. */
double share_of_edge(const mz_plane *plane);

piece_set find_pieces(const surveyor *survey, mz_plane plane, int neighbors);

/* The cell of a piece that is nearest to the middle of its bounds. */
mazed_cell middle_of(const piece_set *pieces, uint32_t number);

/* Steps through one row's runs. Start with the row alone set. */
typedef struct {
    int row, first, end;
    uint32_t piece;
    uint32_t seen; /* runs of this row so far */
} run_cursor;

bool next_run(const piece_set *pieces, run_cursor *run);

#endif

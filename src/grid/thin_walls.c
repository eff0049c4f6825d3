#include "grid/thin_walls.h"

#include "grid/pack.h"

/* Shuts the sides on one edge of the rectangle that the cells beyond it shut. */
static void heed_cells_beyond(const mazed_board *board, mazed_rect rect, int direction,
                              mz_plane *side) {
    const mazed_thin_walls *thin = &board->thin_walls;
    const mz_lattice lattice = mz_lattice_of(&thin->masks, board);
    const bool vertical = 1 << direction & MZ_VERTICAL;
    for (int i = 0; i < (vertical ? rect.cols : rect.rows); i++) {
        const int row = !vertical ? i : direction == MAZED_UP ? 0 : rect.rows - 1;
        const int col = vertical ? i : direction == MAZED_LEFT ? 0 : rect.cols - 1;
        mazed_cell beyond;
        if (!mz_neighbor(&lattice, mz_cell(rect.top + row, rect.left + col), direction, &beyond))
            return;
        if (mz_shuts_side(thin, beyond, mz_opposite(direction)))
            mz_plane_clear(side, row, col);
    }
}

/* Turns planes of the sides that each cell shuts into those that neither of two cells does. */
static void agree_on_sides(const mz_plane sides[4]) {
    const mz_plane *shape = &sides[MAZED_UP];
    const ptrdiff_t stride = mz_plane_stride(shape);
    for (int row = 0; row < shape->rows; row++) {
        uint64_t *up = mz_plane_row(&sides[MAZED_UP], row);
        uint64_t *down = mz_plane_row(&sides[MAZED_DOWN], row);
        uint64_t *left = mz_plane_row(&sides[MAZED_LEFT], row);
        uint64_t *right = mz_plane_row(&sides[MAZED_RIGHT], row);
        for (int word = 0; word < shape->words; word++) {
            up[word] |= down[word - stride];
            down[word] |= up[word + stride];
            left[word] |= mz_left_of(right + word);
            right[word] |= mz_right_of(left + word);
        }
    }
    for (int direction = MAZED_UP; direction <= MAZED_RIGHT; direction++)
        mz_plane_invert(&sides[direction]);
}

void mz_open_sides(mazed_workspace *workspace, mz_arena *arena, const mazed_board *board,
                   mazed_rect rect, mz_plane sides[4]) {
    const mazed_thin_walls *thin = &board->thin_walls;
    bool *shuts = MZ_NEW(&workspace->arena, bool, thin->masks.code_count);
    for (int direction = MAZED_UP; direction <= MAZED_RIGHT; direction++) {
        for (uint32_t code = 0; code < thin->masks.code_count; code++)
            shuts[code] = thin->shut[code] >> direction & 1;
        sides[direction] = mz_plane_new(arena, rect.rows, rect.cols);
        MZ_BEST(mz_pack_selected, workspace, &thin->masks, rect, (mz_selection){.members = shuts},
                &sides[direction]);
    }
    agree_on_sides(sides);
    for (int direction = MAZED_UP; direction <= MAZED_RIGHT; direction++)
        heed_cells_beyond(board, rect, direction, &sides[direction]);
}

#include "grid/bridges.h"

/* The cells of `rect` that lie along a seam on one side of the grid. */
static mazed_rect along_seam(const mz_lattice *lattice, mazed_rect rect, int side) {
    const int row = side == MAZED_UP ? 0 : lattice->rows - 1;
    const int col = side == MAZED_LEFT ? 0 : lattice->cols - 1;
    if (1 << side & MZ_VERTICAL) {
        const bool touches = lattice->wrap_y && mz_contains(rect, mz_cell(row, rect.left));
        return (mazed_rect){row, rect.left, touches, rect.cols};
    }
    const bool touches = lattice->wrap_x && mz_contains(rect, mz_cell(rect.top, col));
    return (mazed_rect){rect.top, col, rect.rows, touches};
}

mz_bridge_list mz_seam_bridges(mz_arena *arena, const mz_lattice *lattice, const mazed_board *board,
                               int neighbors, mazed_rect rect) {
    mz_bridge_list bridges = {0};
    for (int side = MAZED_UP; side <= MAZED_RIGHT; side++) {
        const mazed_rect edge = along_seam(lattice, rect, side);
        for (uint32_t i = 0; i < mz_area(edge); i++) {
            const mazed_cell from = mz_cell_in(edge, i);
            const bool pushed = mz_is_pushed(lattice->hex, from.row, from.col);
            for (unsigned left = mz_directions_on(lattice->hex, neighbors); left;
                 left &= left - 1) {
                const int direction = mz_lowest_bit(left);
                const mz_shift shift = mz_shift_of(lattice->hex, pushed, direction);
                const bool outward =
                    shift.down * mazed_row_step(side) + shift.right * mazed_col_step(side) > 0;
                mazed_cell to;
                if (outward && mz_neighbor(lattice, from, direction, &to) &&
                    !mz_shuts_side(&board->thin_walls, from, direction) &&
                    !mz_shuts_side(&board->thin_walls, to, mz_opposite(direction)))
                    MZ_PUSH(arena, bridges, (mz_bridge){from, to, direction});
            }
        }
    }
    return bridges;
}

uint64_t mz_corner_neighbors(mazed_hex hex, int row, int direction) {
    const uint64_t even_columns = UINT64_C(0x5555555555555555);
    uint64_t cells = 0;
    for (int col = 0; col < 2; col++) {
        const mz_shift shift = mz_shift_of(hex, mz_is_pushed(hex, row, col), direction);
        cells |= shift.down && shift.right ? even_columns << col : 0;
    }
    return cells;
}

#include "grid/board.h"

#include "mazed/terrain.h"

static bool can_wrap(int size, bool alternates) {
    return size >= 3 && !(alternates && size % 2);
}

static void validate_links(const mazed_grid *grid, mazed_links links) {
    mz_require(links.count <= MAZED_MAX_LINKS, MAZED_INVALID);
    for (const mazed_link *link = links.items; links.count-- > 0; link++) {
        mz_require(link->cost >= 0 && link->cost <= MAZED_MAX_PRICE, MAZED_INVALID);
        mz_validate_cells(grid, (mazed_cells){(mazed_cell[]){link->from, link->to}, 2});
    }
}

void mz_validate_board(const mazed_grid *grid, const mazed_board *board, int neighbors) {
    const bool hexes = board->hex != MAZED_SQUARES;
    const bool hex_rows = mz_has_hex_rows(board->hex);
    const mazed_thin_walls *thin = &board->thin_walls;
    mz_require((unsigned)board->hex <= MAZED_HEX_EVEN_COLS &&
                   (neighbors == 4 || (neighbors == 8 && !hexes && !thin->shut)) &&
                   (!board->wrap_x || can_wrap(grid->cols, hexes && !hex_rows)) &&
                   (!board->wrap_y || can_wrap(grid->rows, hex_rows)) &&
                   !(board->outline && (board->wrap_x || board->wrap_y)),
               MAZED_INVALID);
    if (thin->shut) {
        mz_validate_grid(&thin->masks);
        mz_require(!hexes && thin->masks.rows == grid->rows && thin->masks.cols == grid->cols,
                   MAZED_INVALID);
    }
    for (int row = 0; board->outline && row < grid->rows; row++)
        mz_require(board->outline[row].end <= grid->cols, MAZED_INVALID);
    mz_validate_cells(grid, board->notches);
    validate_links(grid, board->links);
}

mazed_board mz_copy_board(mz_arena *arena, const mazed_board *board, int rows) {
    mazed_board copy = *board;
    if (board->links.count)
        copy.links.items =
            mz_alloc_copy(arena, board->links.items, board->links.count, sizeof(mazed_link));
    if (board->thin_walls.shut)
        copy.thin_walls.shut =
            mz_alloc_copy(arena, board->thin_walls.shut, board->thin_walls.masks.code_count, 1);
    if (board->outline)
        copy.outline = mz_alloc_copy(arena, board->outline, (size_t)rows, sizeof(mazed_span));
    if (board->notches.count)
        copy.notches.items =
            mz_alloc_copy(arena, board->notches.items, board->notches.count, sizeof(mazed_cell));
    return copy;
}

void mz_cut_to_outline(mz_plane *plane, mazed_rect rect, const mazed_board *board) {
    for (int row = 0; board->outline && row < rect.rows; row++) {
        const mazed_span inside = board->outline[rect.top + row];
        mz_plane_clear_span(plane, row, 0, inside.first - rect.left);
        mz_plane_clear_span(plane, row, inside.end - rect.left, rect.cols);
    }
    for (size_t i = 0; i < board->notches.count; i++) {
        const mazed_cell notch = board->notches.items[i];
        if (mz_contains(rect, notch))
            mz_plane_clear(plane, notch.row - rect.top, notch.col - rect.left);
    }
}

#include "search/board.h"

#include "grid/moves.h"

#include <string.h>

void mz_search_boards(mazed_workspace *workspace, const mz_obstacles *obstacles, mazed_rect core,
                       bool (*attempt)(const mz_board *board, void *context), void *context) {
    const mazed_grid *grid = &obstacles->terrain->grid;
    mz_arena *arena = &workspace->arena;
    const mz_mark mark = mz_arena_mark(arena);
    for (mz_window window = mz_window_around(grid, core);; mz_window_grow(&window, grid)) {
        const mz_board board = {
            .workspace = workspace,
            .arena = arena,
            .terrain = obstacles->terrain,
            .window = window,
            .rect = window.rect,
            .open = mz_standing_room(arena, obstacles, window.rect),
            .rim = mz_window_rim(arena, &window, grid),
        };
        mz_spend(workspace, mz_area(window.rect) / 16);
        if (attempt(&board, context))
            return;
        mz_arena_release(arena, mark);
    }
}

static bool is_open(const mz_board *board, mazed_cell cell) {
    return mz_contains(board->rect, cell) &&
           mz_plane_get(&board->open, cell.row - board->rect.top, cell.col - board->rect.left);
}

static mazed_cells border_exits(const mz_board *board, const mazed_cell *entry) {
    const mazed_terrain *terrain = board->terrain;
    const mazed_rect rect = board->rect;
    const int last_row = terrain->grid.rows - terrain->rules.agent_size;
    const int last_col = terrain->grid.cols - terrain->rules.agent_size;
    mazed_cell *exits = MZ_NEW(board->arena, mazed_cell, 2 * (rect.rows + rect.cols));
    size_t count = 0;
    for (int row = rect.top; row < rect.top + rect.rows && row <= last_row; row++) {
        const bool along = row == 0 || row == last_row;
        const int stride = along ? 1 : MZ_MAX(last_col, 1);
        const int end = MZ_MIN(rect.left + rect.cols - 1, last_col);
        for (int col = along ? rect.left : 0; col <= end; col += stride) {
            const mazed_cell cell = mz_cell(row, col);
            if (is_open(board, cell) && !(entry && mz_same_cell(cell, *entry)))
                exits[count++] = cell;
        }
    }
    return (mazed_cells){exits, count};
}

mazed_cells mz_board_exits(const mz_board *board, mazed_exits exits, const mazed_cell *entry) {
    if (exits.border)
        return border_exits(board, entry);
    mz_cell_list open = {0};
    for (size_t i = 0; i < exits.cells.count; i++)
        if (is_open(board, exits.cells.items[i]))
            MZ_PUSH(board->arena, open, exits.cells.items[i]);
    mz_spend(board->workspace, exits.cells.count);
    return (mazed_cells){open.items, open.count};
}

uint8_t *mz_board_moves(const mz_board *board) {
    return MZ_BEST(mz_list_moves, board->workspace, &board->open,
                   mz_direction_count(board->terrain), board->terrain->rules.corners);
}

mazed_grid mz_board_codes(const mz_board *board) {
    const mazed_grid *grid = &board->terrain->grid;
    if (board->window.whole)
        return *grid;
    const mazed_rect rect = board->rect;
    const size_t width = grid->wide ? sizeof(uint32_t) : sizeof(uint8_t);
    char *codes = mz_alloc(board->arena, mz_area(rect), width);
    for (int row = 0; row < rect.rows; row++) {
        const size_t from = mz_index_in(mz_whole(grid), mz_cell(rect.top + row, rect.left));
        memcpy(codes + (size_t)row * (size_t)rect.cols * width,
               (const char *)grid->codes + from * width, (size_t)rect.cols * width);
    }
    return (mazed_grid){rect.rows, rect.cols, codes, grid->wide, grid->code_count};
}

#include "regions/ordered_flood.h"

#include "grid/pack.h"
#include "grid/thin_walls.h"
#include "search/ordered_walk.h"

/* The grid is read a page at a time, as a small region may lie far apart by links and seams. */
typedef struct {
    mazed_workspace *workspace;
    const mazed_grid *grid;
    const mazed_flood_query *query;
    mazed_cells blocked, notches; /* row by row */
} reading;

static void clear_cells(const reading *job, mazed_cells cells, mazed_rect rect,
                        const mz_plane *plane) {
    for (size_t i = mz_next_within(cells, rect, 0); i < cells.count;
         i = mz_next_within(cells, rect, i + 1))
        if (!mz_same_cell(cells.items[i], job->query->entry))
            mz_plane_clear(plane, cells.items[i].row - rect.top, cells.items[i].col - rect.left);
}

static void add_rows(const mz_plane *plane, mz_shift place, uint64_t *rows) {
    for (int row = 0; row < plane->rows; row++)
        rows[place.down + row] |= *mz_plane_row(plane, row) << place.right;
}

/* Reads a rectangle within the grid into its place in a frame. */
static void read_piece(const reading *job, mazed_rect rect, mz_shift place, mz_frame *frame) {
    const mazed_flood_query *query = job->query;
    const mazed_board *board = &query->joining.board;
    mz_arena *arena = &job->workspace->arena;
    const mz_mark mark = mz_arena_mark(arena);
    mz_plane members = mz_plane_new(arena, rect.rows, rect.cols);
    MZ_BEST(mz_pack_selected, job->workspace, job->grid, rect,
            (mz_selection){query->members, mazed_grid_at(job->grid, query->entry)}, &members);
    mz_cut_to_outline(&members, rect, &(mazed_board){.outline = board->outline});
    clear_cells(job, job->notches, rect, &members);
    clear_cells(job, job->blocked, rect, &members);
    add_rows(&members, place, frame->open);
    if (board->thin_walls.shut) {
        mz_plane sides[4];
        mz_open_sides(job->workspace, arena, board, rect, sides);
        for (int direction = MAZED_UP; direction <= MAZED_RIGHT; direction++)
            add_rows(&sides[direction], place, frame->gates[direction]);
        frame->gated = MZ_STRAIGHT_WAYS;
    }
    mz_arena_release(arena, mark);
}

static void read_frame(const void *source, mazed_rect rect, mz_frame *frame) {
    const reading *job = source;
    const mazed_board *board = &job->query->joining.board;
    for (int down = -board->wrap_y; down <= board->wrap_y; down++) {
        for (int right = -board->wrap_x; right <= board->wrap_x; right++) {
            const mazed_rect lapped = {rect.top + down * job->grid->rows,
                                       rect.left + right * job->grid->cols, rect.rows, rect.cols};
            const mazed_rect piece = mz_overlap(lapped, mz_whole(job->grid));
            if (mz_area(piece))
                read_piece(job, piece, (mz_shift){piece.top - lapped.top, piece.left - lapped.left},
                           frame);
        }
    }
}

void mz_walk_region(mazed_workspace *workspace, const mazed_grid *grid,
                    const mazed_flood_query *query, mazed_flood_result *result) {
    const mazed_region *region = &result->region;
    mz_require(!query->max_trace || region->size <= query->max_trace, MAZED_TOO_LARGE);
    mz_arena *arena = &workspace->arena;
    mazed_rules rules = mazed_default_rules(NULL);
    rules.neighbors = query->neighbors;
    rules.corners = (mazed_corners)(MAZED_CORNERS_SQUEEZE - query->joining.cells_beside);
    rules.board = query->joining.board;
    const mz_moves moves = mz_moves_of(workspace, arena, grid, &rules, (mz_plane){0});
    const mz_obstacles none = {.workspace = workspace, .moves = &moves};
    const reading job = {workspace, grid, query, mz_sorted_cells(arena, query->joining.blocked),
                         mz_sorted_cells(arena, rules.board.notches)};
    mz_graph *graph = mz_graph_new(&none, NULL, (mazed_cells){&query->entry, 1}, false);
    graph->read_frame = read_frame;
    graph->source = &job;
    const mz_walk_plan plan = {.graph = graph,
                               .order = query->order,
                               .directions = query->directions,
                               .max_trace = query->max_trace};
    const mz_walk_log log = MZ_BEST(mz_walk, &plan);
    assert(log.visits == region->size);
    result->trace = (mazed_trace){log.cells.items, log.parents.items, log.cells.count};
    result->waves = log.waves.items;
    result->wave_count = log.waves.count;
}

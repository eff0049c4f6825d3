#include "grid/obstacles.h"

#include "grid/clearance.h"

#include <math.h>

/* Drawing the room of the whole grid costs about one unit of work for this many cells. */
enum { CELLS_PER_WORK = 16 };

/* The places from which a blocked cell keeps the walker, relative to that cell. */
typedef struct {
    int before, after; /* rows or columns */
    int64_t reach;     /* of a round walker, squared; otherwise -1, and all of the square */
} shadow;

static shadow shadow_of(const mz_moves *moves) {
    if (moves->radius == 0)
        return (shadow){MZ_MIN(moves->agent_size - 1, MAZED_MAX_SIDE), 0, -1};
    const int64_t reach = mz_squared_reach(moves->radius);
    const int extent = (int)sqrt((double)reach);
    return (shadow){extent, extent, reach};
}

/* The first blocked cell in the rectangle from index `i` on, or the count. */
static size_t next_within(const mz_obstacles *obstacles, mazed_rect rect, size_t i) {
    i = mz_next_within(obstacles->blocked, rect, i);
    if (i < obstacles->blocked.count &&
        mz_cell_key(obstacles->blocked.items[i]) == obstacles->exempt)
        return mz_next_within(obstacles->blocked, rect, i + 1);
    return i;
}

/* `row` and `col` are the blocked cell's, counted from the corner of `rect`. */
static bool cast_shadow(shadow shape, int row, int col, mazed_rect rect, const mz_plane *room) {
    if (!room) {
        const int64_t rows = mz_gap_along(row, 0, rect.rows, 0, false);
        const int64_t cols = mz_gap_along(col, 0, rect.cols, 0, false);
        return shape.reach < 0 || rows * rows + cols * cols <= shape.reach;
    }
    for (int at = MZ_MAX(row - shape.before, 0); at <= MZ_MIN(row + shape.after, rect.rows - 1);
         at++) {
        const int64_t left = shape.reach - (int64_t)(at - row) * (at - row);
        const int half = shape.reach < 0 ? 0 : (int)sqrt((double)left);
        mz_plane_clear_span(room, at, col - (shape.reach < 0 ? shape.before : half),
                            col + half + 1);
    }
    return false;
}

/* Clears the shadows on a rectangle from its plane; without one, says whether there are any. */
static bool cast_shadows(const mz_obstacles *obstacles, mazed_rect rect, const mz_plane *room) {
    const mz_lattice *lattice = &obstacles->moves->lattice;
    const shadow shape = shadow_of(obstacles->moves);
    const int extra = shape.before + shape.after;
    const size_t count = obstacles->blocked.count;
    for (int down = -lattice->wrap_y; down <= lattice->wrap_y; down++) {
        for (int right = -lattice->wrap_x; right <= lattice->wrap_x; right++) {
            const int top = rect.top + down * lattice->rows;
            const int left = rect.left + right * lattice->cols;
            const mazed_rect casters =
                mz_overlap((mazed_rect){top - shape.after, left - shape.after, rect.rows + extra,
                                        rect.cols + extra},
                           mz_all_of(lattice));
            for (size_t i = next_within(obstacles, casters, 0); i < count;
                 i = next_within(obstacles, casters, i + 1)) {
                const mazed_cell cell = obstacles->blocked.items[i];
                if (cast_shadow(shape, cell.row - top, cell.col - left, rect, room))
                    return true;
                mz_spend(obstacles->workspace, room ? (size_t)MZ_MIN(extra + 1, rect.rows) : 1);
            }
        }
    }
    return false;
}

static void draw_whole_room(mz_obstacles *obstacles) {
    const mz_moves *moves = obstacles->moves;
    mz_arena *arena = &obstacles->workspace->arena;
    mz_plane room = mz_plane_new(arena, moves->lattice.rows, moves->lattice.cols);
    mz_plane_invert(&room);
    for (size_t i = 0; i < obstacles->blocked.count; i++)
        if (mz_cell_key(obstacles->blocked.items[i]) != obstacles->exempt)
            mz_plane_clear(&room, obstacles->blocked.items[i].row, obstacles->blocked.items[i].col);
    if (moves->radius > 0)
        mz_apply_clearance(obstacles->workspace, arena,
                           &(mazed_rules){.board = moves->board, .radius = moves->radius}, &room,
                           NULL, NULL);
    mz_fit_square(arena, &room, &moves->lattice, moves->agent_size);
    mz_plane_intersect(&room, &moves->open);
    obstacles->room = room;
}

static void add_asking_cost(mz_obstacles *obstacles, size_t work) {
    obstacles->asking_cost += work;
    if (obstacles->asking_cost > mz_area(mz_all_of(&obstacles->moves->lattice)) / CELLS_PER_WORK)
        draw_whole_room(obstacles);
}

/* A binary search for each row of the walker that has a blocked cell. */
static size_t lookup_cost(const mz_obstacles *obstacles) {
    const shadow shape = shadow_of(obstacles->moves);
    return 8 * MZ_MIN((size_t)shape.before + (size_t)shape.after + 1, obstacles->blocked.count);
}

bool mz_is_clear(const mz_obstacles *obstacles, mazed_rect rect) {
    if (obstacles->blocked.count == 0)
        return true;
    mz_spend(obstacles->workspace, lookup_cost(obstacles));
    return !cast_shadows(obstacles, rect, NULL);
}

bool mz_can_stand(mz_obstacles *obstacles, mazed_cell cell) {
    const bool open = mz_plane_get(&obstacles->moves->open, cell.row, cell.col);
    if (obstacles->blocked.count == 0 || !open)
        return open;
    if (obstacles->room.bits)
        return mz_plane_get(&obstacles->room, cell.row, cell.col);
    add_asking_cost(obstacles, lookup_cost(obstacles));
    return mz_is_clear(obstacles, mz_rect_at(cell));
}

bool mz_try_step(mz_obstacles *obstacles, mazed_cell from, int direction, mazed_cell *to) {
    const mz_moves *moves = obstacles->moves;
    if (!mz_neighbor(&moves->lattice, from, direction, to) ||
        !mz_is_gate_open(moves, from, direction) || !mz_can_stand(obstacles, *to))
        return false;
    return !mz_is_diagonal(direction) ||
           mz_corner_allows(moves->corners, mz_can_stand(obstacles, mz_cell(to->row, from.col)),
                            mz_can_stand(obstacles, mz_cell(from.row, to->col)));
}

mz_obstacles mz_obstacles_of(mazed_workspace *workspace, const mz_moves *moves, mazed_cells blocked,
                             const mazed_cell *entry) {
    const mazed_grid grid = {.rows = moves->lattice.rows, .cols = moves->lattice.cols};
    assert(moves->open.bits);
    mz_validate_cells(&grid, blocked);
    mz_validate_cells(&grid, (mazed_cells){entry, entry != NULL});
    mz_obstacles obstacles = {.workspace = workspace,
                              .moves = moves,
                              .blocked = mz_sorted_cells(&workspace->arena, blocked),
                              .exempt = entry ? mz_cell_key(*entry) : UINT32_MAX};
    if (blocked.count) {
        const shadow shape = shadow_of(moves);
        const size_t side = (size_t)shape.before + (size_t)shape.after + 1;
        /* Each shadow is cast row by row, once for each page that the row meets. */
        add_asking_cost(&obstacles, blocked.count * side * (side / 32 + 1));
    }
    mz_require(!entry || mz_can_stand(&obstacles, *entry), MAZED_ENTRY_BLOCKED);
    return obstacles;
}

void mz_read_room(const mz_obstacles *obstacles, mazed_rect rect, const mz_plane *room) {
    const mz_moves *moves = obstacles->moves;
    mz_read_plane(obstacles->room.bits ? &obstacles->room : &moves->open, &moves->lattice, rect,
                  room);
    if (obstacles->blocked.count && !obstacles->room.bits)
        cast_shadows(obstacles, rect, room);
}

mz_plane mz_standing_room(mz_arena *arena, const mz_obstacles *obstacles, mazed_rect rect) {
    const bool whole = mz_area(rect) == mz_area(mz_all_of(&obstacles->moves->lattice));
    if (whole && (obstacles->room.bits || obstacles->blocked.count == 0))
        return obstacles->room.bits ? obstacles->room : obstacles->moves->open;
    const mz_plane room = mz_plane_new(arena, rect.rows, rect.cols);
    mz_read_room(obstacles, rect, &room);
    return room;
}

#include "grid/border.h"

#include "grid/terrain.h"

#include <stdlib.h>

/* Columns from `first` up to `end`; none if that is not past it. */
typedef struct {
    int first, end;
} span;

static span common(span a, span b) {
    return (span){MZ_MAX(a.first, b.first), MZ_MIN(a.end, b.end)};
}

static span outline_of(const mz_moves *moves, int row) {
    const mazed_span *outline = moves->board.outline;
    return outline ? (span){outline[row].first, outline[row].end} : (span){0, moves->lattice.cols};
}

/* The places in a row, which may be off the grid, where all of the walker is on the board. */
static span places_in(const mz_moves *moves, int row) {
    const mz_lattice *lattice = &moves->lattice;
    const int extra = MZ_MIN(moves->agent_size - 1, MAZED_MAX_SIDE);
    span places = {0, lattice->cols};
    if (!lattice->wrap_y)
        places = row >= 0 && row + extra < lattice->rows
                     ? common(outline_of(moves, row), outline_of(moves, row + extra))
                     : (span){0};
    places.end -= lattice->wrap_x ? 0 : extra;
    return places;
}

/* A row's border is what lies left and right of its inner part, which may be empty. */
typedef struct {
    span left, right;
    span above, below;
} edges;

static edges edges_of(const mz_moves *moves, int row) {
    const span places = places_in(moves, row);
    edges found = {.above = places_in(moves, row - 1), .below = places_in(moves, row + 1)};
    const int shrunk = !moves->lattice.wrap_x;
    span inner = common((span){places.first + shrunk, places.end - shrunk},
                        common(found.above, found.below));
    if (inner.first >= inner.end)
        inner.first = inner.end = (places.first + places.end) / 2;
    found.left = (span){places.first, inner.first};
    found.right = (span){inner.end, places.end};
    return found;
}

static bool holds(span columns, int col) {
    return col >= columns.first && col < columns.end;
}

/* Whether the walker can get out from a place on the border. */
static bool is_way_out(const mz_moves *moves, mazed_cell cell) {
    if (!mz_plane_get(&moves->open, cell.row, cell.col))
        return false;
    if (!moves->sides[MAZED_UP].bits)
        return true;
    for (int direction = MAZED_UP; direction <= MAZED_RIGHT; direction++) {
        mazed_cell next;
        const bool outward = !mz_neighbor(&moves->lattice, cell, direction, &next) ||
                             !mz_is_within_outline(&moves->board, next);
        if (outward && mz_plane_get(&moves->sides[direction], cell.row, cell.col))
            return true;
    }
    return false;
}

bool mz_is_on_border(const mz_moves *moves, mazed_cell cell) {
    const edges row = edges_of(moves, cell.row);
    return (holds(row.left, cell.col) || holds(row.right, cell.col)) && is_way_out(moves, cell);
}

MZ_SPECIALIZED void list_ways_out(mz_arena *arena, const mz_moves *moves, int row, span columns,
                                  mz_cell_list *list) {
    for (int col = columns.first; col < columns.end; col += 64) {
        uint64_t open = mz_bits_from(mz_plane_row(&moves->open, row), col) &
                        mz_bits_through(MZ_MIN(columns.end - col, 64) - 1);
        for (; open; open &= open - 1) {
            const mazed_cell cell = mz_cell(row, col + mz_lowest_bit(open));
            if (!moves->sides[MAZED_UP].bits || is_way_out(moves, cell))
                MZ_PUSH(arena, *list, cell);
        }
    }
}

void mz_list_border(mz_arena *arena, const mz_moves *moves, mazed_rect rect, mz_cell_list *list) {
    const span wanted = {rect.left, rect.left + rect.cols};
    edges found = {0};
    for (int row = rect.top; row < rect.top + rect.rows; row++) {
        /* Without an outline, the rows between the first and the last are all alike. */
        if (moves->board.outline || row <= rect.top + 1 ||
            row >= moves->lattice.rows - moves->agent_size)
            found = edges_of(moves, row);
        list_ways_out(arena, moves, row, common(found.left, wanted), list);
        list_ways_out(arena, moves, row, common(found.right, wanted), list);
    }
}

static void add_places(mz_arena *arena, int row, span columns, bool leftward, mz_cell_list *ring) {
    for (int i = 0; i < columns.end - columns.first; i++)
        MZ_PUSH(arena, *ring, mz_cell(row, leftward ? columns.end - 1 - i : columns.first + i));
}

/* Half of the border, clockwise: the top and the right side, or the bottom and the left side. */
static void trace_half(mz_arena *arena, const mz_moves *moves, bool downward, mz_cell_list *ring) {
    const int rows = moves->lattice.rows;
    for (int i = 0; i < rows; i++) {
        const int row = downward ? i : rows - 1 - i;
        const edges found = edges_of(moves, row);
        const bool is_top = found.above.first >= found.above.end;
        const bool is_bottom = !is_top && found.below.first >= found.below.end;
        if (downward ? is_top : is_bottom)
            add_places(arena, row, (span){found.left.first, found.right.end}, is_bottom, ring);
        else if (!is_top && !is_bottom)
            add_places(arena, row, downward ? found.right : found.left,
                       downward ? found.above.end > found.below.end
                                : found.above.first < found.below.first,
                       ring);
    }
}

/* A door, with its first cell row by row in front, by which doors sort as cells. */
typedef struct {
    mazed_cell first;
    mazed_door door;
} ranked_door;

typedef MZ_LIST(ranked_door) door_list;

static void add_door(mz_arena *arena, mazed_cells cells, door_list *doors) {
    const mazed_cell *one = &cells.items[(cells.count - 1) / 2];
    const mazed_cell *other = &cells.items[cells.count / 2];
    ranked_door ranked = {*one, {cells, mz_compare_cells(one, other) < 0 ? *one : *other}};
    for (size_t i = 0; i < cells.count; i++)
        if (mz_compare_cells(&cells.items[i], &ranked.first) < 0)
            ranked.first = cells.items[i];
    MZ_PUSH(arena, *doors, ranked);
}

static void split_into_doors(mz_arena *arena, const mz_moves *moves, mz_cell_list ring,
                             door_list *doors) {
    if (ring.count == 0)
        return;
    /* A grid one cell thick has a border with two ends. Any other is started from a wall. */
    const bool closed = mz_squared_distance(&moves->lattice, ring.items[0],
                                            mz_rect_at(ring.items[ring.count - 1])) <= 2 ||
                        moves->board.outline;
    size_t start = 0;
    while (closed && start < ring.count && is_way_out(moves, ring.items[start]))
        start++;
    mazed_cell *cells = MZ_NEW(arena, mazed_cell, ring.count);
    size_t count = 0;
    for (size_t i = 0; i < ring.count; i++) {
        const mazed_cell cell = ring.items[(start + i) % ring.count];
        const bool open = is_way_out(moves, cell);
        if (open)
            cells[count++] = cell;
        if (count && (!open || i + 1 == ring.count || moves->sides[MAZED_UP].bits)) {
            add_door(arena, (mazed_cells){cells, count}, doors);
            cells += count;
            count = 0;
        }
    }
}

mazed_doors mz_find_doors(mz_arena *arena, const mz_moves *moves) {
    door_list found = {0};
    mz_cell_list ring = {0};
    trace_half(arena, moves, true, &ring);
    if (moves->lattice.wrap_x || moves->lattice.wrap_y) { /* each half is then a ring of its own */
        split_into_doors(arena, moves, ring, &found);
        ring.count = 0;
    }
    trace_half(arena, moves, false, &ring);
    split_into_doors(arena, moves, ring, &found);

    if (found.count > 1)
        qsort(found.items, found.count, sizeof *found.items, mz_compare_cells);
    mazed_door *doors = MZ_NEW(arena, mazed_door, found.count);
    for (size_t i = 0; i < found.count; i++)
        doors[i] = found.items[i].door;
    return (mazed_doors){doors, found.count};
}

typedef struct {
    mazed_workspace *workspace;
    const mazed_terrain *terrain;
    mazed_doors *doors;
} doors_job;

static void find_doors(void *context) {
    const doors_job *job = context;
    *job->doors = mz_find_doors(&job->workspace->arena, &job->terrain->moves);
}

mazed_status mazed_find_doors(mazed_workspace *workspace, const mazed_terrain *terrain,
                              mazed_doors *doors) {
    *doors = (mazed_doors){0};
    return mz_run(workspace, find_doors, &(doors_job){workspace, terrain, doors});
}

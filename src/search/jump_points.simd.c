#include "search/jump_points.h"

#include "grid/moves.h"

#include <string.h>

enum {
    REMEMBERED_PER_CORNER = 12, /* jumps; enough for nearly all corners of game and city maps */
    REMEMBERED_BESIDES = 4096,  /* for open maps, whose few corners each see many others */
};

/* The open cells of a word, entered from an open one, where a wall ends on either side. */
MZ_SPECIALIZED uint64_t jump_points(const uint64_t *here, ptrdiff_t stride, bool rightward) {
    uint64_t (*const behind)(const uint64_t *) = rightward ? mz_left_of : mz_right_of;
    return *here & behind(here) &
           ((here[-stride] & ~behind(here - stride)) | (here[stride] & ~behind(here + stride)));
}

/* Sets the planes for rays backward and forward along the rows. */
static void find_passable(mz_arena *arena, const mz_plane *open, mz_plane passable[2]) {
    const ptrdiff_t stride = mz_plane_stride(open);
    uint64_t *backward = (passable[0] = mz_plane_new(arena, open->rows, open->cols)).bits;
    uint64_t *forward = (passable[1] = mz_plane_new(arena, open->rows, open->cols)).bits;
    for (ptrdiff_t word = 0, end = open->rows * stride; word < end; word++) {
        const uint64_t *here = open->bits + word;
        backward[word] = *here & ~jump_points(here, stride, false);
        forward[word] = *here & ~jump_points(here, stride, true);
    }
}

mz_jump_graph MZ_KERNEL(mz_jump_graph_of)(mz_arena *arena, const mz_plane *open, int neighbors) {
    mz_jump_graph graph = {
        .neighbors = neighbors, .open = *open, .open_turned = mz_plane_transposed(arena, open)};
    find_passable(arena, open, &graph.passable[MAZED_LEFT]);
    if (neighbors == 8)
        find_passable(arena, &graph.open_turned, &graph.passable[MAZED_UP]);

    /* A corner that stops a vertical ray stops a horizontal one too. */
    const mz_plane corners = mz_plane_new(arena, open->rows, open->cols);
    for (ptrdiff_t word = 0, end = open->rows * mz_plane_stride(open); word < end; word++)
        corners.bits[word] = open->bits[word] & ~(graph.passable[MAZED_LEFT].bits[word] &
                                                  graph.passable[MAZED_RIGHT].bits[word]);
    graph.corners = mz_number_in_strips(arena, corners);
    return graph;
}

mz_jump_graph MZ_KERNEL(mz_stopping_at_corners)(mz_arena *arena, const mz_jump_graph *graph) {
    const mz_plane *open = &graph->open;
    const mz_plane between = mz_plane_new(arena, open->rows, open->cols);
    for (ptrdiff_t word = 0, end = open->rows * mz_plane_stride(open); word < end; word++)
        between.bits[word] = open->bits[word] & ~graph->corners.plane.bits[word];
    mz_jump_graph stopping = *graph;
    stopping.passable[MAZED_LEFT] = stopping.passable[MAZED_RIGHT] = between;
    if (graph->neighbors == 8)
        stopping.passable[MAZED_UP] = stopping.passable[MAZED_DOWN] =
            mz_plane_transposed(arena, &between);
    stopping.memory = NULL;
    stopping.stops_at_corners = true;
    return stopping;
}

int64_t MZ_KERNEL(mz_count_islands)(const mz_jump_graph *graph) {
    const ptrdiff_t stride = mz_plane_stride(&graph->open);
    int64_t islands = 0;
    for (ptrdiff_t word = 0, end = graph->open.rows * stride; word < end; word++) {
        const uint64_t *here = graph->open.bits + word;
        const uint64_t beside = *here & mz_left_of(here);
        const uint64_t below = *here & here[-stride];
        const uint64_t block = beside & below & mz_left_of(here - stride);
        islands += (int64_t)mz_count_bits(beside) + mz_count_bits(below) - mz_count_bits(*here) -
                   mz_count_bits(block);
    }
    return islands;
}

/* The graph's planes as plain numbers, which the compiler can keep in registers. */
typedef struct {
    const mz_jump_graph *graph;
    const uint64_t *open;
    const uint64_t *stops; /* of a sweep; may be NULL */
    ptrdiff_t stride, turned_stride;
} scan;

static inline bool is_set(const scan *look, const uint64_t *plane, int row, int col) {
    return plane[row * look->stride + (col >> 6)] >> (col & 63) & 1;
}

/* A ray goes down or right by 1 or -1. Returns the end of the list, whose last item lacks its
 * corner's number so far. */
MZ_SPECIALIZED mz_jump *cast_ray(const scan *look, int row, int col, int down, int right,
                                 mz_jump *out) {
    const int direction =
        down ? (down > 0 ? MAZED_DOWN : MAZED_UP) : (right > 0 ? MAZED_RIGHT : MAZED_LEFT);
    const uint64_t *passable = look->graph->passable[direction].bits;
    if (down)
        row += down * (1 + mz_run_length(passable + col * look->turned_stride, row, down));
    else
        col += right * (1 + mz_run_length(passable + row * look->stride, col, right));
    *out = (mz_jump){mz_cell(row, col), (uint32_t)direction};
    return out + is_set(look, look->open, row, col);
}

/* From each cell of a diagonal, rays go along its two parts; from a column, left and right. */
MZ_SPECIALIZED mz_jump *sweep(const scan *look, int row, int col, int down, int right,
                              mz_jump *out) {
    while (is_set(look, look->open, row + down, col + right) &
           mz_corner_allows(MAZED_CORNERS_AVOID, is_set(look, look->open, row + down, col),
                            is_set(look, look->open, row, col + right))) {
        row += down;
        col += right;
        if (look->stops && is_set(look, look->stops, row, col)) {
            *out = (mz_jump){mz_cell(row, col), 0};
            return out + 1;
        }
        out = cast_ray(look, row, col, right ? down : 0, right ? 0 : -1, out);
        out = cast_ray(look, row, col, 0, right ? right : 1, out);
    }
    return out;
}

static void scan_directions(mz_arena *arena, const mz_jump_graph *graph, mazed_cell from,
                            unsigned directions, mz_jump_list *found) {
    const scan look = {graph, graph->open.bits,
                       graph->stops_at_corners ? graph->corners.plane.bits : NULL,
                       mz_plane_stride(&graph->open), mz_plane_stride(&graph->open_turned)};

    if (!found->items) /* two sweeps may cross each row, with two rays each */
        found->items = MZ_NEW(arena, mz_jump, 4 * graph->open.rows + 8);
    mz_jump *out = found->items;
#pragma GCC unroll 8
    for (int direction = 0; direction < 8; direction++) {
        const int down = mazed_row_step(direction);
        const int right = mazed_col_step(direction);
        if (!(directions >> direction & 1))
            continue;
        if (down && (right || graph->neighbors == 4))
            out = sweep(&look, from.row, from.col, down, right, out);
        else
            out = cast_ray(&look, from.row, from.col, down, right, out);
    }
    found->count = (size_t)(out - found->items);
    for (mz_jump *jump = found->items; jump < out; jump++)
        jump->arrival |= mz_number_at(&graph->corners, jump->cell.row, jump->cell.col) << 2;
}

void MZ_KERNEL(mz_jumps_from_start)(mz_arena *arena, const mz_jump_graph *graph, mazed_cell start,
                                    mz_jump_list *found) {
    scan_directions(arena, graph, start, (1U << graph->neighbors) - 1, found);
}

/* Straight on; and where a wall has just ended, around it and diagonally ahead. */
static unsigned directions_after(const mz_jump_graph *graph, mz_jump from) {
    const int heading = (int)(from.arrival & 3);
    const mazed_cell behind = mazed_advance(from.cell, heading, -1);
    unsigned directions = 1U << heading;
    const bool vertical = heading < MAZED_LEFT;
    const int first_side = vertical ? MAZED_LEFT : MAZED_UP;
    for (int side = first_side; side <= mz_opposite(first_side); side++) {
        const int down = mazed_row_step(side);
        const int right = mazed_col_step(side);
        const unsigned opens =
            mz_plane_get(&graph->open, from.cell.row + down, from.cell.col + right) &&
            !mz_plane_get(&graph->open, behind.row + down, behind.col + right);
        const int diagonal =
            vertical ? mz_diagonal_between(heading, side) : mz_diagonal_between(side, heading);
        directions |= opens << side | opens << diagonal;
    }
    return directions & ((1U << graph->neighbors) - 1);
}

void MZ_KERNEL(mz_jumps_after)(mz_arena *arena, const mz_jump_graph *graph, mz_jump from,
                               mz_jump_list *found) {
    scan_directions(arena, graph, from.cell, directions_after(graph, from), found);
    mz_jump_memory *memory = graph->memory;
    if (!memory || memory->used >= memory->capacity)
        return;
    const size_t place =
        atomic_fetch_add_explicit(&memory->used, found->count + 1, memory_order_relaxed);
    if (place + found->count + 1 > memory->capacity)
        return;
    memory->jumps[place].arrival = (uint32_t)found->count;
    memcpy(memory->jumps + place + 1, found->items, found->count * sizeof(mz_jump));
    atomic_store_explicit(&memory->places[from.arrival], (uint32_t)place, memory_order_release);
}

static void remember_corner(mazed_workspace *workspace, const mz_jump_graph *graph, mazed_cell cell,
                            mz_jump_list *found) {
    const uint32_t corner = mz_number_at(&graph->corners, cell.row, cell.col);
    for (uint32_t heading = graph->neighbors == 8 ? MAZED_UP : MAZED_LEFT; heading <= MAZED_RIGHT;
         heading++) {
        const bool vertical = heading < MAZED_LEFT;
        if (!mz_plane_get(&graph->passable[heading], vertical ? cell.col : cell.row,
                          vertical ? cell.row : cell.col))
            MZ_BEST(mz_jumps_after, &workspace->arena, graph,
                    (mz_jump){cell, corner << 2 | heading}, found);
    }
    mz_spend(workspace, 128);
}

void MZ_KERNEL(mz_remember_jumps)(mazed_workspace *workspace, mz_arena *arena, mz_jump_graph *graph,
                                  bool fill) {
    mz_jump_memory *memory = graph->memory = MZ_NEW(arena, mz_jump_memory, 1);
    const size_t count = graph->corners.count;
    const size_t capacity = REMEMBERED_PER_CORNER * count + MZ_MIN(REMEMBERED_BESIDES, 64 * count);
    *memory = (mz_jump_memory){MZ_ZEROED(arena, _Atomic uint32_t, 4 * count),
                               MZ_NEW(arena, mz_jump, capacity), capacity, 1};
    mz_jump_list found = {0};
    const mz_plane *corners = &graph->corners.plane;
    for (int word = 0; fill && word < corners->words; word++)
        for (int row = 0; row < corners->rows; row++)
            for (uint64_t bits = mz_plane_row(corners, row)[word]; bits; bits &= bits - 1)
                remember_corner(workspace, graph, mz_cell(row, word * 64 + mz_lowest_bit(bits)),
                                &found);
}

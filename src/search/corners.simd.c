#include "search/corners.h"

#include "grid/cost.h"
#include "grid/moves.h"

/* The cells of a word with a wall diagonally ahead, in the row `ahead`, and no wall between. */
static inline uint64_t corners_toward(const uint64_t *here, const uint64_t *ahead) {
    return *here & *ahead &
           ((mz_left_of(here) & ~mz_left_of(ahead)) | (mz_right_of(here) & ~mz_right_of(ahead)));
}

bool MZ_KERNEL(mz_find_corners)(mz_arena *arena, const mz_plane *open, int neighbors,
                                size_t max_nodes, mz_graph *graph) {
    const ptrdiff_t stride = mz_plane_stride(open);
    const mz_plane corners = mz_plane_new(arena, open->rows, open->cols);
    const mz_plane plain = mz_plane_new(arena, open->rows, open->cols);
    for (ptrdiff_t word = 0; word < open->rows * stride; word++) {
        const uint64_t *here = open->bits + word;
        corners.bits[word] =
            corners_toward(here, here - stride) | corners_toward(here, here + stride);
        plain.bits[word] = *here & ~corners.bits[word];
    }
    *graph = (mz_graph){.neighbors = neighbors,
                        .open = *open,
                        .corners = mz_number_cells(arena, corners),
                        .plain = plain};
    if (graph->corners.count > max_nodes)
        return false;

    graph->plain_turned = mz_plane_transposed(arena, &plain);
    mz_node *node = graph->nodes = MZ_NEW(arena, mz_node, graph->corners.count + 1);
    for (int row = 0; row < open->rows; row++)
        for (int word = 0; word < open->words; word++)
            for (uint64_t bits = mz_plane_row(&corners, row)[word]; bits; bits &= bits - 1)
                *node++ = (mz_node){.cell = mz_cell(row, word * 64 + mz_lowest_bit(bits))};
    return true;
}

typedef struct {
    mz_arena *arena;
    const mz_graph *graph;
    mazed_cell from;
    mz_edge_list *edges;
} scan;

/* How many plain cells follow a cell in a straight direction; exact only below `limit`. */
MZ_SPECIALIZED int plain_run(const mz_graph *graph, int row, int col, int down, int right,
                             int limit) {
    const uint64_t *bits =
        down ? mz_plane_row(&graph->plain_turned, col) : mz_plane_row(&graph->plain, row);
    const int at = down ? row : col;
    const bool rising = down + right > 0;
    for (int run = 0;; run += 64) {
        const uint64_t stops = ~mz_bits_from(bits, rising ? at + run + 1 : at - run - 64);
        if (stops)
            return run + (rising ? mz_lowest_bit(stops) : 63 - mz_highest_bit(stops));
        if (run + 64 >= limit)
            return limit;
    }
}

static inline void link_if_corner(const scan *look, int row, int col) {
    const mz_graph *graph = look->graph;
    if (!mz_plane_get(&graph->corners.plane, row, col))
        return;
    MZ_PUSH(look->arena, *look->edges,
            (mz_edge){.ticks = mz_open_ticks(look->from, mz_cell(row, col), graph->neighbors),
                      .to = mz_number_at(&graph->corners, row, col)});
}

/* Looks no farther than the ray before it did, and returns how far the next may look. */
MZ_SPECIALIZED int cast_ray(const scan *look, int row, int col, int down, int right, int limit) {
    const int run = plain_run(look->graph, row, col, down, right, limit);
    if (run >= limit)
        return limit;
    link_if_corner(look, row + (run + 1) * down, col + (run + 1) * right);
    return run;
}

/*
 * Steps away from the start and casts two rays from each cell: from a diagonal, along its two
 * parts; from a column, left and right.
 */
MZ_SPECIALIZED void sweep(const scan *look, int down, int right, int first_limit,
                          int second_limit) {
    const mz_graph *graph = look->graph;
    int row = look->from.row;
    int col = look->from.col;
    while (mz_can_step(&graph->open, MAZED_CORNERS_AVOID, row, col, down, right)) {
        row += down;
        col += right;
        if (!mz_plane_get(&graph->plain, row, col)) {
            link_if_corner(look, row, col);
            return;
        }
        first_limit = cast_ray(look, row, col, right ? down : 0, right ? 0 : -1, first_limit);
        second_limit = cast_ray(look, row, col, 0, right ? right : 1, second_limit);
    }
}

void MZ_KERNEL(mz_scan_edges)(mz_arena *arena, const mz_graph *graph, mazed_cell from, bool onward,
                              mz_edge_list *edges) {
    const scan look = {arena, graph, from, edges};
    const int far = MAZED_MAX_SIDE;
    const int right = cast_ray(&look, from.row, from.col, 0, 1, far);
    const int left = onward ? plain_run(graph, from.row, from.col, 0, -1, far)
                            : cast_ray(&look, from.row, from.col, 0, -1, far);
    if (graph->neighbors == 4) {
        sweep(&look, 1, 0, left, right);
        if (!onward)
            sweep(&look, -1, 0, left, right);
        return;
    }
    const int down = cast_ray(&look, from.row, from.col, 1, 0, far);
    sweep(&look, 1, -1, down, left);
    sweep(&look, 1, 1, down, right);
    if (onward)
        return;
    const int up = cast_ray(&look, from.row, from.col, -1, 0, far);
    sweep(&look, -1, -1, up, left);
    sweep(&look, -1, 1, up, right);
}

/* What joins the cells of a plane on any board, in the form that the runs are grouped by. */
#include "grid/runs.h"

#include "grid/pack.h"

static const int earlier[] = {MAZED_LEFT, MAZED_UP, MAZED_UP_LEFT, MAZED_UP_RIGHT};

static void narrow_joins(mz_plane *joins, mz_plane allowed) {
    for (ptrdiff_t word = 0; joins->bits && word < joins->rows * mz_plane_stride(joins); word++)
        allowed.bits[word] &= joins->bits[word];
    *joins = allowed;
}

static mz_plane hex_corners(mz_arena *arena, const mz_lattice *lattice, int direction) {
    const mz_plane plane = mz_plane_new(arena, lattice->rows, lattice->cols);
    for (int row = 0; row < plane.rows; row++) {
        const uint64_t cells = mz_corner_neighbors(lattice->hex, row, direction);
        for (int word = 0; word < plane.words; word++)
            mz_plane_row(&plane, row)[word] = cells;
    }
    return plane;
}

static mz_bridge_list list_bridges(mz_arena *arena, const mz_lattice *lattice,
                                   const mazed_board *board, int neighbors,
                                   const mazed_grid *kinds) {
    mz_bridge_list bridges = mz_seam_bridges(arena, lattice, board, neighbors, mz_all_of(lattice));
    for (size_t i = 0; i < board->links.count; i++) {
        const mazed_link *link = &board->links.items[i];
        MZ_PUSH(arena, bridges, (mz_bridge){link->from, link->to, MAZED_BY_LINK});
    }
    size_t kept = 0;
    for (size_t i = 0; i < bridges.count; i++) {
        const mz_bridge bridge = bridges.items[i];
        if (!kinds || mazed_grid_at(kinds, bridge.from) == mazed_grid_at(kinds, bridge.to))
            bridges.items[kept++] = bridge;
    }
    bridges.count = kept;
    return bridges;
}

mz_grouping mz_grouping_on(mazed_workspace *workspace, mz_plane members, const mazed_board *board,
                           int neighbors, const mazed_grid *kinds) {
    mz_arena *arena = &workspace->arena;
    const mazed_grid shape = {.rows = members.rows, .cols = members.cols};
    const mz_lattice lattice = mz_lattice_of(&shape, board);
    mz_grouping grouping = {.members = members,
                            .neighbors = board->hex == MAZED_SQUARES ? neighbors : 8,
                            .bridges = list_bridges(arena, &lattice, board, neighbors, kinds)};
    mz_plane open_sides[4];
    if (board->thin_walls.shut)
        mz_open_sides(workspace, arena, board, mz_whole(&shape), open_sides);
    for (int i = 0; i < grouping.neighbors / 2; i++) {
        const int direction = earlier[i];
        mz_plane *joins = &grouping.joins[direction];
        if (kinds) {
            *joins = mz_plane_new(arena, members.rows, members.cols);
            MZ_BEST(mz_pack_repeats, workspace, kinds, direction, joins);
        }
        if (board->thin_walls.shut)
            narrow_joins(joins, open_sides[direction]);
        if (board->hex != MAZED_SQUARES && mz_is_diagonal(direction))
            narrow_joins(joins, hex_corners(arena, &lattice, direction));
    }
    return grouping;
}

mz_runs mz_find_components(mazed_workspace *workspace, mz_arena *arena, const mz_plane *open,
                           const mazed_board *board, int neighbors, mazed_corners corners) {
    const int connecting = mz_connecting(neighbors, (int)(MAZED_CORNERS_SQUEEZE - corners));
    const mz_grouping grouping = mz_grouping_on(workspace, *open, board, connecting, NULL);
    return MZ_BEST(mz_group_runs, workspace, arena, &grouping);
}

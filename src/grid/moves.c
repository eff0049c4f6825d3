#include "grid/moves.h"

#include "grid/pack.h"
#include "grid/thin_walls.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    mazed_workspace *workspace;
    mz_arena *arena;
    const mazed_grid *grid;
    mz_moves *moves;
} construction;

static mz_plane plane_of(const construction *job, const bool *members) {
    mz_plane plane = mz_plane_new(job->arena, job->grid->rows, job->grid->cols);
    MZ_BEST(mz_pack_selected, job->workspace, job->grid, mz_whole(job->grid),
            (mz_selection){.members = members}, &plane);
    return plane;
}

/* Returns whether the table forbids anything. */
static bool add_one_way_gates(const construction *job, const uint8_t *ways_out) {
    mz_moves *moves = job->moves;
    bool *allowed = MZ_NEW(&job->workspace->arena, bool, job->grid->code_count);
    bool any = false;
    for (unsigned left = moves->directions; left; left &= left - 1) {
        const int direction = mz_lowest_bit(left);
        bool always = true;
        for (uint32_t code = 0; code < job->grid->code_count; code++)
            always &= allowed[code] = ways_out[code] >> direction & 1;
        if (always)
            continue;
        const mz_plane gate = plane_of(job, allowed);
        if (moves->gates[direction].bits)
            mz_plane_intersect(&gate, &moves->gates[direction]);
        moves->gates[direction] = gate;
        any = true;
    }
    return any;
}

static int compare_arcs(const void *a, const void *b) {
    const mz_arc *one = a;
    const mz_arc *other = b;
    const int order = mz_compare_cells(&one->at, &other->at);
    return order ? order : MZ_COMPARE(one->move, other->move);
}

static mz_arcs list_arcs(mz_arena *arena, const mz_moves *moves, bool inward) {
    const mazed_links links = moves->board.links;
    mz_arc *arcs = MZ_NEW(arena, mz_arc, 2 * links.count);
    size_t count = 0;
    for (size_t i = 0; i < links.count; i++) {
        const mazed_link *link = &links.items[i];
        const mazed_cell ends[2] = {link->from, link->to};
        for (size_t back = 0; back <= link->both_ways; back++)
            arcs[count++] =
                (mz_arc){ends[back ^ inward], ends[back ^ !inward],
                         (uint16_t)(MAZED_BY_LINK + 2 * i + back), link->cost * MZ_STRAIGHT};
    }
    qsort(arcs, count, sizeof *arcs, compare_arcs);
    return (mz_arcs){arcs, count};
}

mz_arcs mz_arcs_at(mz_arcs arcs, mazed_cell cell) {
    const size_t first = mz_first_arc(arcs, cell);
    size_t end = first;
    while (end < arcs.count && mz_same_cell(arcs.items[end].at, cell))
        end++;
    return (mz_arcs){arcs.items + first, end - first};
}

static bool has_open_block(const mz_moves *moves) {
    const mz_plane *open = &moves->open;
    const ptrdiff_t stride = mz_plane_stride(open);
    const uint64_t *up = moves->sides[MAZED_UP].bits;
    const uint64_t *left = moves->sides[MAZED_LEFT].bits;
    for (ptrdiff_t first = stride; first < open->rows * stride; first += stride) {
        uint64_t any = 0;
        for (ptrdiff_t word = first; word < first + open->words; word++) {
            const uint64_t *here = open->bits + word;
            const uint64_t joined =
                up ? up[word] & mz_left_of(up + word) & left[word] & left[word - stride]
                   : ~UINT64_C(0);
            any |= joined & *here & here[-stride] & mz_left_of(here) & mz_left_of(here - stride);
        }
        if (any)
            return true;
    }
    return false;
}

/* Sets the directions in use, and returns the traits of the lattice and its diagonals. */
static unsigned settle_steps(mz_moves *moves, const mazed_rules *rules) {
    const mz_lattice *lattice = &moves->lattice;
    moves->directions = mz_directions_on(lattice->hex, rules->neighbors);
    if (lattice->hex != MAZED_SQUARES) {
        moves->corners = MAZED_CORNERS_SQUEEZE;
        moves->diagonal_ticks = MZ_STRAIGHT;
        return 0;
    }
    const bool octile = rules->diagonal_cost == 0 || rules->diagonal_cost == M_SQRT2;
    const bool avoids = rules->corners == MAZED_CORNERS_AVOID;
    const bool corridors =
        moves->open.bits && !lattice->wrap_x && !lattice->wrap_y && !has_open_block(moves);
    moves->diagonal_ticks = octile ? MZ_DIAGONAL : rules->diagonal_cost * MZ_STRAIGHT;
    if (corridors && avoids)
        moves->directions = MZ_STRAIGHT_WAYS;
    const bool straight = moves->directions == MZ_STRAIGHT_WAYS;
    return MZ_SQUARE | mz_trait_if(corridors, MZ_CORRIDORS) |
           mz_trait_if(straight, MZ_STRAIGHT_ONLY) | mz_trait_if(straight || octile, MZ_OCTILE) |
           mz_trait_if(straight || avoids, MZ_NO_CUTTING);
}

mz_moves mz_moves_of(mazed_workspace *workspace, mz_arena *arena, const mazed_grid *grid,
                     const mazed_rules *rules, mz_plane open) {
    const mazed_board *board = &rules->board;
    mz_moves moves = {.lattice = mz_lattice_of(grid, board),
                      .board = *board,
                      .corners = rules->corners,
                      .agent_size = rules->agent_size,
                      .radius = rules->radius,
                      .open = open};
    const construction job = {workspace, arena, grid, &moves};
    const bool walled = board->thin_walls.shut;
    if (walled && open.bits) {
        mz_open_sides(workspace, arena, board, mz_whole(grid), moves.sides);
        for (int direction = MAZED_UP; direction <= MAZED_RIGHT; direction++)
            moves.gates[direction] = moves.sides[direction];
    }
    moves.traits = settle_steps(&moves, rules);
    const bool one_way = rules->ways_out && add_one_way_gates(&job, rules->ways_out);
    if (rules->terminals)
        moves.terminals = plane_of(&job, rules->terminals);
    for (int inward = 0; board->links.count && inward < 2; inward++)
        moves.arcs[inward] = list_arcs(arena, &moves, inward);

    const bool local = !board->wrap_x && !board->wrap_y && !board->links.count;
    const bool symmetric =
        !one_way && !rules->terminals && moves.arcs[MZ_OUTWARD].count == 2 * board->links.count;
    moves.traits |= mz_trait_if(local, MZ_LOCAL) | mz_trait_if(symmetric, MZ_SYMMETRIC) |
                    mz_trait_if(!walled && !one_way, MZ_UNGATED) |
                    mz_trait_if(!rules->terminals, MZ_THROUGH);
    return moves;
}

mz_moves mz_moves_both_ways(mz_arena *arena, const mz_moves *moves) {
    mz_moves loose = *moves;
    loose.traits |= MZ_SYMMETRIC | MZ_THROUGH;
    loose.terminals = (mz_plane){0};
    for (int direction = 0; direction < 8; direction++)
        loose.gates[direction] =
            mz_is_diagonal(direction) ? (mz_plane){0} : moves->sides[direction];
    const size_t count = moves->board.links.count;
    if (moves->arcs[MZ_OUTWARD].count < 2 * count) {
        mazed_link *links = mz_alloc_copy(arena, moves->board.links.items, count, sizeof *links);
        for (size_t i = 0; i < count; i++)
            links[i].both_ways = true;
        loose.board.links.items = links;
        loose.arcs[MZ_OUTWARD] = list_arcs(arena, &loose, false);
        loose.arcs[MZ_INWARD] = list_arcs(arena, &loose, true);
    }
    return loose;
}

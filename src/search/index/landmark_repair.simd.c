/* Makes neighbours differ by no more than their weight again, in all lanes at once. */
#include "search/index/landmarks.h"

#include <simde/x86/avx2.h>
#include <string.h>

enum { MOST_VISITS = 8 }; /* to a cell, on average: by then new landmarks would be done */

typedef struct {
    mz_landmarks *landmarks;
    mz_graph *graph;
    bool repair;
    mz_cell_list following; /* cells whose neighbours are to be looked at in the next round */
    mz_plane waiting;
} repairing;

static void look_again(repairing *job, mazed_cell cell) {
    if (!mz_plane_get(&job->waiting, cell.row, cell.col))
        MZ_PUSH(job->graph->arena, job->following, cell);
    mz_plane_set(&job->waiting, cell.row, cell.col);
}

/* Whether `to` is more than a weight above `from` in a group of lanes; a repair lowers it. */
static inline bool is_too_far(const repairing *job, const uint16_t *from, uint16_t *to,
                              uint16_t weight) {
    const simde__m256i known = simde_mm256_loadu_si256(to);
    const simde__m256i excess = simde_mm256_subs_epu16(
        known, simde_mm256_adds_epu16(simde_mm256_loadu_si256(from),
                                      simde_mm256_set1_epi16((int16_t)weight)));
    if (job->repair)
        simde_mm256_storeu_si256(to, simde_mm256_sub_epi16(known, excess));
    /* Not testz, whose portable form is wrong in SIMDe 0.7. */
    return simde_mm256_movemask_epi8(
               simde_mm256_cmpeq_epi16(excess, simde_mm256_setzero_si256())) != -1;
}

/* Returns false if the landmarks cannot serve. */
static bool visit(repairing *job, mazed_cell cell) {
    mz_graph *graph = job->graph;
    const uint32_t node = mz_open_node(graph, cell);
    if (!mz_is_resolved(graph, node))
        mz_resolve(graph, node);
    const uint16_t *lanes = mz_lanes_at(job->landmarks, cell);
    uint32_t untried = graph->ways[node] & MZ_OPEN ? mz_moves_from(graph, node) : 0;
    for (mz_step step; (step = mz_next_step(graph, node, &untried)).node != MZ_NO_NODE;) {
        const mazed_cell next = mz_cell_of(graph, step.node);
        uint16_t *next_lanes = mz_lanes_at(job->landmarks, next);
        double weight = 0;
        bool too_far = false;
        for (int lane = 0; lane < job->landmarks->lanes; lane += MZ_LANES) {
            if (lane == 0 || job->landmarks->directed)
                weight = mz_step_weight(job->landmarks, graph, node, step, lane / MZ_LANES);
            if (weight < 0)
                return false;
            too_far |= is_too_far(job, lanes + lane, next_lanes + lane, (uint16_t)weight);
        }
        if (too_far && !job->repair)
            return false;
        if (too_far)
            look_again(job, next);
    }
    return true;
}

/* Every move that a cell bears on has both its ends among these. */
static void look_around(repairing *job, mazed_cell cell) {
    const mz_moves *moves = job->graph->moves;
    look_again(job, cell);
    for (int direction = 0; direction < 8; direction++) {
        mazed_cell next;
        if (mz_neighbor(&moves->lattice, cell, direction, &next))
            look_again(job, next);
    }
    const mz_arcs arcs = moves->arcs[0].count ? mz_arcs_at(moves->arcs[0], cell) : (mz_arcs){0};
    for (size_t i = 0; i < arcs.count; i++)
        look_again(job, arcs.items[i].other);
}

bool MZ_KERNEL(mz_check_landmarks)(mazed_workspace *workspace, const mazed_terrain *terrain,
                                   mazed_cells changed, mz_landmarks *landmarks, bool repair) {
    const mazed_grid *grid = &terrain->grid;
    repairing job = {landmarks, mz_two_way_graph(workspace, terrain), repair,
                     .waiting = mz_plane_new(&workspace->arena, grid->rows, grid->cols)};
    for (size_t i = 0; i < changed.count; i++) {
        /* What a cell held before it was a wall, or so dear, would only drag its neighbours down.
         */
        if (repair)
            memset(mz_lanes_at(landmarks, changed.items[i]), 0xFF,
                   (size_t)landmarks->lanes * sizeof(uint16_t));
        look_around(&job, changed.items[i]);
    }
    mz_cell_list round = {0};
    for (size_t visits = 0; job.following.count; visits += round.count) {
        const mz_cell_list spent = round;
        round = job.following;
        job.following = (mz_cell_list){spent.items, 0, spent.capacity};
        if (visits > MOST_VISITS * mazed_grid_size(grid))
            return false;
        for (size_t i = 0; i < round.count; i++) {
            mz_plane_clear(&job.waiting, round.items[i].row, round.items[i].col);
            mz_spend(workspace, 16);
            if (!visit(&job, round.items[i]))
                return false;
        }
    }
    return true;
}

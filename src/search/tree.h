/* The ways back that a search of the graph leaves: one byte for each state that it reached. */
#ifndef MAZED_SEARCH_TREE_H
#define MAZED_SEARCH_TREE_H

#include "base/hash_index.h"
#include "search/goals.h"
#include "search/route.h"

/* The bits of a state's mark. */
enum {
    MZ_CAME_BY = 7, /* the direction that it was entered in or, with headings, the heading before */
    MZ_CAME_BY_LINK = 8,
    MZ_SOURCE = 16,
    MZ_SEEN = 32, /* Dijkstra's search: since it was last gone on from */
    MZ_GOAL = 64,
    MZ_NOTED = 128, /* as an arrival */
};

/* A state is a node or, when turns cost, a node and the heading on entering it. */
typedef struct {
    const mz_graph *graph;
    int heading_bits;
    uint8_t *marks;
    uint16_t *links; /* by a cell's first inward arc and a heading: the move that led there */
    uint32_t pages, capacity; /* of the graph, that the marks are ready for */

    const mz_query *query;
    const mz_goals *goals;   /* may be NULL */
    mz_cell_list goal_cells; /* scratch */
} mz_tree;

/* With no marks yet. */
mz_tree *mz_tree_new(const mz_graph *graph, int heading_bits);

/* The states of these goals' cells start as MZ_GOAL. */
static inline void mz_tree_mark_goals(mz_tree *tree, const mz_query *query, const mz_goals *goals) {
    assert(tree->pages == 0);
    tree->query = query;
    tree->goals = goals;
}

/* Gives marks to the pages that the graph has opened since the last call. It may move them all. */
void mz_tree_catch_up(mz_tree *tree);

/* Notes the link by which a state was entered; its mark is the caller's to set. */
void mz_note_link(mz_tree *tree, uint32_t state, int move);

uint32_t mz_state_before(const mz_tree *tree, uint32_t state);

/* Adds the legs that lead to a state to an empty route, last leg first. */
void mz_retrace(const mz_tree *tree, uint32_t state, mz_arena *arena, mz_route *route);

typedef struct {
    uint32_t state;
    uint32_t steps;
    double ticks;
} mz_milestone;

/* It starts as zeros. */
typedef struct {
    MZ_LIST(mz_milestone) known;
    mz_hash_index by_state;
} mz_milestones;

/*
 * The steps and ticks (without turns) to a state. A walk back stops at the first milestone that an
 * earlier one passed, so many exits together cost no more than the tree's size.
 */
mz_milestone mz_measure_way(mazed_workspace *workspace, const mz_tree *tree,
                            mz_milestones *milestones, uint32_t state);

#endif

/* The ways back that a search leaves: one byte for each node that it reached. */
#ifndef MAZED_SEARCH_TREE_H
#define MAZED_SEARCH_TREE_H

#include "search/engine.h"

enum { MZ_CAME_BY = 7 };

/* A node is a cell of the rectangle or, when turns cost, a cell and the heading on entering it. */
struct mz_tree {
    mazed_rect rect;
    int heading_bits;
    const uint8_t *marks; /* MZ_CAME_BY: the direction it was entered in, or the heading before */
    mazed_cell entry;
};

/* Findings, so far without hits, whose routes are read from a copy of the tree. */
mz_findings mz_findings_in(mz_arena *arena, mz_tree tree);

typedef struct {
    uint32_t node; /* plus one; 0 in an empty slot */
    uint32_t steps;
    double ticks;
} mz_milestone;

/* An open hash table; it starts as zeros. */
typedef struct {
    mz_milestone *slots;
    size_t size, count;
    MZ_LIST(mz_milestone) passed;
} mz_milestones;

/*
 * The steps and ticks (without turns) to a node. A walk back stops at the first milestone that an
 * earlier one passed, so many exits together cost no more than the tree's size.
 */
mz_milestone mz_measure_way(mazed_workspace *workspace, const mazed_terrain *terrain,
                            const mz_tree *tree, mz_milestones *known, uint32_t node);

#endif

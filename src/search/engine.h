/* What the engines behind mazed_find_paths are asked, and how they answer. */
#ifndef MAZED_SEARCH_ENGINE_H
#define MAZED_SEARCH_ENGINE_H

#include "search/board.h"

typedef struct {
    mazed_cell entry;
    mazed_cells exits; /* those on the board */
    bool exits_absorb; /* a walk ends on the first exit it steps on */
    bool aimed;        /* there is one exit in all */
    size_t wanted;     /* stop after this many exits, and any that tie with the last */
} mz_task;

typedef struct {
    mazed_cell cell;
    uint32_t node;  /* where the way ends in the findings' tree, if they have one */
    uint32_t steps; /* 0 when only the route tells */
    double cost;    /* as written; negative when only the route tells */
    mz_route route; /* when the findings have no `retrace` */
} mz_hit;

typedef struct mz_tree mz_tree;

typedef struct {
    MZ_LIST(mz_hit) hits;
    /* Adds the legs of a hit to an empty route, last leg first. */
    void (*retrace)(const void *context, const mz_hit *hit, mz_arena *arena, mz_route *route);
    const void *context;
    const mz_tree *tree; /* may be NULL */
} mz_findings;

/*
 * Equal prices and straight steps only. Returns false on reaching the rim. Hits come in no order.
 */
bool mz_search_front(const mz_board *board, const mz_task *task, mz_findings *findings);

#endif

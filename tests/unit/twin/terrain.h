/* The grid as one question sees it: where the walker fits, how it steps, and what that costs. */
#ifndef TESTS_UNIT_TWIN_TERRAIN_H
#define TESTS_UNIT_TWIN_TERRAIN_H

#include "unit/twin/board.h"

/* More precise than the solver's sums, so that a difference is the solver's. */
typedef long double amount;

typedef struct {
    const question *asked;
    const world *land;
    double *prices; /* by cell; INFINITY where the walker does not fit */
    /* By cell, or -1: itself, even on a wall, or the first cell of the door that it is part of. */
    int *exits;
    int only_kind; /* all others count as walls; -1 for no such rule */
} terrain;

terrain terrain_of(const question *asked);
void terrain_free(terrain *ground);

/* `blocked` is by cell, and optional. */
bool walker_fits(const question *asked, const bool *blocked, int cell);

/* `cell` may be -1. */
bool is_open(const terrain *ground, int cell);
bool corner_allows(const terrain *ground, int cell, int down, int across);

/* Whether thin walls and one-way cells let one go from a cell to its neighbour. */
bool may_leave(const question *asked, int cell, int direction);

/* The cell that one legal step leads to, or -1. */
int step(const terrain *ground, int from, int way);

/* The cell from which a legal step this way leads to `to`, or -1. */
int step_back(const terrain *ground, int to, int way);
amount step_cost(const terrain *ground, int to, int way);

/* A link has no heading. The first step comes after FIRST_LINK. */
static inline bool turns(int before, int way) {
    return before < FIRST_LINK && way < FIRST_LINK && way != before;
}

/* Whether a walk from the entry must stop on this cell. */
bool ends_walk(const terrain *ground, int cell);

/* By cell, to be freed: the first cell of its door, or -1. */
int *find_doors(const question *asked);

/* -1 when there is no door. */
int middle_of_first_door(const question *asked);

#endif

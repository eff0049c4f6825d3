/* Which cell lies where, whatever the cells hold. */
#ifndef TESTS_UNIT_TWIN_BOARD_H
#define TESTS_UNIT_TWIN_BOARD_H

#include "unit/twin/question.h"

/* A way out of a cell is a direction or, from FIRST_LINK on, each link forward and backward. */
enum { FIRST_LINK = 8 };

static inline int way_count(const question *asked) {
    return FIRST_LINK + 2 * asked->link_count;
}

static inline const cell_link *link_of(const question *asked, int way) {
    return &asked->links[(way - FIRST_LINK) / 2];
}

static inline char letter_of(int way) {
    return "UDLRQEZC@"[MZ_MIN(way, FIRST_LINK)];
}

int opposite(int way);
bool has_direction(const question *asked, int direction);

/* The cell at a place that may lie past a seam, or -1 for none. */
int cell_at(const question *asked, int row, int col);

/* The cell at the other end of a way, or -1. A link counts both ways here. */
int neighbor(const question *asked, int cell, int way);

/* Whether a way is a link or crosses a seam. */
bool is_jump(const question *asked, int cell, int way);

/* Whether a thin wall of this very cell stands on that side. */
bool is_shut(const world *land, int cell, int direction);

/* Whether a walker there touches the edge on that side, with no seam and no thin wall. */
bool is_at_edge(const question *asked, int cell, int side);
bool is_on_border(const question *asked, int cell);

/* In steps on hexes; across a seam if that is nearer. */
int squared_distance(const question *asked, int from, int to);

#endif

/* The general engine: any prices, any moves, any number of sources and exits, costly turns. */
#ifndef MAZED_SEARCH_FIELD_H
#define MAZED_SEARCH_FIELD_H

#include "search/engine.h"

typedef struct {
    mazed_cells sources;
    bool in_steps;       /* on equal prices: count each as 1 */
    bool backward;       /* costs are of walking to a source, not from it */
    double turn_ticks;   /* not with `backward` */
    double enough_ticks; /* costs up to this are final; some beyond it may be set, and too high */
    const mz_task *task; /* NULL: reach everything */
} mz_field_plan;

enum { MZ_CAME_BY = 7, MZ_SOURCE = 8 };

/* A node is a cell of the rectangle or, when turns cost, a cell and the heading on entering it. */
typedef struct {
    mazed_rect rect;
    int heading_bits;
    double *ticks;  /* by node; INFINITY where not reached */
    uint8_t *marks; /* MZ_CAME_BY: the direction it was entered in, or the heading before that */
} mz_field;

/* Returns NULL on reaching the rim. `findings` goes with a task; its hits come in no order. */
const mz_field *mz_search_field(const mz_board *board, const mz_field_plan *plan,
                                mz_findings *findings);

/* The least cost of a cell of the rectangle, whatever the heading. */
double mz_field_ticks(const mz_field *field, mazed_cell cell);

#endif

/* The general engine: any prices, any moves, any number of sources and exits, costly turns. */
#ifndef MAZED_SEARCH_DIJKSTRA_H
#define MAZED_SEARCH_DIJKSTRA_H

#include "search/tree.h"

typedef struct {
    mazed_cells sources;
    bool in_steps;       /* on equal prices: count each as 1 */
    bool backward;       /* costs are of walking to a source, not from it */
    double turn_ticks;   /* not with `backward` */
    double enough_ticks; /* costs up to this are final; some beyond it may be set, and too high */
    const mz_task *task; /* NULL: reach everything */
} mz_field_plan;

enum { MZ_SOURCE = 8 };

/* Nodes and marks are as in mz_tree. */
typedef struct {
    mazed_rect rect;
    int heading_bits;
    double *ticks; /* by node; INFINITY where not reached */
    uint8_t *marks;
} mz_field;

/* Returns NULL on reaching the rim. `findings` goes with a task; its hits come in no order. */
MZ_DECLARE_KERNEL(const mz_field *, mz_search_field, const mz_board *board,
                  const mz_field_plan *plan, mz_findings *findings);

/* A cell of the rectangle, with the heading that is cheapest. */
static inline uint32_t mz_field_node(const mz_field *field, mazed_cell cell) {
    const uint32_t first = mz_index_in(field->rect, cell) << field->heading_bits;
    uint32_t best = first;
    for (uint32_t node = first + 1; node < first + (1U << field->heading_bits); node++)
        if (field->ticks[node] < field->ticks[best])
            best = node;
    return best;
}

static inline double mz_field_ticks(const mz_field *field, mazed_cell cell) {
    return field->ticks[mz_field_node(field, cell)];
}

#endif

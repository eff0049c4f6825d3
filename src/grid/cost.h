/*
 * Searches count in ticks. A straight and a diagonal step are whole numbers whose ratio is the
 * square root of 2 to 15 digits, so sums over whole prices are exact, and equal routes tie.
 */
#ifndef MAZED_GRID_COST_H
#define MAZED_GRID_COST_H

#include "grid/geometry.h"
#include "mazed/terrain.h"

#include <stdlib.h>

#define MZ_STRAIGHT 38613965.0
#define MZ_DIAGONAL 54608393.0

/* Costs that differ by more than this factor are never written alike. */
#define MZ_WRITTEN_APART (1 + 2e-11)

/* Whether a cost is written as `max_cost` or less. Few are near enough to need rounding. */
static inline bool mz_is_within_cost(double cost, double max_cost) {
    return cost <= max_cost / MZ_WRITTEN_APART || mazed_round_cost(cost) <= max_cost;
}

/* The length of the way between two squares when nothing is in it, with octile diagonals. */
static inline int64_t mz_open_ticks(mazed_cell a, mazed_cell b, int neighbors) {
    const int rows = abs(a.row - b.row);
    const int cols = abs(a.col - b.col);
    const int64_t saved = neighbors == 8 ? (int64_t)(2 * MZ_STRAIGHT - MZ_DIAGONAL) : 0;
    return (rows + cols) * (int64_t)MZ_STRAIGHT - MZ_MIN(rows, cols) * saved;
}

/* A positive cost as written: `digits` (twelve of them) divided by 10 to the `decimals`. */
typedef struct {
    uint64_t digits;
    int decimals;
} mz_decimal;

mz_decimal mz_cost_digits(double cost);

#endif

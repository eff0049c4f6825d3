/* Random grids. A cell is known by its index, row by row. */
#ifndef TESTS_UNIT_TWIN_WORLD_H
#define TESTS_UNIT_TWIN_WORLD_H

#include "unit/client.h"

/* What a cell may be. One cell at most is START. Further floors follow OTHER_FLOOR. */
enum { FLOOR, WALL, HOLE, START, GOAL, OTHER_FLOOR, MOST_KINDS = 400 };

typedef struct {
    int rows, cols, size;
    int *kinds; /* by cell */
    int kind_count;
    double numbers[MOST_KINDS]; /* what the grid holds for each kind; all differ */
    bool holds_prices;          /* made for "costs": "values" */
    int start;                  /* the START cell, or -1 when there is no START or GOAL */
    int focus;                  /* a cell with a fence around it, perhaps with a gap */
    char *json;
} world;

/* With `plain`, there is nothing but FLOOR and WALL. */
world random_world(rng *source, int rows, int cols, bool plain);
void world_free(world *land);

/* A price from one of PRICE_SCALES ranges, from mild to the most uneven allowed. */
enum { PRICE_SCALES = 6 };
double random_price(rng *source, int scale);

static inline bool is_inside(const world *land, int row, int col) {
    return row >= 0 && row < land->rows && col >= 0 && col < land->cols;
}

static inline int random_between(rng *source, int least, int most) {
    return least + random_below(source, most - least + 1);
}

/* Zeroed, to be freed. */
void *new_array(int count, size_t size);

#endif

/* Random grids. A cell is known by its index, row by row. */
#ifndef TESTS_UNIT_TWIN_WORLD_H
#define TESTS_UNIT_TWIN_WORLD_H

#include "unit/client.h"

#include <math.h>

/* What a cell may be. One cell at most is START. Further floors follow OTHER_FLOOR. */
enum { FLOOR, WALL, HOLE, START, GOAL, OTHER_FLOOR, MOST_KINDS = 400 };

typedef struct {
    int rows, cols, size;
    int *kinds; /* by cell */
    int kind_count;
    char values[MOST_KINDS][32]; /* what the grid holds for each kind, as JSON; all differ */
    double numbers[MOST_KINDS];  /* the same; NAN for the letters that START and GOAL may be */
    bool holds_prices;           /* made for "costs": "values" */
    bool plain_board;            /* questions keep to the squares that the fastest engines serve */
    int start;                   /* the START cell, or -1 when there are no markers */
    int focus;                   /* a cell with a fence around it, perhaps with a gap */
    char *json;
    char *sides;          /* with thin walls, the field. All kinds but HOLE are then masks. */
    int shut[MOST_KINDS]; /* a bit for each direction in which a thin wall stands */
    char *edits[2];       /* the field `set` that made it of another world: by rows, and as xy */
} world;

/* With `plain`, there is nothing but FLOOR and WALL. */
world random_world(rng *source, int rows, int cols, bool plain);
world edited_world(rng *source, const world *land);
void world_free(world *land);

/* To be freed. */
char *grid_json(const world *land);

static inline bool is_letter(const world *land, int kind) {
    return isnan(land->numbers[kind]);
}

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

/* Each is -1; to be freed. */
int *no_cells(int count);

#endif

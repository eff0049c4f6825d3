/* Runs of open cells along the border. `blocked` has no say in them. */
#include "unit/twin/terrain.h"

static bool is_in_door(const question *asked, int cell) {
    return is_on_border(asked, cell) && walker_fits(asked, NULL, cell);
}

/* The next cell of the same door in one of the four directions, or -1. */
static int along_door(const question *asked, int cell, int direction) {
    const int cols = asked->land->cols;
    const int next = cell_at(asked, cell / cols + mazed_row_step(direction),
                             cell % cols + mazed_col_step(direction));
    if (asked->land->sides || next < 0 || !is_in_door(asked, next))
        return -1;
    for (int side = 0; side < 4; side++)
        if (is_at_edge(asked, cell, side) && is_at_edge(asked, next, side))
            return next;
    return -1;
}

/* Lists a door's cells from `start` on, clockwise where there is a choice. Notes it in `doors`. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the border is long */
static int follow_door(const question *asked, int start, int cell, int *doors, int *cells) {
    static const int clockwise[] = {MAZED_RIGHT, MAZED_DOWN, MAZED_LEFT, MAZED_UP};
    int count = 1;
    cells[0] = cell;
    doors[cell] = start;
    for (int turn = 0; turn < 4; turn++) {
        const int next = along_door(asked, cell, clockwise[turn]);
        if (next >= 0 && doors[next] != start)
            count += follow_door(asked, start, next, doors, cells + count);
    }
    return count;
}

int *find_doors(const question *asked) {
    int *doors = no_cells(asked->land->size);
    int *cells = no_cells(asked->land->size);
    for (int cell = 0; cell < asked->land->size; cell++)
        if (doors[cell] < 0 && is_in_door(asked, cell))
            follow_door(asked, cell, cell, doors, cells);
    free(cells);
    return doors;
}

static bool is_door_end(const question *asked, int cell) {
    int ways_on = 0;
    for (int direction = 0; direction < 4; direction++)
        ways_on += along_door(asked, cell, direction) >= 0;
    return ways_on < 2;
}

int middle_of_first_door(const question *asked) {
    const int size = asked->land->size;
    int first = 0;
    while (first < size && !is_in_door(asked, first))
        first++;
    if (first == size)
        return -1;
    int *doors = no_cells(size);
    int *cells = no_cells(size);
    const int count = follow_door(asked, first, first, doors, cells);
    const int last = cells[count - 1];
    if (is_door_end(asked, last)) /* otherwise it is a ring, which starts at its first cell */
        follow_door(asked, last, last, doors, cells);
    const int middle = MZ_MIN(cells[(count - 1) / 2], cells[count / 2]);
    free(cells);
    free(doors);
    return middle;
}

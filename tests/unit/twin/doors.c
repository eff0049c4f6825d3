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

/* Lists the cells of a door, the nearest to `start` first, and notes `start` in `doors`. */
static int follow_door(const question *asked, int start, int *doors, int *cells) {
    int count = 1;
    cells[0] = doors[start] = start;
    for (int done = 0; done < count; done++) {
        for (int direction = 0; direction < 4; direction++) {
            const int next = along_door(asked, cells[done], direction);
            if (next >= 0 && doors[next] != start) {
                doors[next] = start;
                cells[count++] = next;
            }
        }
    }
    return count;
}

int *find_doors(const question *asked) {
    int *doors = no_cells(asked->land->size);
    int *cells = no_cells(asked->land->size);
    for (int cell = 0; cell < asked->land->size; cell++)
        if (doors[cell] < 0 && is_in_door(asked, cell))
            follow_door(asked, cell, doors, cells);
    free(cells);
    return doors;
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
    const int count = follow_door(asked, first, doors, cells);
    follow_door(asked, cells[count - 1], doors, cells); /* now from one end to the other */
    const int middle = MZ_MIN(cells[(count - 1) / 2], cells[count / 2]);
    free(cells);
    free(doors);
    return middle;
}

/* FAMILY ROWS COLS SEED: writes a grid, 0 for open and 1 for wall, with its corners connected. */
#include "bench/raw_grid.h"
#include "support/random.h"

#include <stdio.h>
#include <string.h>

enum { ROOM = 16, SOLID = 1 };

typedef struct {
    int rows, cols;
    uint8_t *cells;
    rng random;
} canvas;

static uint8_t *at(const canvas *grid, int row, int col) {
    return grid->cells + (size_t)row * (size_t)grid->cols + (size_t)col;
}

/* The clearings at the two corners join them to the large component. */
static void scatter_walls(canvas *grid) {
    for (int row = 0; row < grid->rows; row++) {
        for (int col = 0; col < grid->cols; col++) {
            const bool in_clearing = row + col < 12 || row + col > grid->rows + grid->cols - 14;
            *at(grid, row, col) = random_chance(&grid->random, 30) && !in_clearing;
        }
    }
}

static void build_rooms(canvas *grid) {
    for (int row = 0; row < grid->rows; row++)
        for (int col = 0; col < grid->cols; col++)
            *at(grid, row, col) = (row % ROOM == ROOM - 1 && row < grid->rows - 1) ||
                                  (col % ROOM == ROOM - 1 && col < grid->cols - 1);
    for (int top = 0; top < grid->rows; top += ROOM) {
        for (int left = 0; left < grid->cols; left += ROOM) {
            const int door_row = top + random_below(&grid->random, ROOM - 1);
            const int door_col = left + random_below(&grid->random, ROOM - 1);
            if (left + ROOM <= grid->cols)
                *at(grid, door_row < grid->rows ? door_row : top, left + ROOM - 1) = 0;
            if (top + ROOM <= grid->rows)
                *at(grid, top + ROOM - 1, door_col < grid->cols ? door_col : left) = 0;
        }
    }
}

/* A random direction from a room to one that is still solid, or -1. */
static int way_to_solid(canvas *grid, mazed_cell room) {
    int choices[4];
    int count = 0;
    for (int direction = 0; direction < 4; direction++) {
        const mazed_cell next = mazed_advance(room, direction, 2);
        if (next.row < grid->rows && next.col < grid->cols &&
            *at(grid, next.row, next.col) == SOLID)
            choices[count++] = direction;
    }
    return count ? choices[random_below(&grid->random, count)] : -1;
}

/* Opens a room and a wall of it, and returns the room behind that. */
static mazed_cell open_way(canvas *grid, mazed_cell room, int direction) {
    const mazed_cell door = mazed_advance(room, direction, 1);
    *at(grid, room.row, room.col) = *at(grid, door.row, door.col) = 0;
    return mazed_advance(room, direction, 2);
}

/* A perfect maze by backtracking; until the end, a room's byte holds the way back. */
static void carve_maze(canvas *grid) {
    enum { ENTERED = 2 };
    const size_t size = (size_t)grid->rows * (size_t)grid->cols;
    memset(grid->cells, SOLID, size);
    mazed_cell room = {0, 0};
    *at(grid, 0, 0) = 0;
    for (;;) {
        const int direction = way_to_solid(grid, room);
        if (direction >= 0) {
            const mazed_cell door = mazed_advance(room, direction, 1);
            room = mazed_advance(room, direction, 2);
            *at(grid, door.row, door.col) = 0;
            *at(grid, room.row, room.col) = (uint8_t)(ENTERED + direction);
        } else if (room.row || room.col) {
            room = mazed_advance(room, *at(grid, room.row, room.col) - ENTERED, -2);
        } else {
            break;
        }
    }
    for (size_t i = 0; i < size; i++)
        grid->cells[i] = grid->cells[i] == SOLID;
}

/* A perfect maze by Prim's method: it grows at a random room of its edge. */
static void grow_maze(canvas *grid) {
    const size_t size = (size_t)grid->rows * (size_t)grid->cols;
    memset(grid->cells, SOLID, size);
    mazed_cell *edge = calloc(size, sizeof *edge);
    *at(grid, 0, 0) = 0;
    for (int count = 1; count > 0;) {
        const int chosen = random_below(&grid->random, count);
        const int direction = way_to_solid(grid, edge[chosen]);
        if (direction < 0) {
            edge[chosen] = edge[--count];
        } else {
            const mazed_cell room = open_way(grid, edge[chosen], direction);
            *at(grid, room.row, room.col) = 0;
            edge[count++] = room;
        }
    }
    free(edge);
}

/* A perfect maze by Wilson's method: random walks until they meet it, less their loops. */
static void walk_maze(canvas *grid) {
    enum { LEFT_BY = 2 };
    memset(grid->cells, SOLID, (size_t)grid->rows * (size_t)grid->cols);
    *at(grid, grid->rows / 4 * 2, grid->cols / 4 * 2) = 0;
    for (int row = 0; row < grid->rows; row += 2) {
        for (int col = 0; col < grid->cols; col += 2) {
            const mazed_cell start = {(uint16_t)row, (uint16_t)col};
            for (mazed_cell room = start; *at(grid, room.row, room.col);) {
                const int direction = random_below(&grid->random, 4);
                const mazed_cell next = mazed_advance(room, direction, 2);
                *at(grid, room.row, room.col) = (uint8_t)(LEFT_BY + direction);
                room = next.row < grid->rows && next.col < grid->cols ? next : room;
            }
            for (mazed_cell room = start; *at(grid, room.row, room.col);)
                room = open_way(grid, room, *at(grid, room.row, room.col) - LEFT_BY);
        }
    }
}

int main(int argc, char **argv) {
    if (argc != 5)
        return EXIT_FAILURE;
    canvas grid = {number_in(argv[2]), number_in(argv[3]), NULL, {(uint64_t)number_in(argv[4])}};
    grid.cells = calloc((size_t)grid.rows, (size_t)grid.cols);
    if (strcmp(argv[1], "random") == 0)
        scatter_walls(&grid);
    else if (strcmp(argv[1], "rooms") == 0)
        build_rooms(&grid);
    else if (strcmp(argv[1], "maze") == 0)
        carve_maze(&grid);
    else if (strcmp(argv[1], "prim") == 0)
        grow_maze(&grid);
    else if (strcmp(argv[1], "wilson") == 0)
        walk_maze(&grid);
    fwrite(grid.cells, (size_t)grid.rows, (size_t)grid.cols, stdout);
    free(grid.cells);
    return EXIT_SUCCESS;
}

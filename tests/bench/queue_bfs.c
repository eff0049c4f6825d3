/*
 * FILE ROWS COLS, then "row col row col" for each route on standard input: a branch-free queue BFS
 * with 4 neighbours. Prints its time in ms for all of them, and the sum of their steps.
 */
#include "bench/raw_grid.h"

#include <stdio.h>
#include <string.h>

enum { FREE = 0, WALL = 5 };

/* A cell's byte becomes one more than the direction it was entered in. */
static size_t steps_between(uint8_t *marks, uint32_t *queue, int stride, uint32_t from,
                            uint32_t to) {
    const int offsets[4] = {-stride, stride, -1, 1};
    size_t tail = 1;
    queue[0] = from;
    marks[from] = WALL;
    for (size_t head = 0; head < tail && marks[to] == FREE; head++) {
        const uint32_t cell = queue[head];
#pragma GCC unroll 4
        for (int direction = 0; direction < 4; direction++) {
            const uint32_t next = cell + (uint32_t)offsets[direction];
            const uint8_t mark = marks[next];
            queue[tail] = next;
            tail += mark == FREE;
            marks[next] = (uint8_t)(mark | (-(mark == FREE) & (direction + 1)));
        }
    }
    size_t steps = 0;
    for (; to != from && marks[to] != FREE; steps++)
        to -= (uint32_t)offsets[marks[to] - 1];
    return steps;
}

static uint32_t read_cell(char **text, int stride) {
    const long row = strtol(*text, text, 10);
    return (uint32_t)((row + 1) * stride + strtol(*text, text, 10));
}

int main(int argc, char **argv) {
    if (argc != 4)
        return EXIT_FAILURE;
    const mazed_grid grid = read_raw_grid(argv + 1);
    const int stride = grid.cols + 1;
    const size_t size = (size_t)(grid.rows + 2) * (size_t)stride;
    uint8_t *blank = memset(malloc(size), WALL, size);
    uint8_t *marks = memset(malloc(size), WALL, size);
    uint32_t *queue = memset(malloc(size * sizeof *queue), 1, size * sizeof *queue);
    for (size_t i = 0; i < mazed_grid_size(&grid); i++)
        blank[i + i / (size_t)grid.cols + (size_t)stride] = mazed_grid_code(&grid, i) ? WALL : FREE;

    double total = 0;
    size_t steps = 0;
    for (char line[64]; fgets(line, sizeof line, stdin);) {
        char *text = line;
        const uint32_t from = read_cell(&text, stride);
        const uint32_t to = read_cell(&text, stride);
        const int64_t start = mazed_now();
        steps += steps_between(memcpy(marks, blank, size), queue, stride, from, to);
        total += ms_since(start);
    }
    printf("%f %zu\n", total, steps);
    free(blank);
    free(marks);
    free(queue);
    return EXIT_SUCCESS;
}

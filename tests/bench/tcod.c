/* FILE ROWS COLS NEIGHBORS: libtcod's Dijkstra from the top left over prices, in ms. */
#include "bench/raw_grid.h"

#include <libtcod/path.h>
#include <stdio.h>

static float price(int from_x, int from_y, int x, int y, void *grid) {
    (void)from_x, (void)from_y;
    return (float)mazed_grid_at(grid, (mazed_cell){(uint16_t)y, (uint16_t)x});
}

int main(int argc, char **argv) {
    if (argc != 5)
        return EXIT_FAILURE;
    mazed_grid grid = read_raw_grid(argv + 1);
    const float diagonal = number_in(argv[4]) == 8 ? 1.41421356F : 0;
    TCOD_dijkstra_t search =
        TCOD_dijkstra_new_using_function(grid.cols, grid.rows, price, &grid, diagonal);
    const int64_t start = mazed_now();
    TCOD_dijkstra_compute(search, 0, 0);
    printf("%f\n", ms_since(start));
    TCOD_dijkstra_delete(search);
    return EXIT_SUCCESS;
}

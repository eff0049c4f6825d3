#include "formats/drawing/scene.h"

#include <math.h>
#include <stdlib.h>

enum {
    CORRIDOR_SAMPLES = 251, /* a prime, so that the samples do not keep step with a lattice */
    WIDEST_CORRIDOR = 256,  /* no drawing changes past this */
};

void scene_add_path(scene *subject, mz_arena *arena, const mazed_path *path) {
    const size_t count = (size_t)path->steps + 1;
    mazed_cell *cells = MZ_NEW(arena, mazed_cell, count);
    mazed_path_cells(path, cells);
    MZ_PUSH(arena, subject->paths, (mazed_cells){cells, count});
}

/* What a cell says of its own sides. Past an edge lies the far edge, or nothing. */
static inline unsigned own_sides(const scene *subject, int row, int col) {
    const mazed_thin_walls *walls = &subject->board.thin_walls;
    const int rows = walls->masks.rows, cols = walls->masks.cols;
    if (MZ_UNLIKELY(row < 0 || row == rows || col < 0 || col == cols)) {
        row = subject->board.wrap_y ? (row + rows) % rows : row;
        col = subject->board.wrap_x ? (col + cols) % cols : col;
        if (row < 0 || row == rows || col < 0 || col == cols)
            return 0;
    }
    return walls->shut[mazed_grid_at(&walls->masks, mz_cell(row, col))];
}

void scene_shut_sides(const scene *subject, int row, uint8_t *sides) {
    const mazed_grid *grid = scene_grid(subject);
    const unsigned present = row < grid->rows ? SIDE_ABOVE | SIDE_LEFT : SIDE_ABOVE;
    unsigned before = own_sides(subject, row, -1);
    for (int col = 0; col <= grid->cols; col++) {
        const unsigned own = own_sides(subject, row, col), above = own_sides(subject, row - 1, col);
        const unsigned said_by_others =
            (above >> MAZED_DOWN & 1) * SIDE_ABOVE | (before >> MAZED_RIGHT & 1) * SIDE_LEFT;
        sides[col] = (uint8_t)((own | said_by_others) & present);
        before = own;
    }
    sides[grid->cols] &= SIDE_LEFT;
}

static int floor_ahead(const scene *subject, mazed_cell from, int direction) {
    const mazed_grid *grid = scene_grid(subject);
    int count = 0;
    for (; count < WIDEST_CORRIDOR; count++) {
        const mazed_cell next = mazed_advance(from, direction, count + 1);
        if (!mz_contains(mz_whole(grid), next) || scene_is_wall(subject, mazed_grid_at(grid, next)))
            break;
    }
    return count;
}

static int floor_across(const scene *subject, mazed_cell cell, int direction) {
    return floor_ahead(subject, cell, direction) + 1 +
           floor_ahead(subject, cell, mz_opposite(direction));
}

static int compare_widths(const void *a, const void *b) {
    return MZ_COMPARE(*(const int *)a, *(const int *)b);
}

int scene_corridor_width(const scene *subject) {
    const mazed_grid *grid = scene_grid(subject);
    const mazed_cells *path = subject->paths.count ? subject->paths.items : NULL;
    int widths[CORRIDOR_SAMPLES];
    size_t count = 0;
    for (int i = 0; i < CORRIDOR_SAMPLES; i++) {
        const mazed_cell cell =
            path ? path->items[path->count * (size_t)i / CORRIDOR_SAMPLES]
                 : mz_cell(grid->rows * i / CORRIDOR_SAMPLES,
                           grid->cols * (i * i % CORRIDOR_SAMPLES) / CORRIDOR_SAMPLES);
        if (scene_is_wall(subject, mazed_grid_at(grid, cell)))
            continue;
        const int tall = floor_across(subject, cell, MAZED_UP);
        const int wide = floor_across(subject, cell, MAZED_LEFT);
        widths[count++] = MZ_MIN(tall, wide);
    }
    qsort(widths, count, sizeof *widths, compare_widths);
    return count ? widths[count / 4] : 1;
}

uint32_t colour_of_pixel(const value *pixel) {
    if (pixel->kind == VALUE_NUMBER)
        return (uint32_t)fmin(fmax(pixel->number, 0), 255) * 0x010101;
    if (pixel->kind != VALUE_COLOUR)
        return 0xFFFFFF;
    uint32_t colour = 0;
    for (int channel = 0; channel < 3; channel++)
        colour = colour << 8 | (255 - (255U - pixel->rgba[channel]) * pixel->rgba[3] / 255);
    return colour;
}

double lightness_of(uint32_t colour) {
    return (0.299 * (colour >> 16) + 0.587 * (colour >> 8 & 255) + 0.114 * (colour & 255)) / 255;
}

patch_table scene_patch_table(const scene *subject, mz_arena *arena) {
    if (!subject->distances)
        return (patch_table){0};
    const mazed_grid *grid = scene_grid(subject);
    const int per_row = grid->cols / MAZED_PATCH_SIDE + 1;
    const mazed_patch **items =
        MZ_ZEROED(arena, const mazed_patch *, (grid->rows / MAZED_PATCH_SIDE + 1) * per_row);
    for (size_t i = 0; i < subject->distances->patch_count; i++) {
        const mazed_patch *patch = &subject->distances->patches[i];
        items[patch->rect.top / MAZED_PATCH_SIDE * per_row + patch->rect.left / MAZED_PATCH_SIDE] =
            patch;
    }
    return (patch_table){items, per_row};
}

int flow_at(const patch_table *table, int row, int col) {
    static const char letters[] = MAZED_DIRECTION_LETTERS;
    const mazed_patch *patch = patch_at(table, row, col);
    if (!patch || !patch->flow)
        return -1;
    const char *letter = strchr(letters, patch->flow[place_in_patch(row, col)]);
    return letter ? (int)(letter - letters) : -1;
}

#include "unit/pictures/pictures.h"

#include <math.h>

static void blend(const canvas *picture, int row, int col, uint32_t ink, double cover) {
    if (row < 0 || row >= picture->rows || col < 0 || col >= picture->cols)
        return;
    uint8_t *pixel = picture->rgb + 3 * (row * picture->cols + col);
    for (int channel = 0; channel < 3; channel++) {
        const double level = ink >> (16 - 8 * channel) & 255;
        pixel[channel] = (uint8_t)lround(pixel[channel] + (level - pixel[channel]) * cover);
    }
}

void draw_box(const canvas *picture, mazed_rect box, uint32_t ink) {
    for (int row = box.top; row < box.top + box.rows; row++)
        for (int col = box.left; col < box.left + box.cols; col++)
            blend(picture, row, col, ink, 1);
}

canvas canvas_new(int rows, int cols, uint32_t paper) {
    const canvas picture = {rows, cols, calloc((size_t)rows * (size_t)cols, 3)};
    draw_box(&picture, (mazed_rect){0, 0, rows, cols}, paper);
    return picture;
}

void draw_line(const canvas *picture, point from, point to, double width, uint32_t ink) {
    const point way = {to.row - from.row, to.col - from.col};
    const double squared = fmax(way.row * way.row + way.col * way.col, 1e-9);
    const int last_row = (int)(fmax(from.row, to.row) + width + 1);
    const int last_col = (int)(fmax(from.col, to.col) + width + 1);
    for (int row = (int)(fmin(from.row, to.row) - width - 1); row <= last_row; row++) {
        for (int col = (int)(fmin(from.col, to.col) - width - 1); col <= last_col; col++) {
            const point off = {row - from.row, col - from.col};
            const double along =
                fmin(fmax((off.row * way.row + off.col * way.col) / squared, 0), 1);
            const double away = hypot(off.row - along * way.row, off.col - along * way.col);
            if (away < width / 2 + 0.5)
                blend(picture, row, col, ink, fmin(width / 2 + 0.5 - away, 1));
        }
    }
}

/* Where a place in the maze, counted in cells, lies in the picture. */
static point place(const maze_style *style, const canvas *picture, double row, double col) {
    point at = {row - style->rows / 2.0, col - style->cols / 2.0};
    if (style->round) {
        const double radius = style->cols / 6.0 + style->rows - row;
        const double angle = col * 2 * M_PI / style->cols;
        at = (point){radius * sin(angle), radius * cos(angle)};
    }
    return (point){picture->rows / 2.0 +
                       style->pitch * (at.row * cos(style->turn) + at.col * sin(style->turn)),
                   picture->cols / 2.0 +
                       style->pitch * (at.col * cos(style->turn) - at.row * sin(style->turn))};
}

static void draw_wall(const maze_style *style, const canvas *picture, int row, int col,
                      bool across) {
    const int parts = style->round && across ? 4 : 1;
    for (int part = 0; part < parts; part++) {
        const double start = (double)part / parts;
        const double end = (double)(part + 1) / parts;
        draw_line(picture, place(style, picture, row + start * !across, col + start * across),
                  place(style, picture, row + end * !across, col + end * across), style->line,
                  style->ink);
    }
}

/* Kruskal's way: a wall goes if its two cells are not joined yet. Two flags a cell: top, left. */
static bool *open_walls(rng *source, int rows, int cols) {
    bool *open = calloc(2 * (size_t)rows * (size_t)cols, sizeof *open);
    int *groups = calloc((size_t)rows * (size_t)cols, sizeof *groups);
    for (int cell = 0; cell < rows * cols; cell++)
        groups[cell] = cell;
    for (int left = rows * cols - 1; left > 0;) {
        const int wall = random_below(source, 2 * rows * cols);
        const int cell = wall / 2;
        if (wall % 2 ? cell % cols == 0 : cell < cols)
            continue;
        const int own = groups[cell];
        const int other = groups[wall % 2 ? cell - 1 : cell - cols];
        if (own == other)
            continue;
        for (int i = 0; i < rows * cols; i++)
            groups[i] = groups[i] == own ? other : groups[i];
        open[wall] = true;
        left--;
    }
    free(groups);
    return open;
}

drawn_maze draw_maze(rng *source, const maze_style *style) {
    const int rows = style->rows;
    const int cols = style->cols;
    const double slant = fabs(sin(style->turn));
    const double height = style->round ? cols / 3.0 + 2 * rows : rows + cols * slant;
    const double width = style->round ? height : cols + rows * slant;
    const double border = 2 * style->margin + style->line + 2;
    drawn_maze maze = {.picture = canvas_new((int)(height * style->pitch + border),
                                             (int)(width * style->pitch + border), style->paper)};
    bool *open = open_walls(source, rows, cols);
    bool *open_below = calloc((size_t)cols, sizeof *open_below);
    /* Each door has a stretch of columns to itself, so that no two run into one. */
    for (int door = 0; door < style->door_count; door++) {
        const int stretch = cols / style->door_count;
        const int col = door * stretch + random_below(source, stretch - (style->round ? 3 : 1));
        const bool below = !style->round && random_chance(source, 50);
        *(below ? &open_below[col] : &open[2 * col]) = true;
        maze.doors[door] = place(style, &maze.picture, below ? rows : 0, col + 0.5);
    }
    for (int row = 0; row <= rows; row++) {
        for (int col = 0; col <= cols; col++) {
            if (col < cols && !(row < rows ? open[2 * (row * cols + col)] : open_below[col]))
                draw_wall(style, &maze.picture, row, col, true);
            if (row < rows && (col == cols || !open[2 * (row * cols + col) + 1]))
                draw_wall(style, &maze.picture, row, col, false);
        }
    }
    maze.first_cell = place(style, &maze.picture, 0.5, 0.5);
    maze.last_cell = place(style, &maze.picture, rows - 0.5, cols - 0.5);
    free(open);
    free(open_below);
    return maze;
}

#include "formats/drawing/layout.h"

#include <math.h>

enum {
    PAGE_SIDE = 1400,  /* fills a screen, and prints sharply across a sheet */
    LARGEST_CELL = 56, /* or a tiny grid would be a poster */
    /* A larger grid outgrows the page to keep its cells legible, but only this far. */
    LEGIBLE_BLOCK = 3,
    LEGIBLE_SHAPE = 8,
    MAX_GROWN_AREA = 3000 * 3000,
    MAX_GROWN_SIDE = 16000, /* browsers show nothing longer */
};

static int cell_size(const scene *subject) {
    const mazed_grid *grid = scene_grid(subject);
    const bool shaped = subject->board.hex || scene_has_thin_walls(subject);
    const int longer = MZ_MAX(grid->rows, grid->cols);
    const int affordable =
        MZ_MIN((int)sqrt(MAX_GROWN_AREA / (double)mazed_grid_size(grid)), MAX_GROWN_SIDE / longer);
    const int on_page = MZ_MIN(PAGE_SIDE / longer, LARGEST_CELL);
    const int legible = MZ_MIN(shaped ? LEGIBLE_SHAPE : LEGIBLE_BLOCK, affordable);
    return MZ_MAX(MZ_MAX(on_page, legible), shaped ? 2 : 1);
}

static void lay_out_squares(layout *plan) {
    const scene *subject = plan->subject;
    plan->pitch_x = plan->pitch_y = plan->cell;
    if (scene_has_thin_walls(subject) && !layout_is_overlay(plan)) {
        plan->line = MZ_MAX(plan->cell / 8, 1);
        plan->margin = plan->cell / 2;
    } else if (subject->labels && plan->cell >= ROOMY_CELL) {
        plan->line = 1 + plan->cell / 32;
    }
    const float middle = (float)plan->margin + (float)(plan->cell + plan->line) / 2;
    plan->first = (point){middle, middle};
    plan->width = scene_grid(subject)->cols * plan->cell + plan->line + 2 * plan->margin;
    plan->height = scene_grid(subject)->rows * plan->cell + plan->line + 2 * plan->margin;
}

static void lay_out_hexes(layout *plan) {
    const bool in_rows = scene_has_hex_rows(plan->subject);
    plan->cell += plan->cell % 2; /* half a cell is whole pixels */
    const int nested = (int)lround(plan->cell * sqrt(3) / 2), shift = plan->cell / 2;
    const mazed_grid *grid = scene_grid(plan->subject);
    plan->pitch_x = in_rows ? plan->cell : nested;
    plan->pitch_y = in_rows ? nested : plan->cell;
    plan->margin = shift;
    plan->first = (point){(float)plan->cell, (float)plan->cell};
    plan->width = (grid->cols - 1) * plan->pitch_x + 2 * plan->cell + (in_rows ? shift : 0);
    plan->height = (grid->rows - 1) * plan->pitch_y + 2 * plan->cell + (in_rows ? 0 : shift);
}

layout lay_out(const scene *subject) {
    layout plan = {.subject = subject};
    plan.cell = layout_is_overlay(&plan) ? 1 : cell_size(subject);
    if (subject->board.hex && plan.cell > 1)
        lay_out_hexes(&plan);
    else
        lay_out_squares(&plan);
    return plan;
}

point layout_middle(const layout *plan, mazed_cell cell) {
    int x = cell.col * plan->pitch_x, y = cell.row * plan->pitch_y;
    if (scene_has_hex_rows(plan->subject))
        x += scene_is_shifted(plan->subject, cell.row) * (plan->cell / 2);
    else if (plan->subject->board.hex)
        y += scene_is_shifted(plan->subject, cell.col) * (plan->cell / 2);
    return (point){plan->first.x + (float)x, plan->first.y + (float)y};
}

point layout_step(const layout *plan, int direction) {
    point step = {(float)(mazed_col_step(direction) * plan->pitch_x),
                  (float)(mazed_row_step(direction) * plan->pitch_y)};
    if (plan->subject->board.hex && mz_is_diagonal(direction))
        *(scene_has_hex_rows(plan->subject) ? &step.x : &step.y) /= 2;
    return step;
}

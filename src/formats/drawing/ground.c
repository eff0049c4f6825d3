#include "formats/drawing/ground.h"

#include <math.h>

typedef struct {
    const drawing_job *job;
    const band *canvas;
    const layout *plan;
    const tints *chosen;
    const mazed_grid *grid;
    uint8_t *inks;                /* of one row's cells */
    uint8_t *sides, *sides_above; /* the lines of that row, and of the one before */
    uint8_t *edge, *body;         /* the two kinds of pixel row that squares are made of */
} painter;

/* The stretches are mostly a few pixels long, so each may be overrun: paint from left to right. */
enum { OVERRUN = 8 };

static inline void fill_onward(uint8_t *pixels, uint8_t ink, int count) {
    for (int done = 0; done < count; done += OVERRUN)
        memset(pixels + done, ink, OVERRUN);
}

static void copy_rows(const band *canvas, const uint8_t *pixels, int top, int count) {
    for (int y = MZ_MAX(top, canvas->top); y < MZ_MIN(top + count, canvas->bottom); y++)
        memcpy(band_row(canvas, y), pixels, (size_t)canvas->width);
}

static uint32_t label_at(const painter *at, int row, int col) {
    const bool inside = row >= 0 && row < at->grid->rows && col >= 0 && col < at->grid->cols;
    return inside ? at->plan->subject->labels[(size_t)row * (size_t)at->grid->cols + (size_t)col]
                  : 0;
}

/* Thin walls; or else the edges of regions, since two that touch may be of a like colour. */
static void find_lines(const painter *at, int row, uint8_t *sides) {
    if (scene_has_thin_walls(at->plan->subject)) {
        scene_shut_sides(at->plan->subject, row, sides);
        return;
    }
    for (int col = 0; col <= at->grid->cols; col++) {
        const uint32_t label = label_at(at, row, col);
        sides[col] = (uint8_t)((label != label_at(at, row - 1, col)) * SIDE_ABOVE |
                               (label != label_at(at, row, col - 1)) * SIDE_LEFT);
    }
}

static void paint_lined_row(const painter *at, int row) {
    const int cell = at->plan->cell, line = at->plan->line, margin = at->plan->margin;
    const uint8_t wall = at->chosen->wall;
    if (row > 0)
        find_lines(at, row - 1, at->sides_above);
    find_lines(at, row, at->sides);
    uint8_t *edge = at->edge + margin, *body = at->body + margin;
    for (int col = 0, before = 0; col <= at->grid->cols; col++, edge += cell, body += cell) {
        const uint8_t ink = at->inks[col], sides = at->sides[col];
        const bool post = sides || before & SIDE_ABOVE || at->sides_above[col] & SIDE_LEFT;
        fill_onward(edge, post ? wall : ink, line);
        fill_onward(edge + line, sides & SIDE_ABOVE ? wall : ink, cell - line);
        fill_onward(body, sides & SIDE_LEFT ? wall : ink, line);
        fill_onward(body + line, ink, cell - line);
        before = sides;
    }
    copy_rows(at->canvas, at->edge, margin + row * cell, line);
    copy_rows(at->canvas, at->body, margin + row * cell + line, cell - line);
}

/* Roomy cells of bare paper are ruled, so that they can be counted. */
static void paint_block_row(const painter *at, int row) {
    const int cell = at->plan->cell, ruled = cell >= ROOMY_CELL;
    for (int col = 0; col < at->grid->cols; col++) {
        const uint8_t ink = at->inks[col];
        fill_onward(at->body + col * cell, ink, cell);
        if (ruled) {
            const uint8_t rule = ink == at->chosen->paper ? at->chosen->rule : ink;
            fill_onward(at->edge + col * cell, rule, cell);
            at->body[col * cell] = rule;
        }
    }
    copy_rows(at->canvas, at->edge, row * cell, ruled);
    copy_rows(at->canvas, at->body, row * cell + ruled, cell - ruled);
}

static void paint_squares(const painter *at, int first_row, int last_row) {
    const layout *plan = at->plan;
    for (int row = first_row; row <= MZ_MIN(last_row, at->grid->rows - !plan->line); row++) {
        mz_spend(at->job->workspace, (size_t)plan->width);
        memset(at->inks, at->chosen->paper, (size_t)at->grid->cols + 1);
        if (row < at->grid->rows)
            tint_row(at->chosen, row, at->inks);
        if (plan->line)
            paint_lined_row(at, row);
        else
            paint_block_row(at, row);
    }
}

/*
 * For each pixel row from a cell above the middle to a cell below, how far the hexagon reaches to
 * either side. It holds the pixels that are nearer to its middle than to any neighbour's, by
 * `inset`.
 */
static const int *hexagon(const painter *at, float inset) {
    const int cell = at->plan->cell;
    const int straight = scene_has_hex_rows(at->plan->subject) ? MAZED_RIGHT : MAZED_DOWN;
    const point neighbours[] = {layout_step(at->plan, straight),
                                layout_step(at->plan, MAZED_DOWN_RIGHT)};
    int *reach = MZ_ZEROED(at->job->arena, int, 2 * cell);
    for (int y = 0; y < 2 * cell; y++) {
        for (int x = 0; x < cell; x++) {
            bool inside = true;
            for (size_t i = 0; i < MZ_COUNT(neighbours); i++) {
                const point to = neighbours[i];
                const float length = hypotf(to.x, to.y);
                const float toward =
                    ((float)x + 0.5F) * to.x + fabsf((float)(y - cell) + 0.5F) * to.y;
                inside &= toward / length <= length / 2 - inset;
            }
            reach[y] += inside;
        }
    }
    return reach;
}

/* Every other hexagon of a row lies level. They are mostly tiny, so all get two pixels at a time.
 */
static void stamp_row(const painter *at, int row, const int *reach, const uint8_t *inks) {
    const int cols = at->grid->cols, pitch = at->plan->pitch_x;
    for (int first = 0; first < MZ_MIN(cols, 2); first++) {
        const point middle = layout_middle(at->plan, mz_cell(row, first));
        const int top = (int)middle.y - at->plan->cell, bottom = (int)middle.y + at->plan->cell;
        for (int y = MZ_MAX(top, at->canvas->top); y < MZ_MIN(bottom, at->canvas->bottom); y++) {
            for (int x = -reach[y - top]; x < reach[y - top]; x += 2) {
                uint8_t *pixels = band_row(at->canvas, y) + (int)middle.x + x;
                for (int col = first; col < cols; col += 2)
                    memset(pixels + (col - first) * pitch, inks[col], 2);
            }
        }
    }
}

static void paint_hexes(const painter *at, int first_row, int last_row) {
    const bool ruled = at->plan->cell >= ROOMY_CELL;
    const float half_rule = at->plan->cell >= 3 * ROOMY_CELL ? 1 : 0.55F;
    const int *outer = hexagon(at, -half_rule), *inner = hexagon(at, ruled ? half_rule : -0.01F);
    const uint8_t *rules = memset(at->edge, at->chosen->rule, (size_t)at->grid->cols);
    for (int row = first_row; row <= MZ_MIN(last_row, at->grid->rows - 1); row++) {
        mz_spend(at->job->workspace, (size_t)at->plan->width * (size_t)at->plan->cell);
        tint_row(at->chosen, row, at->inks);
        if (ruled)
            stamp_row(at, row, outer, rules);
        stamp_row(at, row, inner, at->inks);
    }
}

static uint8_t *blank_row(const drawing_job *job, const layout *plan, uint8_t ink) {
    const size_t length = (size_t)plan->width + (size_t)plan->cell + OVERRUN;
    return memset(MZ_NEW(job->arena, uint8_t, length), ink, length);
}

void paint_ground(const drawing_job *job, const band *canvas, const layout *plan,
                  const tints *chosen) {
    if (plan->cell == 1) {
        for (int y = canvas->top; y < canvas->bottom; y++) {
            mz_spend(job->workspace, (size_t)plan->width);
            tint_row(chosen, y, band_row(canvas, y));
        }
        return;
    }
    const mz_mark mark = mz_arena_mark(job->arena);
    const painter at = {.job = job,
                        .canvas = canvas,
                        .plan = plan,
                        .chosen = chosen,
                        .grid = scene_grid(plan->subject),
                        .inks = blank_row(job, plan, chosen->paper),
                        .sides = blank_row(job, plan, 0),
                        .sides_above = blank_row(job, plan, 0),
                        .edge = blank_row(job, plan, chosen->paper),
                        .body = blank_row(job, plan, chosen->paper)};
    memset(canvas->pixels, chosen->paper,
           (size_t)canvas->width * (size_t)(canvas->bottom - canvas->top));
    /* With its margin and shift, a row of cells ends less than three pitches past its number. */
    const int first_row = MZ_MAX(canvas->top / plan->pitch_y - 3, 0);
    const int last_row = canvas->bottom / plan->pitch_y;
    (plan->subject->board.hex ? paint_hexes : paint_squares)(&at, first_row, last_row);
    mz_arena_release(job->arena, mark);
}
